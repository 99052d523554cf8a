import random

import pytest

from tests.graph.records import STORY, graph_of, named, pattern, said, written


@pytest.mark.parametrize(
    "names",
    [
        ("Dr. Ilse Varnholt/PERSON", "I. Varnholt/PERSON", "Ilse Varnholt/PERSON"),
        ("Ilse M. Varnholt/PERSON", "Ilse Varnholt/PERSON", "Mrs Varnholt/PERSON"),
        ("President Anna de Wit/PERSON", "A. de Wit/PERSON"),
        ("Varnholt, Ilse/PERSON", "Ilse Varnholt/PERSON"),
        ("Jean-Luc Morel/PERSON", "J.-L. Morel/PERSON"),
        ("Ilse Varnholt/PERSON @a", "Varnholt/PERSON @a"),
        ("Siemens AG", "Siemens", "SIEMENS"),
        ("Keel & Sons Ltd.", "Keel and Sons Limited", "Keel & Sons"),
        ("Borel S.A.", "Borel SA", "Borel"),
        ("Orlin Group AG", "Orlin Group", "Orlin"),
        ("International Business Machines Corporation", "IBM", "I.B.M."),
        ("Bank for International Settlements", "BIS"),
        ("European Union", "the EU"),
        ("Société Générale", "Societe Generale", "Socie\u0301te\u0301 Ge\u0301ne\u0301rale"),
        ("Keller Optics", "Keller Optics/PERSON"),
        ("Mozilla", "Mozilla", "Mozilla", "Mozilla/PERSON", "Mozilla/PLACE"),
        ("Gecko/PRODUCT", "Gecko/CONCEPT"),
    ],
)
def test_forms_of_one_name_are_one_node(names):
    assert pattern(named(*names)) == "a" * len(names)


@pytest.mark.parametrize(
    "names",
    [
        ("Jordan/PERSON", "Jordan/PLACE"),
        ("Jordan/PERSON @a", "Jordan/PLACE @a"),
        ("Jordan/PLACE", "Jordan Ltd"),
        ("Ilse Varnholt/PERSON", "Jonas Varnholt/PERSON", "Dr. Varnholt/PERSON"),
        ("Ilse Varnholt/PERSON", "Ingo Varnholt/PERSON", "I. Varnholt/PERSON"),
        ("Ilse Varnholt/PERSON", "Mr Varnholt/PERSON", "Mrs Varnholt/PERSON"),
        ("Ms Ilse Varnholt/PERSON", "Mr Varnholt/PERSON"),
        ("Ilse Varnholt/PERSON", "Varnholt/PERSON"),
        ("Paul Roth Jr./PERSON", "Paul Roth Sr./PERSON", "Paul Roth/PERSON"),
        ("Paul A. Roth/PERSON", "Paul B. Roth/PERSON"),
        ("Mozilla", "Mozilla Foundation", "Mozilla Corporation"),
        ("Ford", "Ford Foundation"),
        ("Borel SA", "Borel Inc.", "Borel"),
        ("American Bar Association", "American Bankers Association", "ABA"),
        ("Anna Berg Arvo/PERSON", "ABA"),
        ("C++/PRODUCT", "C#/PRODUCT", "C/PRODUCT"),
        ("Firefox 3.5/PRODUCT", "Firefox 35/PRODUCT"),
        ("東京/PLACE", "大阪/PLACE"),
        ("the company/CONCEPT", "the company/CONCEPT"),
        ("company/CONCEPT", "company/CONCEPT"),
        ("the plant/CONCEPT", "the plant/CONCEPT"),
        ("it/UNRESOLVED", "it/UNRESOLVED"),
    ],
)
def test_namesakes_stay_apart(names):
    assert pattern(named(*names)) == "abcd"[: len(names)]


def test_a_short_form_follows_the_candidate_in_its_own_document():
    people = ("Ilse Varnholt/PERSON @a", "I. Varnholt/PERSON @a")
    others = ("Ingo Varnholt/PERSON @b", "I. Varnholt/PERSON @b", "I. Varnholt/PERSON @c")
    assert pattern(named(*people, *others)) == "aabbc"


def test_a_surname_that_is_also_a_firm_does_not_join_the_two():
    names = ("Lena Borel/PERSON @a", "Borel/PERSON @a", "Borel @a", "Borel @b", "Borel SA @c")
    assert pattern(named(*names)) == "aabbb"


