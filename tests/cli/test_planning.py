"""`kgbuild doctor` and `extract --dry-run`."""

import json
import sys
from pathlib import Path

import pytest

NOTE = "Siemens bought Borel in May. Bosch did not buy Orlin."


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """No parser, no encoder and no torch."""
    monkeypatch.setenv("KGBUILD_MODELS_DIR", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("kgbuild.models.catalog.installed_pipeline", lambda name: None)
    monkeypatch.setitem(sys.modules, "torch", None)


@pytest.fixture
def requiring(monkeypatch):
    return lambda *lines: monkeypatch.setattr("importlib.metadata.requires", lambda name: lines)


def test_doctor_gives_the_command_for_each_absent_thing(cli, bare_machine, requiring):
    requiring("typer>=0.20", "absent-library; extra == 'plot'")
    run = cli("doctor")
    assert run.status == 0
    for fix in ("models pull en_core_web_md", "models pull relations", "pip install '.[neural]'"):
        assert fix in run.out


def test_doctor_fails_on_a_broken_install(cli, requiring, monkeypatch):
    requiring("typer>=900", "absent-library", "numpy")
    Path("file").touch()
    monkeypatch.setenv("KGBUILD_CACHE_DIR", "file/cache")
    run = cli("doctor", "--json")
    found = json.loads(run.out)
    assert (run.status, found["ok"]) == (1, False)
    assert found["install"][0]["fix"] == "pip install 'typer>=900' absent-library"
    [folder] = [row for row in found["folders"] if not row["here"]]
    assert "KGBUILD_CACHE_DIR" in folder["fix"]


def test_a_dry_run_counts_the_input_and_fetches_and_writes_nothing(cli, bare_machine, tmp_path):
    Path("note.txt").write_text(NOTE)
    Path("avis.txt").write_text("La société a été fondée à Lyon par une femme de la région.")
    run = cli("extract", ".", "--dry-run", "-o", "graph.ttl")
    assert run.status == 0
    assert "Documents: 2" in run.out and "Words:     23" in run.out
    for name in ("en_core_web_md", "fr_core_news_md", "relations", "relations-multilingual"):
        assert f"kgbuild models pull {name}\n" in run.out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["avis.txt", "note.txt"]


def test_a_dry_run_knows_what_is_cached(cli):
    Path("note.txt").write_text(NOTE)
    cli("extract", "note.txt", "--no-standard")
    Path("new.txt").write_text("Orlin makes lenses.")
    run = cli("extract", ".", "--no-standard", "--dry-run")
    assert "Cached:    1 document, which leaves 3 words to do" in run.out
    assert "Downloads: none" in run.out


def test_a_dry_run_foretells_a_server_s_requests_and_sends_none(cli, server):
    Path("note.txt").write_text(NOTE)
    command = "extract", "note.txt", "--mode", "direct", "--extractor", "llm"
    command += "--extractor-url", server.url
    assert f"about 2 to {server.url}" in cli(*command, "--dry-run").out
    assert server.calls == []
    server.script = lambda call: "none"
    cli(*command)
    assert len(server.calls) == 2


def test_a_dry_run_names_an_input_that_would_fail(cli):
    Path("note.txt").write_text(NOTE)
    Path("zapis.txt").write_text("Компания купила завод в прошлом году за большие деньги.")
    run = cli("extract", ".", "--dry-run")
    assert run.status == 3
    assert "zapis.txt: unsupported language" in run.err
