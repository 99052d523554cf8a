"""No output replaces a file that the run reads."""

from pathlib import Path

import pytest

ROWS = "id,text\n1,Anna Roth founded Orlin Group.\n"


@pytest.fixture(autouse=True)
def notes(own_state):
    Path("notes").mkdir()
    Path("notes/interviews.csv").write_text(ROWS)


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("extract", "-o"),
        ("extract", "--report"),
        ("extract", "--rejects"),
        ("atomize", "--rejects"),
        ("read", "--report"),
    ],
)
def test_a_file_found_in_a_folder_is_kept(cli, command, flag):
    result = cli(command, "notes", flag, "notes/interviews.csv")
    assert result.status == 2 and "it is also an input" in result.err
    assert Path("notes/interviews.csv").read_text() == ROWS


def test_a_file_that_a_folder_links_to_is_kept(cli):
    Path("calls.csv").write_text(ROWS)
    Path("notes/link.csv").symlink_to("../calls.csv")
    assert cli("extract", "notes", "-o", "calls.csv").status == 2
    assert Path("calls.csv").read_text() == ROWS


@pytest.mark.parametrize("setting", ["--aliases", "--schema", "--prompt", "--config"])
@pytest.mark.parametrize("flag", ["-o", "--report", "--rejects"])
def test_a_file_of_settings_is_kept(cli, setting, flag):
    Path("mine.csv").write_text("# mine\n")
    result = cli("extract", "notes", setting, "mine.csv", flag, "mine.csv")
    assert result.status == 2 and "it is also an input" in result.err
    assert Path("mine.csv").read_text() == "# mine\n"


def test_the_default_config_is_kept(cli):
    Path("kgbuild.toml").write_text("depth = 2\n")
    assert cli("extract", "notes", "--report", "kgbuild.toml").status == 2
    assert Path("kgbuild.toml").read_text() == "depth = 2\n"


def test_a_rerun_replaces_its_own_output(cli):
    outputs = ["-o", "notes/g.csv", "-o", "notes/g.jsonl", "-o", "notes/g.html"]
    outputs += ["--rejects", "notes/rejects.jsonl", "--report", "notes/report.json"]
    assert cli("extract", "notes", *outputs).status == 0
    first = Path("notes/g.jsonl").read_bytes()
    assert cli("extract", "notes", *outputs).status == 0
    assert Path("notes/g.jsonl").read_bytes() == first
