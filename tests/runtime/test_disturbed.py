"""Real processes, really disturbed."""

import os
import resource
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

OUTPUTS = ["-o", "out.jsonl", "-o", "out.ttl"]


def drafts():
    return list(Path().glob(".kgbuild-*"))


def under_way(command):
    """The process, once it has written some triples and has more to do."""
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    signal.signal(signal.SIGINT, usual)
    for _ in range(6000):
        with suppress(FileNotFoundError):
            if any(draft.stat().st_size for draft in drafts()):
                return process
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    process.kill()
    pytest.fail("the run wrote nothing")


def assert_rerun_is_clean(cli, archive, undisturbed):
    rerun = cli("extract", archive, *OUTPUTS)
    assert rerun.status == 0 and "warning" not in rerun.err
    assert Path("out.jsonl").read_bytes() == undisturbed
    assert not drafts()
    return rerun


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_damages_nothing_and_resumes(
    cli, command, archive, undisturbed, earlier, sign
):
    # A pipe that is never closed keeps the run from finishing before the signal comes.
    os.mkfifo("more")
    process = under_way([*command, "more", *OUTPUTS, "--workers", "1"])
    children = psutil.Process(process.pid).children()
    (os.killpg if sign == signal.SIGINT else os.kill)(process.pid, sign)
    _, err = process.communicate(timeout=60)  # it ends only when the children have gone too
    assert process.returncode == (130 if sign == signal.SIGINT else -sign)
    assert children and "Traceback" not in err
    assert earlier()
    assert "from the cache" in assert_rerun_is_clean(cli, archive, undisturbed).err


def fill_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))


def test_a_full_disk_is_not_blamed_on_a_document(command, earlier):
    Path("note.txt").write_text("Die Firma hat ein Werk in Lyon gekauft.")
    done = subprocess.run(
        [*command[:-1], "note.txt", *OUTPUTS], preexec_fn=fill_disk, capture_output=True, text=True
    )
    assert done.returncode == 1 and "free some disk" in done.stderr
    assert earlier()


def test_a_full_disk_damages_nothing(cli, command, archive, undisturbed, earlier):
    done = subprocess.run(
        [*command, *OUTPUTS], preexec_fn=fill_disk, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "error: cannot write out.jsonl" in done.stderr and "Traceback" not in done.stderr
    assert earlier() and not drafts()
    assert_rerun_is_clean(cli, archive, undisturbed)


def test_two_workers_give_the_same_bytes_though_one_is_killed(command, undisturbed):
    process = subprocess.Popen([*command, "--workers", "2"], stdout=subprocess.PIPE, bufsize=0)
    first = process.stdout.readline()
    max(psutil.Process(process.pid).children(), key=lambda child: child.memory_info().rss).kill()
    rest, _ = process.communicate()
    assert (process.returncode, first + rest) == (0, undisturbed)


def test_a_file_that_takes_too_long_to_read_costs_only_itself(cli):
    Path("slow.md").write_text("*a* [b](c)\n\n" * 400_000)
    Path("quick.txt").write_text("Orlin bought Borel.")
    result = cli("extract", "slow.md", "quick.txt", "--read-timeout", "0.05")
    assert result.status == 3
    assert "slow.md: reading it took over the limit of 0.05 s" in result.err
    assert {record["source"]["doc"] for record in result.records} == {"quick.txt"}
