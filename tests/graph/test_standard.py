"""A standard claim and the open claim that words it are one edge."""

from dataclasses import replace

import pytest

from tests.graph.records import graph_of, one_sentence, pattern, said, standard

ANNA = "Anna Roth/PERSON"


def edges(*triples, **options):
    claims = graph_of(*triples, **options).claims
    return sorted((c.subject.label, c.relation, c.object.label, *c.keys) for c in claims)


def test_the_edge_keeps_the_open_key_beside_the_standard_one():
    graph = graph_of(
        *one_sentence(
            said("Orlin", "buy", "Borel", predicate="bought", in_="May 2019/DATE", at_="Lyon"),
            standard("Orlin", "acquired", "Borel", date_="May 2019/DATE"),
        ),
        said("Orlin", "buy", "Borel", doc="b"),
    )
    [claim] = graph.claims
    assert str(claim) == "Orlin bought Borel date May 2019 at Lyon"
    [edge] = graph["orlin"]["borel"].values()
    assert (edge["relation"], edge["standard"], edge["date"]) == ("buy", "acquired", "2019-05")
    assert (len(claim.quotations()), len(list(graph.records()))) == (2, 3)


def test_an_open_claim_that_runs_the_other_way_does_not_turn_the_edge():
    found = one_sentence(said(ANNA, "found", "Orlin"), standard("Orlin", "founded_by", ANNA))
    assert edges(*found) == [("Orlin", "founded_by", "Anna Roth", "founded_by", "found")]


@pytest.mark.parametrize(
    "wording",
    [
        said(ANNA, "serve_as", "President of Tessen Foods/CONCEPT"),
        said(ANNA, "serve_as", "President of Tessen Foods/ORG"),
        said(ANNA, "serve_as", "President/CONCEPT", of_="Tessen Foods"),
        said(ANNA, "serve_as", "trésorière/CONCEPT", de_="Tessen Foods"),
    ],
)
def test_an_open_claim_may_end_at_the_post(wording):
    found = one_sentence(wording, standard(ANNA, "leads", "Tessen Foods"))
    assert edges(*found) == [("Anna Roth", "leads", "Tessen Foods", "leads", "serve_as")]
    assert len(graph_of(*found).members) == 2


@pytest.mark.parametrize(
    ("wording", "relation"),
    [
        (said("Orlin", "own", "80%/NUMBER", of_="Borel"), "owns"),
        (said("Orlin", "complete", "the merger/CONCEPT", with_="Borel"), "merged_with"),
        (said("Orlin", "complete", "the acquisition of Borel/CONCEPT"), "acquired"),
    ],
)
def test_an_open_claim_may_end_at_a_stake_or_a_deal(wording, relation):
    found = edges(*one_sentence(wording, standard("Orlin", relation, "Borel")))
    assert found == [("Orlin", relation, "Borel", relation, wording.relation)]


@pytest.mark.parametrize(
    "other",
    [
        said(ANNA, "sue", "Orlin"),
        said(ANNA, "run", "Orlin", modality="reported"),
        said(ANNA, "run", "Orlin", negated=True),
        said(ANNA, "run", "Orlin Europe"),
        said(ANNA, "sell", "shares/CONCEPT", in_="Orlin"),
    ],
)
def test_another_claim_of_the_same_sentence_stays_apart(other):
    assert len(edges(*one_sentence(other, standard(ANNA, "leads", "Orlin")))) == 2


def test_two_claims_about_one_pair_each_find_their_own():
    found = one_sentence(
        *(said(ANNA, relation, "Orlin") for relation in ("found", "chair_of", "criticise")),
        standard(ANNA, "leads", "Orlin"),
        standard("Orlin", "founded_by", ANNA),
    )
    keys = sorted(claim.keys for claim in graph_of(*found).claims)
    assert keys == [("criticise",), ("founded_by", "found"), ("leads", "chair_of")]


@pytest.mark.parametrize(("relation", "count"), [("merged_with", 1), ("sued", 2)])
def test_a_symmetric_relation_folds_in_either_order(relation, count):
    both = standard("Orlin", relation, "Borel"), standard("Borel", relation, "Orlin", doc="b")
    assert len(edges(*both)) == count


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"title_": "CEO"}, {"title_": "Chief Executive Officer"}, 1),
        ({"title_": "President and CEO"}, {"title_": "chief executive"}, 1),
        ({"title_": "CEO"}, {"start_": "2019/DATE"}, 1),
        ({"start_": "May 2019/DATE"}, {"start_": "2019/DATE", "end_": "2021/DATE"}, 1),
        ({"amount_": "$5m/NUMBER"}, {"amount_": "US$5 million/NUMBER"}, 1),
        ({"amount_": "$5m/NUMBER"}, {"amount_": "€5m/NUMBER"}, 2),
        ({"title_": "CEO"}, {"title_": "Chairman"}, 2),
        ({"title_": "President"}, {"title_": "Vice President"}, 2),
        ({"start_": "2015/DATE"}, {"start_": "2019/DATE"}, 2),
        ({"end_": "2010/DATE"}, {"start_": "2019/DATE"}, 2),
    ],
)
def test_one_post_stated_twice_is_one_edge(first, second, count):
    posts = [standard(ANNA, "leads", "Orlin", **more) for more in (first, second)]
    assert len(edges(*posts)) == count


