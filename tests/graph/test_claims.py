from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest

from kgbuild.graph.literals import amount, read_value
from tests.graph.records import STORY, graph_of, said


@pytest.mark.parametrize(
    ("lang", "active", "passive"),
    [
        ("en", "acquire", "acquired_by"),
        ("en", "found", "founded_by"),
        ("en", "find", "found_by"),
        ("en", "buy", "bought_by"),
        ("en", "run", "run_by"),
        ("en", "take_over", "taken_over_by"),
        ("en", "control", "controlled_by"),
        ("en", "supply", "was_supplied_by"),
        ("fr", "racheter", "rachetée_par"),
        ("fr", "acquérir", "acquise_par"),
        ("fr", "vendre", "vendus_par"),
        ("de", "übernehmen", "übernommen_von"),
        ("de", "aufkaufen", "aufgekauft_von"),
        ("de", "gründen", "gegründet_von"),
        ("es", "adquirir", "adquirida_por"),
        ("it", "acquisire", "acquisita_da"),
        ("it", "dirigere", "diretta_da"),
        ("pt", "comprar", "comprada_por"),
    ],
)
def test_a_passive_is_further_evidence_for_its_active(lang, active, passive):
    graph = graph_of(
        said("Orlin", active, "Borel", lang=lang),
        said("Borel", passive, "Orlin", lang=lang, doc="b"),
    )
    [(start, end, data)] = graph.edges(data=True)
    assert (start, end, data["relation"], len(data["evidence"])) == ("orlin", "borel", active, 2)
    assert [(r.relation, r.subject_id) for r in graph.records()] == [
        (active, "orlin"),
        (passive, "borel"),
    ]


@pytest.mark.parametrize(
    ("active", "other", "target"),
    [
        ("stand", "stand_by", "Orlin"),
        ("found", "found_by", "Orlin"),
        ("raise", "raised_by", "5%/NUMBER"),
    ],
)
def test_not_every_by_marks_that_passive(active, other, target):
    graph = graph_of(said("Orlin", active, "Borel"), said("Borel", other, target))
    assert {claim.relation for claim in graph.claims} == {active, other}


@pytest.mark.parametrize(
    ("predicate", "passive", "active", "wording"),
    [
        ("is run by", "run_by", "run", "runs"),
        ("is supplied by", "supplied_by", "supply", "supplies"),
        ("was bought by", "bought_by", "buy", "bought"),
        ("was taken over by", "taken_over_by", "take_over", "has taken over"),
    ],
)
def test_a_turned_passive_reads_left_to_right(predicate, passive, active, wording):
    graph = graph_of(
        said("Keel", active, "Lund"), said("Borel", passive, "Orlin", predicate=predicate)
    )
    assert f"Orlin {wording} Borel" in map(str, graph.claims)


def test_a_schemas_relations_are_never_reworded():
    Path("s.toml").write_text("[relations.own]\n[relations.owned_by]\n")
    graph = graph_of(said("A1", "own", "B1"), said("B1", "owned_by", "A1"), schema="s.toml")
    assert {claim.relation for claim in graph.claims} == {"own", "owned_by"}


@pytest.mark.parametrize(
    ("relation", "target", "expected"),
    [
        ("is_situated_in", "Lyon/PLACE", "located_in"),
        ("be_in", "Lyon/PLACE", "located_in"),
        ("est_situé_à", "Lyon/PLACE", "located_in"),
        ("liegt_in", "Lyon/PLACE", "located_in"),
        ("se_encuentra_en", "Lyon/PLACE", "located_in"),
        ("si_trova_a", "Lyon/PLACE", "located_in"),
        ("fica_em", "Lyon/PLACE", "located_in"),
        ("is_part_of", "Borel", "part_of"),
        ("fait_partie_de", "Borel", "part_of"),
        ("ist_teil_von", "Borel", "part_of"),
        ("be", "a village/CONCEPT", "is_a"),
        ("é", "uma aldeia/CONCEPT", "is_a"),
        ("be", "the winner/CONCEPT", "be"),
        ("have", "a plant/CONCEPT", "have"),
        ("be_in", "2019/DATE", "be_in"),
        ("be_in", "debt/CONCEPT", "be_in"),
        ("lie_in", "research/CONCEPT", "lie_in"),
        ("have_part_of", "Borel", "have_part_of"),
    ],
)
def test_other_engines_wordings_get_the_canonical_relations(relation, target, expected):
    assert graph_of(said("Orlin", relation, target)).claims[0].relation == expected