def test_an_acronym_spelt_out_in_one_document_means_that_in_the_others():
    names = ("American Bar Association @a", "ABA @a", "American Bankers Association @b", "ABA @c")
    assert pattern(named(*names)) == "aaba"


def test_a_firm_and_a_place_stay_apart_when_relations_bear_out_both():
    firm = said("Amazon", "acquire", "Borel")
    place = said("Manaus/PLACE", "located_in", "Amazon/PLACE", doc="b")
    types = [n.type for n in graph_of(firm, place).members.values() if n.label == "Amazon"]
    assert sorted(types) == ["ORG", "PLACE"]


def test_a_place_taken_for_a_person_joins_the_place():
    slip = said("Borel", "located_in", "Znojmo/PERSON")
    graph = graph_of(slip, said("Znojmo/PLACE", "located_in", "Moravia/PLACE", doc="b"))
    assert [n.type for n in graph.members.values() if n.label == "Znojmo"] == ["PLACE"]


def test_two_names_that_a_claim_links_are_two_things():
    assert len(graph_of(said("Orlin Group", "own", "Orlin"))) == 2
    assert len(graph_of(said("Orlin Group", "known_as", "Orlin"))) == 1


def test_a_node_has_its_type_aliases_and_mentions():
    graph = graph_of(
        *named("Dr. Ilse Varnholt/PERSON", "I. Varnholt/PERSON", "Ilse Varnholt"),
        said("Ilse Varnholt/PERSON", "leave", subject_text="Varnholt"),
        said("Ilse Varnholt/PERSON", "retire", subject_text="She"),
    )
    node = graph.nodes["ilse-varnholt"]
    assert (node["label"], node["type"], node["mentions"]) == ("Ilse Varnholt", "PERSON", 5)
    assert node["aliases"] == ("Dr. Ilse Varnholt", "I. Varnholt", "Varnholt")


@pytest.mark.parametrize(
    "target",
    ["2019/DATE", "40/NUMBER", "people/CONCEPT", "five companies/CONCEPT", "it/UNRESOLVED"],
)
def test_values_and_vague_words_are_no_hubs(target):
    as_object = [said(name, "like", target) for name in ("Orlin", "Borel", "Keel")]
    as_subject = [said(target, "like", name) for name in ("Orlin", "Borel", "Keel")]
    graph = graph_of(*as_object, *as_subject)
    assert {graph.degree(n.id) for n in graph.members.values() if not n.named} == {1}


def test_a_class_is_no_hub_but_a_kind_of_thing_is_shared():
    firms = [("Orlin", "a"), ("Borel", "b")]
    graph = graph_of(
        *(said(firm, "is_a", "a miner/CONCEPT", doc=doc) for firm, doc in firms),
        *(said(firm, "mine", "lithium/CONCEPT", doc=doc) for firm, doc in firms),
    )
    labels = sorted(node.label for node in graph.members.values() if not node.named)
    assert labels == ["lithium", "miner", "miner"]


def test_the_singular_of_a_documents_theme_is_that_theme():
    about = [
        said("geese eggs/CONCEPT", verb) for verb in ("hatch", "roll", "crack", "float", "rot")
    ]
    assert pattern([*about, said("the geese egg/CONCEPT", "sink")]) == "aaaaaa"
    assert pattern([about[0], said("the geese egg/CONCEPT", "sink")]) == "ab"


@pytest.mark.parametrize("format", ["ttl", "graphml", "csv", "html"])
def test_order_and_duplicates_change_nothing(format):
    triples = [*STORY, *named("Jordan/PERSON", "Jordan/PLACE", "I. Varnholt/PERSON", "KO")]
    shuffled = random.Random(1).sample(triples * 2, 2 * len(triples))
    assert written(graph_of(*shuffled, closure=True), format) == written(
        graph_of(*triples, closure=True), format
    )


def test_records_keep_their_order_within_a_document_whatever_the_order_of_the_files():
    by_file = sorted(STORY, key=lambda triple: triple.source.doc)
    backwards = sorted(STORY, key=lambda triple: triple.source.doc, reverse=True)
    records = list(graph_of(*backwards, *STORY).records())
    assert records == list(graph_of(*by_file).records())
    assert [record.id for record in records] == [triple.id for triple in by_file]
