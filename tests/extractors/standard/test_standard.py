"""Sentences and their standard triples, through the real parser and the shipped model."""

from pathlib import Path

import pytest

from kgbuild.core.records import Document


@pytest.fixture(scope="module")
def standard(triples):
    def find(text, lang="en", **settings):
        found = triples(text, lang, standard=True, **settings)
        return {
            (t.subject, t.relation, t.object): t
            for t in found
            if t.standard and t.confidence >= 0.5
        }

    return find


def particulars(triple):
    return {(q.role, q.label if q.value is None else q.value) for q in triple.qualifiers}


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Greta Lunde founded Halvik Marine.", "Halvik Marine|founded_by|Greta Lunde"),
        ("Halvik Marine CEO Greta Lunde did not comment.", "Greta Lunde|leads|Halvik Marine"),
        ("Ivo Brandt, treasurer of Tarnow Mills, may resign.", "Ivo Brandt|works_for|Tarnow Mills"),
        (
            "Tarnow Corp. completed its acquisition of Selwyn Optics.",
            "Tarnow Corp.|acquired|Selwyn Optics",
        ),
        ("Ivo Brandt (4 May 1931 – 2 June 1999) was a painter.", "Ivo Brandt|died_on|2 June 1999"),
        (
            "Corvane Inc. (formerly Selwyn Optics Inc.) makes lenses.",
            "Corvane Inc.|formerly_named|Selwyn Optics Inc.",
        ),
        (
            "Corvane Inc., a Delaware corporation, shall pay the fee.",
            "Corvane Inc.|incorporated_in|Delaware",
        ),
        (
            "Its rivals grew. Corvane competes with Tarnow and Halvik.",
            "Corvane|competes_with|Halvik",
        ),
        (
            "Greta Lunde is an engineer. She studied at Yale University.",
            "Greta Lunde|educated_at|Yale University",
        ),
        (
            "Corvane Inc. announced that it has acquired Selwyn Optics.",
            "Corvane Inc.|acquired|Selwyn Optics",
        ),
    ],
)
def test_a_construction_gives_its_fact(standard, text, fact):
    assert standard(text)[tuple(fact.split("|"))].fact


@pytest.mark.parametrize(
    ("lang", "text", "fact"),
    [
        ("de", "Greta Lunde ist Chefin von Siemens.", "Greta Lunde|leads|Siemens"),
        ("fr", "Renault a racheté Corvane en 2019.", "Renault|acquired|Corvane"),
        ("es", "Marta Soler es abogada. Nació en Sevilla.", "Marta Soler|born_in|Sevilla"),
        ("it", "La Corvane è stata fondata da Marco Neri.", "Corvane|founded_by|Marco Neri"),
        (
            "pt",
            "Rui Matos estudou na Universidade do Porto.",
            "Rui Matos|educated_at|Universidade do Porto",
        ),
    ],
)
def test_so_it_does_in_other_languages(standard, lang, text, fact):
    assert standard(text, lang)[tuple(fact.split("|"))].fact


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("Corvane Inc. has agreed to acquire Selwyn Optics.", "acquired"),
        ("Corvane Inc. did not acquire Selwyn Optics.", "acquired"),
        ("Analysts said that Corvane Inc. acquired Selwyn Optics.", "acquired"),
        ("Corvane Inc. announced that it will acquire Selwyn Optics.", "acquired"),
        ("If Corvane Inc. acquires Selwyn Optics, prices will rise.", "acquired"),
        (
            "Regulators blocked the proposed merger of Corvane Inc. and Selwyn Optics.",
            "merged_with",
        ),
        ("Ivo Brandt is alleged to have paid Greta Lunde $40,000.", "paid"),
        ("Greta Lunde will become chief executive of Halvik Marine.", "leads"),
    ],
)
def test_a_hedged_relation_is_kept_and_is_no_fact(standard, text, relation):
    found = [triple for triple in standard(text).values() if triple.relation == relation]
    assert found and not any(triple.fact for triple in found)


@pytest.mark.parametrize("verb", ["warned", "downgraded", "mentioned", "inspected"])
def test_a_verb_outside_the_vocabulary_gives_no_standard_triple(standard, verb):
    assert standard(f"Corvane Group {verb} Halvik Marine.") == {}


def test_a_post_has_its_title_and_dates(standard):
    text = "Greta Lunde served as President of Halvik Marine from 2004 to May 2011."
    post = standard(text)["Greta Lunde", "leads", "Halvik Marine"]
    assert particulars(post) == {("title", "President"), ("start", "2004"), ("end", "2011-05")}
    assert post.ended and post.fact


def test_a_deal_has_its_seller_and_price(standard):
    text = "In 2019, Corvane Inc. bought Selwyn Optics from Tarnow Corp. for $40 million."
    deal = standard(text)["Corvane Inc.", "acquired", "Selwyn Optics"]
    assert particulars(deal) == {("date", "2019"), ("from", "Tarnow Corp."), ("amount", 40_000_000)}


def test_an_open_reference_is_written_but_not_clear(standard):
    [triple] = standard("He leads Halvik Marine.").values()
    assert (triple.subject_text, triple.relation, triple.clear) == ("He", "leads", False)


def test_a_triple_that_is_both_open_and_standard_is_written_once(triples):
    found = triples("Greta Lunde was born in Bergen.", standard=True)
    assert [(t.relation, t.standard, t.predicate) for t in found] == [
        ("born_in", True, "was born in")
    ]


