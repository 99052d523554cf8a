"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kgbuild.core.options import Options
from kgbuild.runtime import cluster as cluster_module
from kgbuild.runtime.tasks import Process

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, a client and the workers, which run in a folder of their own."""
    home = tmp_path_factory.mktemp("cluster")

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL))

    processes = []
    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        for _ in range(2):
            start("worker", "--scheduler-file", "scheduler.json", "--nthreads", "1", "--no-nanny")
        while not (home / "scheduler.json").exists() or not (home / "scheduler.json").read_text():
            assert processes[0].poll() is None
            time.sleep(0.05)
        address = json.loads((home / "scheduler.json").read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_cluster_gives_the_same_bytes_with_no_shared_disk(cli, cluster, archive, undisturbed):
    Path("here.html").write_text("<p>Orlin Group bought Borel in 2019.</p>")
    Path("broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    inputs = archive, "here.html", "broken.pdf"
    result = cli("extract", *inputs, "--cluster", cluster[0], "--no-cache")
    assert result.status == 3 and "error: broken.pdf" in result.err
    assert result.stdout == undisturbed + cli("extract", "here.html").stdout


def test_a_worker_with_other_rules_is_refused(cli, cluster, archive, monkeypatch):
    monkeypatch.setattr(cluster_module, "code_digest", lambda: "another")
    result = cli("extract", archive, "--cluster", cluster[0])
    assert result.status == 1 and "another version of kgbuild" in result.err


def test_a_killed_worker_costs_nothing(cli, cluster, command, archive, undisturbed):
    address, client, workers = cluster
    process = subprocess.Popen([*command, "--cluster", address], stdout=subprocess.PIPE, bufsize=0)
    while not all(client.processing().values()):
        assert process.poll() is None
        time.sleep(0.01)
    workers[0].kill()
    out, _ = process.communicate()
    assert (process.returncode, out) == (0, undisturbed)
    rerun = cli("extract", archive)
    assert rerun.stdout == undisturbed and "46 from the cache" in rerun.err


def test_the_files_that_options_name_travel_with_the_task():
    Path("schema.toml").write_text("[relations.owns]\n")
    task = Process(Options(schema="schema.toml"), "triples", Path("cache")).portable()
    Path("schema.toml").unlink()
    assert task.cache_folder is None
    assert Path(task._local_options().schema).read_text() == "[relations.owns]\n"


def test_a_scheduler_that_does_not_answer_is_named(cli, archive, earlier, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = cli("extract", archive, "--cluster", address, "-o", "out.jsonl")
    assert result.status == 1 and f"no Dask scheduler answers at {address}" in result.err
    assert earlier()
