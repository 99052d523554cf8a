from pathlib import Path

import pytest

from kgbuild import export
from tests.graph.records import STORY, graph_of, lines, said


def saved(*triples, name="g.jsonl", **options):
    export.save(graph_of(*triples, **options), name)
    return name


def test_an_entitys_facts_come_with_their_evidence(cli):
    out = cli("why", saved(*STORY), "siemens").out
    assert out.startswith("Siemens AG (ORG, 4 mentions; also Siemens)\n")
    facts, others = out.split("Denied, hedged or only reported")
    assert (
        "  Siemens AG acquired Keller Optics in May 2019\n"
        '    "Siemens AG acquired Keller Optics in May 2019."\n'
        "    a.txt\n"
        '    "Keller Optics was acquired by Siemens."\n'
        "    b.pdf, page 3  (confidence 0.90, entailment 0.97)\n"
        "    conflicts with: Siemens AG did not acquire Keller Optics  [negated]\n"
    ) in facts
    assert "Siemens AG may buy Borel  [reported: Reuters said]" in others
    assert "Borel" not in facts + cli("why", "g.jsonl", "siemens", "--facts-only").out


def test_a_path_runs_either_way_and_through_qualifiers(cli):
    out = cli("why", saved(*STORY), "Orlin", "Siemens").out
    assert out.startswith(
        "Path 1, 3 steps: Orlin Group — Ilse Varnholt — Keller Optics — Siemens AG\n"
    )
    assert "b.pdf, page 1" in out


def test_an_inferred_step_is_unfolded(cli):
    out = cli("why", saved(*STORY, closure=True), "Keller Optics", "Moravia").out
    assert [line for line in out.splitlines() if "located in" in line and '"' not in line] == [
        "  Keller Optics located in Moravia  [inferred]",
        "    Keller Optics located in Šafov",
        "    Šafov located in Moravia",
    ]


@pytest.mark.parametrize("name", ["g.ttl", "g.nt", "g.jsonld"])
@pytest.mark.parametrize("asked", [["Keller Optics"], ["Borel"], ["Orlin", "Moravia"]])
def test_an_rdf_export_gives_the_same_answer(cli, name, asked):
    file = saved(*STORY, name=name, closure=True, base="https://example.org/kg#")
    expected = cli("why", saved(*STORY, closure=True), *asked).out
    assert cli("why", file, *asked).out == expected
    assert cli("why", "-", *asked, stdin=Path(file).read_bytes()).out == expected


def test_common_nouns_are_no_short_cut(cli):
    miners = [said(firm, "mine", "lithium/CONCEPT") for firm in ("Orlin", "Borel")]
    people = [said("Orlin", "hire", "Ana/PERSON"), said("Ana/PERSON", "meet", "Bo/PERSON")]
    file = saved(*miners, *people, said("Bo/PERSON", "run", "Borel"))
    assert "lithium" not in cli("why", file, "Orlin", "Borel").out
    assert cli("why", saved(*miners), "Orlin", "Borel").out.startswith("Only common nouns link")
    years = saved(*(said(firm, "founded_in", "2019/DATE") for firm in ("Orlin", "Borel")))
    assert cli("why", years, "Orlin", "Borel").out == "No path connects Orlin and Borel.\n"


def test_a_denied_link_is_marked_and_the_path_of_facts_follows(cli):
    denial = said("Orlin", "own", "Borel", negated=True)
    out = cli(
        "why",
        saved(denial, said("Orlin", "own", "Keel"), said("Keel", "own", "Borel")),
        "Orlin",
        "Borel",
    ).out
    assert "Orlin own Borel  [negated]" in out
    assert "Path of facts 1, 2 steps: Orlin — Keel — Borel" in out
    assert cli("why", saved(denial), "Orlin", "Borel").out.endswith(
        "Facts alone do not connect them.\n"
    )