def test_qualifiers_tell_claims_apart_and_connect_their_entities():
    sales = [said("Ilse/PERSON", "sell", "shares/CONCEPT", to_=firm) for firm in ("Orlin", "Borel")]
    graph = graph_of(*sales)
    assert isinstance(graph, nx.MultiDiGraph)
    assert len(graph.claims) == 2
    [edge] = graph["ilse"]["orlin"].values()
    assert (edge["label"], edge["relation"]) == ("sell shares to", "sell/to")


def test_a_barer_fact_and_another_wording_of_a_date_add_evidence():
    [claim] = graph_of(
        said("Orlin", "buy", "Borel"),
        said("Orlin", "buy", "Borel", on_="3 May 2019/DATE"),
        said("Orlin", "buy", "Borel", on_="May 3, 2019/DATE"),
    ).claims
    assert (len(claim.evidence), len(claim.details)) == (3, 1)


def test_a_claim_without_an_object_is_an_attribute():
    graph = graph_of(said("Borel", "close"))
    assert graph.number_of_edges() == 0
    assert [str(claim) for claim in graph.nodes["borel"]["attributes"]] == ["Borel close"]


@pytest.mark.parametrize(
    ("other", "conflict"),
    [
        ({"negated": True}, True),
        ({"negated": True, "in_": "2019/DATE"}, True),
        ({"negated": True, "modality": "reported", "context": "Orlin denied"}, True),
        ({"negated": True, "in_": "2018/DATE"}, False),
        ({"negated": True, "modality": "possible"}, False),
        ({"modality": "reported"}, False),
    ],
)
@pytest.mark.parametrize("target", ["Borel", "the plant/CONCEPT", "40%/NUMBER"])
def test_a_fact_that_another_source_negates_is_a_conflict(target, other, conflict):
    graph = graph_of(
        said("Orlin AG", "buy", target, in_="2019/DATE"),
        said("Orlin", "buy", target, doc="b", **other),
    )
    assert [bool(claim.conflicts) for claim in graph.claims] == [conflict, conflict]
    assert [r.extra.get("conflict", False) for r in graph.records()] == [conflict, conflict]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({}, 10),
        ({"facts_only": True}, 8),
        ({"entities_only": True}, 7),
        ({"min_confidence": 0.9}, 9),
    ],
)
def test_filters(options, count):
    assert len(list(graph_of(*STORY, **options).records())) == count


def test_of_two_copies_of_a_record_the_verified_one_is_kept():
    plain = said("Orlin", "buy", "Borel")
    for copies in (
        [plain, replace(plain, entailment=0.3)],
        [replace(plain, entailment=0.3), plain],
    ):
        assert [record.entailment for record in graph_of(*copies).records()] == [0.3]


@pytest.mark.parametrize(
    ("label", "kind", "lang", "expected"),
    [
        ("2019", "DATE", "en", ("2019", "gYear")),
        ("May 2019", "DATE", "en", ("2019-05", "gYearMonth")),
        ("the 3rd of May, 2019", "DATE", "en", ("2019-05-03", "date")),
        ("1er août 2019", "DATE", "fr", ("2019-08-01", "date")),
        ("3. März 2019", "DATE", "de", ("2019-03-03", "date")),
        ("03.05.2019", "DATE", "de", ("2019-05-03", "date")),
        ("3 de maio de 2019", "DATE", "pt", ("2019-05-03", "date")),
        ("31 February 2019", "DATE", "en", ("31 February 2019", "period")),
        ("03/05/2019", "DATE", "en", ("03/05/2019", "period")),
        ("the 1990s", "DATE", "en", ("the 1990s", "period")),
        ("before 1990", "DATE", "en", ("before 1990", "period")),
        ("1,200", "NUMBER", "en", ("1200", "integer")),
        ("1.200", "NUMBER", "de", ("1200", "integer")),
        ("1,200", "NUMBER", "de", ("1.2", "decimal")),
        ("1 200", "NUMBER", "fr", ("1200", "integer")),
        ("-3.5", "NUMBER", "en", ("-3.5", "decimal")),
        ("2.5 billion", "NUMBER", "en", ("2500000000", "integer")),
        ("two hundred", "NUMBER", "en", ("200", "integer")),
        ("about 40", "NUMBER", "en", ("about 40", "quantity")),
        ("$5 million", "NUMBER", "en", ("$5 million", "quantity")),
    ],
)
def test_values_are_typed(label, kind, lang, expected):
    assert read_value(label, kind, lang) == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("$5 million", "5000000"),
        ("40%", "40"),
        ("$5m", "5000000"),
        ("5m", None),
        ("3 to 5", None),
        ("two hundred and fifty", "250"),
        ("one third", None),
    ],
)
def test_a_quantitys_amount_is_given_only_when_it_is_sure(label, expected):
    found = amount(label, "en")
    assert (found and found.text) == expected
