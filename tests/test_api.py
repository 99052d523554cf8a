import re
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import kgbuild
from kgbuild.core import jsonl
from tests.query.firms import FIRMS

TEXT = "Ilse Varnholt founded Orlin Group. She did not buy Borel."
PAGE = Path(__file__).parents[1] / "docs" / "api.md"


@pytest.fixture
def note():
    Path("note.txt").write_text(TEXT)
    return "note.txt"


def test_the_stages_give_what_the_commands_give(cli, note):
    for stage in ("read", "atomize", "extract"):
        records = getattr(kgbuild, stage)(note)
        assert [jsonl.to_json(record) for record in records] == cli(stage, note).records


def test_the_stages_compose_into_the_same_graph(cli, note):
    graph = kgbuild.build_graph(kgbuild.extract(kgbuild.read(note)))
    assert isinstance(graph, networkx.MultiDiGraph) and graph.number_of_edges() == 2
    kgbuild.save(graph, "g.ttl")
    assert Path("g.ttl").read_bytes() == cli("extract", note, "-f", "ttl").stdout


def test_keywords_are_the_flags():
    document = kgbuild.Document("mine", TEXT)
    [triple] = kgbuild.extract(document, mode="direct", facts_only=True, standard=False)
    assert (triple.object, triple.via, triple.source.doc) == ("Orlin Group", "direct", "mine")
    with pytest.raises(TypeError, match="unknown option 'mod'"):
        kgbuild.extract(document, mod="direct")


def test_a_bad_input_raises_unless_someone_is_told(note):
    with pytest.raises(kgbuild.KgbuildError, match=r"gone\.txt"):
        list(kgbuild.extract(["gone.txt", note]))
    failures = []
    assert list(kgbuild.extract(["gone.txt", note], on_failure=failures.append))
    assert [failure.name for failure in failures] == ["gone.txt"]


def test_a_graph_and_its_file_answer_alike(cli):
    graph = kgbuild.build_graph(FIRMS)
    kgbuild.save(graph, "g.jsonl")
    question = "Who founded Keller Optics?"
    [printed] = cli("ask", "g.jsonl", question, "--json").records
    assert kgbuild.ask(Path("g.jsonl"), question) == printed
    for queried in (graph, kgbuild.load("g.jsonl"), "g.jsonl"):
        assert kgbuild.ask(queried, question)["answers"][0]["id"] == "anna-roth"
        assert [found["label"] for found in kgbuild.search(queried, "roth")] == ["Anna Roth"]
        assert len(kgbuild.facts(queried, "Novak", as_of="2020")) == 1
        assert len(kgbuild.paths(queried, "Weber", "Geneva")[0]["steps"]) == 2
        assert kgbuild.timeline(queried, "Roth")[0]["date"] == "1970-05-03"
        assert kgbuild.sparql(queried, "ASK { [] rel:sued [] }") == [{"answer": "true"}]


def test_rdflib_gets_the_graph():
    triples = kgbuild.to_rdflib(kgbuild.build_graph(FIRMS))
    assert "Anna Roth" in set(map(str, triples.objects()))


def test_importing_the_package_imports_nothing_else():
    script = "import sys, kgbuild; print([m for m in sys.modules if m.startswith('kgbuild.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_the_examples_in_the_docs_run():
    Path("notes").mkdir()
    Path("notes/deals.txt").write_text(TEXT)
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    exec("\n".join(examples), {})
    assert "Orlin Group" in Path("graph.ttl").read_text()