def test_the_analysts_merges_are_kept(cli):
    Path("aliases.txt").write_text("Borel = Orlin Group")
    assert (
        "sold small firm to Borel" in cli("why", saved(*STORY, aliases="aliases.txt"), "Borel").out
    )


def test_a_name_that_only_an_alias_gives_is_found(cli):
    Path("aliases.txt").write_text("Blue Harbour = Borel")
    assert "closed in 2021" in cli("why", saved(*STORY, aliases="aliases.txt"), "blue harbour").out


@pytest.mark.parametrize("name", ["Keler Optics", "Keller", "optiks"])
def test_a_part_of_a_name_or_a_slip_is_taken_and_announced(cli, name):
    run = cli("why", saved(*STORY), name)
    assert run.out.startswith("Keller Optics (ORG")
    assert run.err == f'"{name}" is taken to be Keller Optics.\n'


@pytest.mark.parametrize("name", ["Keller", "Keller Logistics"])
def test_a_miss_or_a_doubt_suggests_near_names(cli, name):
    run = cli("why", saved(*STORY, said("Keller Mills", "exist")), name)
    assert (run.status, run.out) == (1, "")
    assert "Did you mean: Keller Optics; Keller Mills?" in run.err


def test_as_of_and_json(cli):
    def relations(*flags):
        [found] = cli("why", saved(*STORY), "Borel", "--json", *flags).records
        return [claim["relation"] for claim in found["claims"]]

    assert (relations(), relations("--as-of", "2020")) == (["close", "buy"], ["buy"])
    [found] = cli("why", "g.jsonl", "Orlin", "Keller Optics", "--json").records
    assert [step["to"]["id"] for step in found["paths"][0]["steps"]][-1] == "keller-optics"


@pytest.mark.parametrize("name", ["f.jsonl", "f.ttl", "f.html", "f.csv", "f.graphml"])
def test_a_saved_path_quotes_nothing_else(cli, name):
    assert cli("why", saved(*STORY), "Orlin", "Keller Optics", "-o", name).status == 0
    finding = Path(name).read_text("utf-8")
    assert "founded Keller Optics." in finding and "sold a small firm" in finding
    assert "Siemens" not in finding and "1,200" not in finding


def test_a_finding_never_replaces_its_graph(cli):
    run = cli("why", saved(*STORY), "Orlin", "-o", "g.jsonl")
    assert run.status == 2 and "also an input" in run.err


def test_document_text_cannot_drive_the_terminal(cli):
    file = saved(said("Orlin", "say", ("[red]\x1b]0;x\x07[/red]", "CLAUSE"), doc="\x1b[2J"))
    out = cli("why", file, "Orlin").out
    assert "[red]\\x1b]0;x\\x07[/red]" in out
    assert "\x1b" not in out


def test_a_malformed_record_is_named_and_the_rest_is_used(cli):
    Path("g.jsonl").write_text(lines(STORY[:1]) + "{oops\n")
    run = cli("why", "g.jsonl", "Siemens")
    assert run.status == 3
    assert "g.jsonl:2" in run.err
    assert "Keller Optics" in run.out


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("g.ttl", "<urn:a> <urn:b> <urn:c> .\n<urn:a> oops", "g.ttl:2"),
        ("g.ttl", "<urn:a> <urn:b> <urn:c> .", "kgbuild did not write it"),
        (
            "g.nt",
            "<urn:claim/1> <urn:b> <http://www.w3.org/1999/02/22-rdf-syntax-ns#Statement> .",
            "incomplete",
        ),
        ("g.graphml", "<graphml/>", "cannot be read back"),
        ("g.jsonl", '{"text": "Hello."}', "kgbuild extract"),
        ("missing.jsonl", None, "No such file"),
    ],
)
def test_a_file_that_is_no_graph_is_refused(cli, name, content, cause):
    if content:
        Path(name).write_text(content)
    run = cli("why", name, "Orlin")
    assert run.status == 1
    assert cause in run.err
