import json
from dataclasses import replace
from pathlib import Path

import pytest

from kgbuild.core.errors import InputError
from kgbuild.export.graph_file import GraphFile
from kgbuild.graph import GraphOptions
from tests.graph.records import STORY, graph_of, lines, one_sentence, said, standard, written

ANNA = "Anna Roth/PERSON"


def corrected(text, *triples, **options):
    Path("fixes.txt").write_text(text, encoding="utf-8")
    return graph_of(*triples, corrections="fixes.txt", **options)


def reloaded(graph):
    Path("graph.jsonl").write_bytes(written(graph, "jsonl"))
    return GraphFile("graph.jsonl").graph(GraphOptions())


DEALS = (
    said("Orlin AG", "buy", "Borel", predicate="bought", in_="2019/DATE"),
    said("Borel", "bought_by", "Orlin", in_="2019/DATE", doc="b.txt"),
    said("Orlin", "buy", "Borel", modality="reported"),
    said("Orlin", "buy", "Borel", negated=True),
    said("A|B #1", "close"),
)


@pytest.mark.parametrize(
    ("line", "gone"),
    [
        ("reject Orlin | buy | Borel", [0, 1, 2]),
        ("reject orlin ag [org] | bought | BOREL  # wrong", [0, 1]),
        ("reject Borel | bought_by | Orlin", [0, 1]),
        ("reject Orlin | buy | Borel | stance: fact", [0, 1]),
        ("reject Orlin | buy | Borel | stance: negated", [3]),
        ('reject Orlin | buy | Borel | "with: in 2019" | doc: "b.txt"', [1]),
        ('reject "A|B #1" | close |', [4]),
        ("reject Borel | buy | Orlin", []),
        ("reject Orlin [PERSON] | buy | Borel", []),
    ],
)
def test_reject_removes_a_claims_records_or_warns(line, gone):
    graph = corrected(f"# mine\n{line}\n", *DEALS)
    left = {record.id for record in graph.records()}
    assert [n for n, triple in enumerate(DEALS) if triple.id not in left] == gone
    assert graph.warnings == ([] if gone else [f"fixes.txt:2: no claim matches: {line}"])


@pytest.mark.parametrize("line", ["Orlin | founded_by | Anna Roth", "Anna Roth | found | Orlin"])
def test_either_key_rejects_the_whole_edge(line):
    both = one_sentence(said(ANNA, "found", "Orlin"), standard("Orlin", "founded_by", ANNA))
    assert list(corrected(f"reject {line}", *both).records()) == []


def test_nothing_is_inferred_from_a_rejected_claim():
    graph = corrected("reject Šafov | located_in | Moravia", *STORY, closure=True)
    assert "moravia" not in graph


def test_an_added_fact_joins_its_nodes_cites_its_line_and_is_not_rejected():
    text = (
        "reject Anna Roth | leads | Orlin\n"
        "add Anna Roth | leads | Orlin | title: CEO | start: May 2019 | note: She told me.\n"
    )
    graph = corrected(text, standard(ANNA, "leads", "Orlin AG"))
    [claim] = graph.claims
    assert (claim.object.id, claim.standard, claim.start) == ("orlin-ag", "leads", "2019-05")
    [(source, _)] = claim.quotations()
    assert source.doc == "fixes.txt"
    assert source.text == text[source.start : source.end] == "She told me."
    assert len(corrected(f"\n{text}", *graph.records()).claims[0].evidence) == 1
    assert corrected("", *graph.records()).claims == []


def test_types_and_relations_change_in_the_graph_and_in_its_records():
    graph = corrected(
        "retype Halden | org\nretype the lab | ORG\nmerge acquire | buy | purchase | lease\n"
        "retype Nobody | ORG",
        said("Halden/PERSON", "buy", "Borel"),
        said("Borel", "purchased_by", "Halden/PERSON", doc="b"),
        said("the lab/CONCEPT", "hire", ANNA, from_="Halden/PERSON"),
    )
    assert graph.warnings == [
        "fixes.txt:3: no record has the relation lease",
        "fixes.txt:4: no record names Nobody",
    ]
    for each in (graph, reloaded(graph)):
        [edge] = each["halden"]["borel"].values()
        assert (edge["relation"], len(edge["evidence"])) == ("acquire", 2)
        assert (each.members["halden"].type, each.members["lab"].type) == ("ORG", "ORG")


def test_a_wrong_merge_inside_one_document_can_be_undone():
    wrong = replace(said(ANNA, "sue", "Orlin"), subject_text="Roth")
    records = wrong, said(ANNA, "found", "Borel"), said("Roth/PERSON", "retire")
    graph = corrected("Roth @ a.txt != Anna Roth", *records)
    assert sorted(map(str, graph.claims)) == [
        "Anna Roth found Borel",
        "Roth retire",
        "Roth sue Orlin",
    ]
    assert graph.warnings == []


@pytest.mark.parametrize(
    "subject",
    [("we", "UNRESOLVED", "we"), ("Buyer", "ORG", "Buyer"), ("Wrong Ltd", "ORG", "We")],
)
def test_an_alias_for_one_document_stays_there(subject):
    fields = dict(zip(("subject", "subject_type", "subject_text"), subject, strict=True))
    records = [replace(said("x", "acquire", f"{doc}-co", doc=doc), **fields) for doc in "abc"]
    graph = corrected(f"Alpha Corp = {subject[2]} @ a\n{subject[2]} @ b = Beta Corp", *records)
    for each in (graph, reloaded(graph)):
        buyers = [(claim.subject.label, claim.subject.type) for claim in each.claims]
        assert buyers == [("Alpha Corp", "ORG"), ("Beta Corp", "ORG"), subject[:2]]


@pytest.mark.parametrize(
    "line",
    [
        "reject Orlin | buy",
        "reject Orlin buy Borel",
        "remove Orlin | buy | Borel",
        "reject Orlin | buy | Borel | when: 2019",
        "reject Orlin | buy | Borel | stance: maybe",
        "add Orlin | buy | Borel | start: soon",
        "add | buy | Borel",
        "retype Orlin | ORG | PLACE",
        "merge buy | buy",
        "A = B != C",
    ],
)
def test_a_faulty_line_is_named(line):
    with pytest.raises(InputError, match=r"fixes\.txt:3: "):
        corrected(f"A = B\r\n\r\n{line}\r\n")


def test_the_commands_apply_the_file_to_jsonl(cli):
    Path("fixes.txt").write_text("reject Orlin | buy | Borel\nadd Orlin | owns | Lund\n")
    run = cli("graph", "--corrections", "fixes.txt", stdin=lines(DEALS[:2]))
    assert [json.loads(line)["relation"] for line in run.out.splitlines()] == ["owns"]
    run = cli("graph", "--corrections", "missing.txt", stdin=lines(DEALS))
    assert (run.status, run.out) == (1, "")
    assert "missing.txt: the corrections file cannot be read" in run.err


def test_extract_applies_the_file_to_its_jsonl(cli):
    Path("a.txt").write_text("Siemens hired Anna Roth. Siemens sued Bosch.")
    Path("fixes.txt").write_text("reject Siemens | sue | Bosch")
    run = cli("extract", "a.txt", "--corrections", "fixes.txt", "--workers", "1")
    objects = {json.loads(line)["object"] for line in run.out.splitlines()}
    assert "Anna Roth" in objects
    assert "Bosch" not in objects
