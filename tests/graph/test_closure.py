from itertools import pairwise
from pathlib import Path

import pytest

from tests.graph.records import graph_of, lines, said


def chain(*places, relation="located_in"):
    return [said(f"{a}/PLACE", relation, f"{b}/PLACE") for a, b in pairwise(places)]


def inferred(*triples, **options):
    records = graph_of(*triples, **{"closure": True, **options}).records()
    return {(r.subject, r.relation, r.object) for r in records if r.inferred}


def test_an_inferred_record_names_its_premises_and_has_no_source(cli):
    steps = chain("Aa", "Bb", "Cc", "Dd")
    records = cli("graph", "--closure", stdin=lines(steps)).records
    assert [bool(r.get("inferred")) for r in records] == [False] * 3 + [True] * 3
    [far] = [r for r in records if (r["subject"], r["object"]) == ("Aa", "Dd")]
    assert far["premises"] == [step.id for step in steps]
    assert (far["source"], far["fact"], far["subject_id"], far["object_id"]) == (
        None,
        True,
        "aa",
        "dd",
    )


@pytest.mark.parametrize(
    "hedge",
    [
        {"negated": True},
        {"modality": "reported"},
        {"modality": "possible"},
        {"until_": "1918/DATE"},
    ],
)
def test_only_standing_facts_chain(hedge):
    assert not inferred(*chain("Aa", "Bb"), said("Bb/PLACE", "located_in", "Cc/PLACE", **hedge))


def test_nothing_chains_through_a_vague_word():
    city = "the city/CONCEPT"
    assert not inferred(said("Orlin", "located_in", city), said(city, "located_in", "Peru/PLACE"))


def test_an_inferred_fact_that_a_source_negates_is_a_conflict():
    denial = said("Aa/PLACE", "located_in", "Cc/PLACE", negated=True)
    records = graph_of(*chain("Aa", "Bb", "Cc"), denial, closure=True).records()
    assert ["conflict" in record.extra for record in records] == [False, False, True, True]


def test_a_cycle_gives_no_loops_and_nothing_stated_is_inferred():
    assert inferred(*chain("Aa", "Bb", "Cc", "Aa"), *chain("Aa", "Cc")) == {
        ("Bb", "located_in", "Aa"),
        ("Cc", "located_in", "Bb"),
    }


def test_what_lies_in_a_part_of_a_place_lies_in_that_place():
    town = chain("Aa", "Bb")
    assert inferred(*town, *chain("Bb", "Cc", relation="part_of")) == {("Aa", "located_in", "Cc")}
    assert not inferred(*town, said("Bb/PLACE", "part_of", "NATO"))
    assert not inferred(said("Keel", "part_of", "Orlin"), said("Orlin", "located_in", "Bb/PLACE"))


def test_other_relations_chain_when_they_are_named():
    owners = [said("Orlin", "own", "Borel"), said("Keel", "owned_by", "Borel")]
    Path("s.toml").write_text("[relations.own]\ntransitive = true\n")
    assert not inferred(*owners)
    for options in (
        {"transitive": ("own",), "closure": False},
        {"transitive": ("owned_by",)},
        {"schema": "s.toml"},
    ):
        assert inferred(*owners, **options) == {("Orlin", "own", "Keel")}
    assert "--transitive onw" in graph_of(*owners, transitive=("onw",)).warnings[0]


def test_a_closure_past_the_limit_is_refused(cli):
    records = lines(chain("Aa", "Bb", "Cc", "Dd"))
    run = cli("graph", "--closure", "--closure-limit", 2, "-o", "g.ttl", stdin=records)
    assert run.status == 1
    assert "--closure-limit" in run.err
    assert not Path("g.ttl").exists()
    assert cli("graph", "--closure", "--closure-limit", 3, stdin=records).status == 0


def test_a_long_proof_unfolds_to_its_stated_facts(cli):
    Path("g.jsonl").write_bytes(
        cli("graph", "--closure", stdin=lines(chain(*(f"P{n}" for n in range(26))))).stdout
    )
    assert cli("why", "g.jsonl", "P0", "P25").out.count("a.txt") == 25


def test_a_graphs_records_give_the_same_graph_and_lose_what_is_no_longer_proved(cli):
    first = cli("graph", "--closure", stdin=lines(chain("Aa", "Bb", "Cc")))
    assert cli("graph", stdin=first.stdout * 2).stdout == first.stdout
    without_a_premise = b"".join(first.stdout.splitlines(keepends=True)[1:])
    assert len(cli("graph", stdin=without_a_premise).records) == 1


def test_the_papers_village_is_in_the_czech_republic(triples):
    text = (
        "Šafov is a village and municipality (obec) in Znojmo District in the South Moravian "
        "Region of the Czech Republic."
    )
    assert ("Šafov", "located_in", "Czech Republic") in inferred(*triples(text))
