from pathlib import Path

import pytest
from pyoxigraph import Literal, NamedNode

from kgbuild import export
from kgbuild.cli.query import _table
from kgbuild.query.sparql import Answer, declared
from tests.graph.records import STORY, graph_of, lines, said

BUYERS = "SELECT ?a ?b { [rdfs:label ?a; a schema:Organization] relation:acquire [rdfs:label ?b] }"


@pytest.mark.parametrize("name", ["g.jsonl", "g.ttl", "g.nt", "g.jsonld"])
def test_a_query_needs_no_prefixes_whatever_the_base(cli, name):
    export.save(graph_of(*STORY, base="https://example.org/kg/"), name)
    assert cli("query", name, BUYERS).out == "a,b\nSiemens AG,Keller Optics\n"


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("ASK { entity:siemens-ag rel:buy entity:borel }", "false\n"),
        ("SELECT ?c { [] rdf:predicate rel:buy; kg:context ?c }", "c\nReuters said\n"),
        ("SELECT ?n { ?s rel:employ ?n FILTER(?n > 1000) }", "n\n1200\n"),
        ("SELECT ?e { ?c kg:entailment ?e FILTER(?e < 0.5) }", "e\n0.42\n"),
        ("SELECT ?x ?y { VALUES ?x { -1 } }", "x,y\n-1,\n"),
        ("CONSTRUCT { ?s a 1 } { ?s rel:close true }", None),
    ],
)
def test_answers(cli, query, answer):
    run = cli("query", "-", query, stdin=lines(STORY))
    assert run.out == answer or (answer is None and "\nurn:kgbuild:entity/borel," in run.out)


@pytest.mark.parametrize("name", ["g.jsonl", "g.ttl"])
def test_as_of_leaves_out_what_had_not_happened(cli, name):
    export.save(graph_of(*STORY), name)
    assert cli("query", name, BUYERS, "--as-of", "2018").out == "a,b\n"


def test_a_query_may_be_in_a_file(cli):
    Path("q.rq").write_text(BUYERS)
    assert "Siemens AG" in cli("query", "-", "@q.rq", stdin=lines(STORY)).out


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT ?s {\n ?s ?p ?o\n FILTER( }", "line 3"),
        ("SELECT ?s { ?s foaf:name ?o }", "a prefix is not declared"),
        ("DELETE WHERE { ?s ?p ?o }", "is an update"),
        ("", "line 1"),
    ],
)
def test_a_faulty_query_is_explained(cli, query, cause):
    run = cli("query", "-", query, stdin=lines(STORY))
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_cell_is_never_a_formula_or_an_escape_code(cli):
    records = lines([said("=1+1\x1b[2J", "exist")])
    assert (
        cli("query", "-", "SELECT ?l { ?s rdfs:label ?l }", stdin=records).out
        == "l\n'=1+1\ufffd[2J\n"
    )


def test_a_terminal_gets_a_table_of_plain_text(capsys):
    row = [NamedNode("urn:kgbuild:entity/orlin"), Literal("[/bold]\x1b[2J"), None]
    _table(Answer(["s", "label", "none"], iter([row])), declared("urn:kgbuild:"))
    assert capsys.readouterr().out.split()[-4:] == ["entity:orlin", "[/bold]\\x1b[2J", "1", "row"]
