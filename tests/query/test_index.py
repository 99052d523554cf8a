import os
from pathlib import Path

import pytest

from kgbuild.export.graph_file import GraphFile
from kgbuild.query import opening
from tests.graph.records import STORY, lines, said


@pytest.fixture
def builds(monkeypatch):
    """The files whose graph has been built."""
    Path("g.jsonl").write_text(lines(STORY), "utf-8")
    built, build = [], GraphFile.graph
    monkeypatch.setattr(
        GraphFile, "graph", lambda *given: built.append(given[0].name) or build(*given)
    )
    return built


def kept():
    return list(Path(os.environ["KGBUILD_CACHE_DIR"]).iterdir())


def test_a_second_question_builds_nothing_and_gets_the_same(cli, builds):
    first = cli("why", "g.jsonl", "Siemens").out
    assert cli("why", "g.jsonl", "Siemens").out == first
    assert cli("ask", "g.jsonl", "Who bought Keller Optics?", "--as-of", "2020").out.startswith(
        "Siemens"
    )
    assert builds == ["g.jsonl"]


def test_an_edit_that_keeps_size_and_time_is_seen(cli, builds):
    cli("why", "g.jsonl", "Siemens")
    before = os.stat("g.jsonl")
    Path("g.jsonl").write_text(lines(STORY).replace("Borel", "Basko"), "utf-8")
    os.utime("g.jsonl", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "may buy Basko" in cli("why", "g.jsonl", "Siemens").out
    assert len(kept()) == 1


def test_other_code_makes_a_new_index(cli, builds, monkeypatch):
    cli("why", "g.jsonl", "Siemens")
    monkeypatch.setattr(opening, "_code", lambda: "another release")
    cli("why", "g.jsonl", "Siemens")
    assert len(builds) == 2


def test_a_damaged_index_is_replaced(cli, builds):
    first = cli("why", "g.jsonl", "Siemens").out
    kept()[0].write_bytes(b"not a database" * 100)
    assert cli("why", "g.jsonl", "Siemens").out == first


def test_the_cache_is_optional_and_can_be_cleared(cli, builds, monkeypatch):
    first = cli("why", "g.jsonl", "Siemens", "--no-cache").out
    assert kept() == []
    cli("why", "g.jsonl", "Siemens")
    cli("cache", "clear")
    assert kept() == []
    monkeypatch.setenv("KGBUILD_CACHE_DIR", "g.jsonl/no folder")
    assert cli("why", "g.jsonl", "Siemens").out == first


def test_a_malformed_line_is_reported_every_time(cli):
    Path("g.jsonl").write_text(lines([said("Orlin", "exist")]) + "{oops\n")
    assert [cli("why", "g.jsonl", "Orlin").status for _ in range(2)] == [3, 3]
