import re
import shlex
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A command runs to the end of the line, or of the quotation that is open there.
COMMAND = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\n'"])+""")


def test_every_command_of_the_walkthrough_gives_an_answer(cli):
    shutil.copytree(ROOT / "examples/documents", "examples/documents")
    page = (ROOT / "docs/walkthrough.md").read_text(encoding="utf-8")
    answers = []
    for command in COMMAND.findall("".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))):
        program, *arguments = shlex.split(command)
        if program == "kgbuild":
            run = cli(*arguments)
            assert run.status == 0, command
            assert "warning" not in run.err, command
            if "-o" not in arguments:
                assert len(run.out.splitlines()) > 1, command
            answers.append(run.out)
        elif shutil.which(program):
            shell = subprocess.run(command, shell=True, check=True, capture_output=True)
            assert shell.stdout or program == "echo", command
    for shown in re.findall(r"```text\n(.*?)```", page, re.DOTALL):
        assert any(all(line in out for line in shown.splitlines()) for out in answers), shown
    assert "Calder Holdings" in Path("finding.csv").read_text("utf-8")
    assert Path("neo4j/nodes.csv").exists()