def test_the_post_has_each_particular_in_its_fullest_form_and_a_title_is_no_entity():
    graph = graph_of(
        standard(ANNA, "leads", "Orlin", title_="CEO/OTHER", start_="May 2019/DATE"),
        standard(ANNA, "leads", "Orlin", title_="Chief Executive Officer", start_="2019/DATE"),
    )
    [claim] = graph.claims
    assert list(map(str, claim.details)) == ["title Chief Executive Officer", "start May 2019"]
    assert (claim.start, set(graph)) == ("2019-05", {"anna-roth", "orlin"})


def test_closure_follows_standard_keys_whatever_the_open_wording():
    graph = graph_of(
        *one_sentence(
            said("Orlin", "base_in", "Bergen/PLACE"),
            standard("Orlin", "headquartered_in", "Bergen/PLACE"),
        ),
        standard("Bergen/PLACE", "located_in", "Norway/PLACE"),
        *one_sentence(said("Keel", "unit_of", "Lund"), standard("Keel", "subsidiary_of", "Lund")),
        standard("Lund", "subsidiary_of", "Orlin"),
        closure=True,
    )
    inferred = [(c.subject.id, c.standard, c.object.id) for c in graph.claims if c.inferred]
    assert inferred == [("orlin", "located_in", "norway"), ("keel", "subsidiary_of", "orlin")]


@pytest.mark.parametrize(("voice", "count"), [("passive", 1), ("active", 2), (None, 2)])
def test_a_records_voice_is_believed(voice, count):
    passive = said("Borel", "forsaken_by", "Orlin", lemma=voice and "forsake", voice=voice)
    assert len(edges(said("Orlin", "forsake", "Borel"), passive)) == count


def test_an_active_record_is_not_turned_for_its_suffix():
    stood = said("Borel", "led_by", "Orlin", lemma="led_by", voice="active")
    assert len(edges(said("Orlin", "lead", "Borel"), stood)) == 2


def test_a_firm_is_not_swallowed_by_its_namesake_owner():
    same = graph_of(said("Ralph Keel/PERSON", "found", "Ralph Keel"), said("Ralph Keel", "grow"))
    assert sorted(node.type for node in same.members.values()) == ["ORG", "PERSON"]
    chained = [
        said("Mr Keel/PERSON", "found", "Keel"),
        said("Keel", "grow"),
        said("Keel/PERSON", "speak"),
        said("Ralph Keel/PERSON", "retire"),
    ]
    assert pattern(chained)[:2] == "ab"


@pytest.mark.parametrize("kind", ["PLACE", "PERSON", "ORG"])
def test_a_name_is_not_swallowed_by_a_longer_one(kind):
    graph = graph_of(said(f"Upper Austria/{kind}", "located_in", f"Austria/{kind}"))
    assert set(graph) == {"austria", "upper-austria"}


def unclear(*args, **fields):
    return replace(said(*args, **fields), clear=False)


@pytest.mark.parametrize("term", ["Merger Agreement/WORK", "Buyer", "Merger/CONCEPT"])
def test_an_unclear_end_belongs_to_its_document(term):
    records = [
        unclear("Orlin plc", "sign", term, doc="a"),
        unclear("Orlin plc", "amend", term, doc="b"),
        said("Orlin plc", "buy", "Basko", doc="a"),
    ]
    plain = graph_of(*records)
    assert (len(plain.claims), len(list(plain.records())), plain.counts()["unclear"]) == (1, 3, 2)
    whole = graph_of(*records, unclear=True)
    assert len(whole["orlin-plc"]) == 3


@pytest.mark.parametrize(
    ("rule", "subject", "target", "shown"),
    [
        ("Alpha Corp = we @ a.txt", "we/UNRESOLVED", "Gamma", True),
        ("Alpha Corp = Buyer @ a.txt", "Buyer", "Gamma", True),
        ("Alpha Corp = we @ b.txt", "we/UNRESOLVED", "Gamma", False),
        ("Alpha Corp = we @ a.txt", "we/UNRESOLVED", "it/UNRESOLVED", False),
        ("Alpha Corp = Alpha", "Alpha", "Exhibit B/WORK", False),
    ],
)
def test_an_alias_for_the_unclear_end_brings_the_claim_in(tmp_path, rule, subject, target, shown):
    (tmp_path / "a").write_text(rule)
    graph = graph_of(unclear(subject, "acquire", target), aliases=str(tmp_path / "a"))
    assert [claim.subject.label for claim in graph.claims] == ["Alpha Corp"] * shown
    assert [record.clear for record in graph.records()] == [shown]


@pytest.mark.parametrize(
    ("term", "lang", "nodes"), [("Plan of Merger", "en", 4), ("Stahl", "de", 3)]
)
def test_a_defined_term_belongs_to_its_document(term, lang, nodes):
    deals = [
        said(firm, "sign", f"{term}/CONCEPT", doc=firm, lang=lang) for firm in ("Keel", "Lund")
    ]
    assert len(graph_of(*deals)) == nodes
