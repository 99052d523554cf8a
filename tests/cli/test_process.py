"""What only a real process shows: pipes, locales, terminals and imports."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import kgbuild

KGBUILD = [sys.executable, "-m", "kgbuild"]
HEAVY = {"spacy", "thinc", "torch", "transformers", "stanza", "numpy", "networkx", "rdflib"}


def imports(*arguments):
    """The packages that a run imports, in its workers too, and what it prints."""
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*KGBUILD, *arguments], env=environment, capture_output=True, check=True)
    lines = done.stderr.decode().splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}, done.stdout


@pytest.mark.parametrize(
    ("flag", "printed"), [("--help", "extract"), ("--version", f"kgbuild {kgbuild.__version__}")]
)
def test_help_and_version_load_no_model_library(flag, printed):
    packages, out = imports(flag)
    assert "typer" in packages and not packages & HEAVY
    assert printed in out.decode()


def test_a_rerun_loads_no_model_library_and_no_reader(cli, notes):
    (notes / "page.html").write_text("<p>Acme hired Lina Marsh.</p>")
    first = cli("extract", notes)
    packages, out = imports("extract", notes)
    assert not packages & (HEAVY | {"lxml"})
    assert out == first.stdout


def test_any_locale_and_hash_seed_give_the_same_bytes(cli, notes):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "7"}
    command = [*KGBUILD, "extract", notes, "--no-cache", "-o", "g.ttl", "-o", "-"]
    done = subprocess.run(command, env=os.environ | plain, capture_output=True, check=True)
    assert done.stdout == cli("extract", notes).stdout
    assert Path("g.ttl").read_bytes() == cli("extract", notes, "-f", "ttl").stdout


def test_each_document_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*KGBUILD, "extract", "-"], **pipes) as process:
        for name in ("Borel", "Acme"):
            print(json.dumps({"text": f"Siemens bought {name}."}), file=process.stdin, flush=True)
            answers = [json.loads(process.stdout.readline()) for _ in range(2)]
            assert [(r["relation"], r["object"]) for r in answers] == [
                ("buy", name),
                ("acquired", name),
            ]
    assert process.returncode == 0


@pytest.mark.parametrize("format", ["jsonl", "ttl"])
def test_a_closed_pipe_ends_the_run_quietly(cli, notes, format):
    cli("extract", notes)
    reader, writer = os.pipe()
    os.close(reader)
    command = [*KGBUILD, "extract", notes, "-q", "-f", format]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_files_are_still_written_when_nobody_reads_the_rest(cli, notes):
    expected = cli("extract", notes).stdout
    reader, writer = os.pipe()
    os.close(reader)
    command = [*KGBUILD, "extract", notes, "-o", "-", "-o", "g.jsonl"]
    done = subprocess.run(command, stdout=writer, stderr=writer)
    os.close(writer)
    assert (done.returncode, Path("g.jsonl").read_bytes()) == (0, expected)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_standard_output_on_a_full_disk_is_one_clear_error(notes):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*KGBUILD, "read", notes], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"error: cannot write standard output: No space left on device\n"


def test_a_terminal_gets_a_bar_and_a_summary_in_which_markup_stays_text(cli, notes):
    (notes / "[red]bad[bold]:smile:.jsonl").write_text("{")
    cli("extract", notes)
    screen, terminal = pty.openpty()
    command = [*KGBUILD, "extract", notes, "-o", "g.jsonl"]
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how a terminal says that its program has ended
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    for part in ("━", "2 documents", "Wrote g.jsonl", "[red]bad[bold]:smile:.jsonl"):
        assert part in shown.decode()