@pytest.mark.parametrize("mode", ["direct", "prop", "comb", "union"])
def test_every_mode_gives_standard_triples_with_their_sentence(standard, mode):
    text = "Prices rose. Greta Lunde, who lives in Bergen, founded Halvik Marine."
    found = standard(text, mode=mode)
    assert {relation for _, relation, _ in found} == {"lives_in", "founded_by"}
    assert {triple.source.text for triple in found.values()} == {text.removeprefix("Prices rose. ")}


def test_the_models_names_serve_the_open_triples(triples):
    found = triples("Conservative MP Daniel Frost demanded an inquiry.", standard=True)
    [demand] = [triple for triple in found if triple.relation == "demand"]
    assert (demand.subject, demand.subject_type) == ("Daniel Frost", "PERSON")


@pytest.mark.parametrize(
    ("lang", "text", "ends", "fact"),
    [
        ("es", "Si Orlin compra Basko, los precios subirán.", ("Orlin", "Basko"), False),
        ("de", "1998 übernahm Orlin Basko.", ("Orlin", "Basko"), True),
        ("pt", "Rui Kvale fundou a Halvik.", ("Rui Kvale", "Halvik"), True),
    ],
)
def test_a_name_takes_all_of_its_words_and_no_others(triples, lang, text, ends, fact):
    found = [triple for triple in triples(text, lang, standard=True) if not triple.standard]
    assert {triple.fact for triple in found if (triple.subject, triple.object) == ends} == {fact}


@pytest.mark.parametrize(
    ("lang", "text", "fact"),
    [
        ("de", "Siemens-Chef Ivo Brandt eröffnete das Werk.", "Ivo Brandt|leads|Siemens"),
        (
            "es",
            "Marta Soler (Lugo, 3 de abril de 1932-Sevilla, 21 de mayo de 1976) fue abogada.",
            "Marta Soler|died_in|Sevilla",
        ),
        ("it", "La Neri S.p.A. ha sede a Roma.", "Neri S.p.A.|headquartered_in|Roma"),
        (
            "en",
            "B. Andrew (“Andy”) Rosen has served as Chief Executive Officer of Tarnow Industries.",
            "B. Andrew Rosen|leads|Tarnow Industries",
        ),
    ],
)
def test_a_names_edges_need_not_be_the_parsers(standard, lang, text, fact):
    assert standard(text, lang)[tuple(fact.split("|"))].fact


def test_a_name_keeps_its_legal_form(standard):
    text = "In March, Orlin completed its acquisition of Basko AS for $40 million."
    assert ("Orlin", "acquired", "Basko AS") in standard(text)


def test_points_with_no_full_stop_do_not_share_their_parties(standard):
    text = "Checked today:\n- Greta Lunde lives in Bergen\n- Ivo Brandt works for Tarnow Mills\n"
    assert set(standard(text)) == {
        ("Greta Lunde", "lives_in", "Bergen"),
        ("Ivo Brandt", "works_for", "Tarnow Mills"),
    }


def test_a_compound_that_holds_a_name_describes_the_name_after_it(triples):
    found = triples("Die Orlin-Tochter Basko verkauft Pumpen.", "de", standard=True)
    assert {(t.subject, t.relation, t.object) for t in found if not t.standard} == {
        ("Basko", "verkaufen", "Pumpen"),
        ("Basko", "is_a", "Orlin-Tochter"),
    }


def test_a_bare_surname_is_the_person_who_bears_it(triples):
    found = triples("Greta Lunde opened the yard. Lunde also built a pier.", standard=True)
    assert {(triple.subject, triple.subject_type) for triple in found} == {
        ("Greta Lunde", "PERSON")
    }


def test_a_result_does_not_depend_on_its_batch(pipeline_for):
    pipeline = pipeline_for(standard=True)
    first = Document("a", "Greta Lunde has led Halvik Marine since 2004.", lang="en")
    second = Document("b", "Tarnow Corp., a unit of Corvane Inc., sued Selwyn Optics.", lang="en")
    assert pipeline.process([first])[0].triples == pipeline.process([second, first])[1].triples


TEXT = "Greta Lunde founded Halvik Marine in 1998 and sold a boat."


@pytest.mark.parametrize(
    ("flags", "relations"),
    [
        ([], {"found", "sell", "founded_by", "founded_in"}),
        (["--no-standard"], {"found", "sell"}),
        (["--standard-only"], {"founded_by", "founded_in"}),
        (["--schema", "general"], {"founded_by", "founded_in"}),
        (["--schema", "general", "--relations", "founded_in"], {"founded_in"}),
    ],
)
def test_flags_choose_the_kinds_of_triple(cli, flags, relations):
    assert {r["relation"] for r in cli("extract", "-", *flags, stdin=TEXT).records} == relations


def test_propositions_on_standard_input_give_standard_triples(cli):
    records = cli("extract", "-", stdin=cli("atomize", "-", stdin=TEXT).stdout).records
    assert {r["relation"] for r in records if r["standard"]} == {"founded_by", "founded_in"}


def test_without_its_encoder_a_run_goes_on_and_says_what_is_missing(cli, monkeypatch):
    assert cli("extract", "-", stdin=TEXT).status == 0  # the parser is at hand
    monkeypatch.setenv("HF_HUB_CACHE", str(Path("empty").resolve()))
    result = cli("extract", "-", "--offline", stdin=TEXT)
    assert result.status == 0 and {r["relation"] for r in result.records} == {"found", "sell"}
    assert "standard relations are missing" in result.err and "models pull relations" in result.err
    assert cli("extract", "-", "--offline", "--schema", "general", stdin=TEXT).status == 1
