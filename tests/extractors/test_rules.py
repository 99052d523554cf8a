"""Sentences and their triples. The labels are model-labelled."""

import pytest

FACTS = {
    "Bosch was acquired by Siemens.": {("Bosch", "acquired_by", "Siemens")},
    "Siemens took part in the tender and took over Bosch.": {
        ("Siemens", "take_part_in", "tender"),
        ("Siemens", "take_over", "Bosch"),
    },
    "The plant closed.": {("plant", "close", None)},
    "Bergen is famous for its fish market.": {("Bergen", "famous_for", "fish market")},
    "Anna Roth is the treasurer of Siemens.": {("Anna Roth", "treasurer_of", "Siemens")},
    "Anna Roth is a former director of Siemens.": {("Anna Roth", "former_director_of", "Siemens")},
    "Anna Roth is Siemens's chief executive.": {("Anna Roth", "chief_executive_of", "Siemens")},
    "Bosch is part of Siemens.": {("Bosch", "part_of", "Siemens")},
    "Siemens is based in Munich.": {("Siemens", "located_in", "Munich")},
    "Oslo-based Siemens makes pumps.": {
        ("Siemens", "located_in", "Oslo"),
        ("Siemens", "make", "pumps"),
    },
    "Bosch, with headquarters in Bern, makes pumps.": {
        ("Bosch", "located_in", "Bern"),
        ("Bosch", "make", "pumps"),
    },
    "Bosch is a Berlin-based firm.": {
        ("Bosch", "located_in", "Berlin"),
        ("Bosch", "is_a", "Berlin-based firm"),
    },
    "Bosch is not a Berlin-based firm.": set(),
    "Anna Roth (born 9 June 1958) is a chemist.": {
        ("Anna Roth", "born", "9 June 1958"),
        ("Anna Roth", "is_a", "chemist"),
    },
    "All banks but Barclays paid the fine.": {("all banks but Barclays", "pay", "fine")},
    "Bosch ships to every country but Chile.": {("Bosch", "ship_to", "every country but Chile")},
    "Bosch hired Anna Roth and possibly Peter Vogel.": {("Bosch", "hire", "Anna Roth")},
    "Bosch, and allegedly Siemens, paid the mayor.": {("Bosch", "pay", "mayor")},
    "Anna Roth was not only a judge but also a poet.": {
        ("Anna Roth", "is_a", "judge"),
        ("Anna Roth", "is_a", "poet"),
    },
    "Anna Roth was mistaken for a nurse.": {("Anna Roth", "mistaken_for", "nurse")},
    "Bosch makes drills, and so does Makita.": {("Bosch", "make", "drills")},
    "The mine, which Bosch hopes to sell, is in Chile.": {("mine", "located_in", "Chile")},
    "Bosch bought Siemens, a move that surprised nobody.": {("Bosch", "buy", "Siemens")},
    "Bosch sold pumps in neither 2019 nor 2020.": set(),
    "Bosch is 40% owned by Siemens.": {("Bosch", "owned_by", "Siemens")},
    "Among Bosch's rivals is Siemens.": {("Siemens", "be_among", "Bosch's rivals")},
    "Peru exports two metals: zinc and tin.": {
        ("Peru", "export", metal) for metal in ("two metals", "zinc", "tin")
    },
    "Bosch's CEO, Mira Holt, and its CFO, Tom Hale, resigned on Monday.": {
        ("Mira Holt", "ceo_of", "Bosch"),
        ("Tom Hale", "cfo_of", "Bosch"),
        ("Mira Holt", "resign_on", "Monday"),
        ("Tom Hale", "resign_on", "Monday"),
    },
    "There is a plant in Cork.": {("plant", "located_in", "Cork")},
    "Anna Roth was born in Dayton, Ohio.": {
        ("Anna Roth", "born_in", "Dayton"),
        ("Dayton", "located_in", "Ohio"),
    },
    "Hallstatt is a village in Austria.": {
        ("Hallstatt", "is_a", "village"),
        ("Hallstatt", "located_in", "Austria"),
    },
    "Siemens bought a firm that makes valves.": {
        ("Siemens", "buy", "firm"),
        ("firm", "make", "valves"),
    },
    "Drivers without a licence pay a fine.": {("drivers without a licence", "pay", "fine")},
    "Bosch invented the drill, the saw, the pump and the valve.": {
        ("Bosch", "invent", thing) for thing in ("drill", "saw", "pump", "valve")
    },
    "Siemens employees and alumni won the prize.": {
        ("Siemens employees", "win", "prize"),
        ("Siemens alumni", "win", "prize"),
    },
    "The river's delta feeds a lagoon.": {("river's delta", "feed", "lagoon")},
    "The options include:": set(),
    "Obama met the president of France.": {("Obama", "meet", "president of France")},
    "Anna Roth stepped down as chair.": {("Anna Roth", "step_down_as", "chair")},
    "The minister stepped down.": {("minister", "step_down", None)},
    "The vote took place.": {("vote", "take_place", None)},
    "Anna Roth said she had sold her firm.": {("Anna Roth", "say", "she had sold her firm")},
    "Bosch owns a firm called Basko.": {("Bosch", "own", "Basko"), ("Basko", "is_a", "firm")},
    '"Advertising" means all advertising.': set(),
    "Photo: Workers leave the mill in Cork.": set(),
    "Home | Bosch buys Osram | Hale quits Siemens | Contact us": set(),
    "Beginning in May, Bosch sold pumps.": {("Bosch", "sell", "pumps")},
}


@pytest.mark.parametrize("text", FACTS)
def test_facts(facts, text):
    assert facts(text) == FACTS[text]


def test_every_field_of_the_record(triples):
    text = "Anna Roth left Orlin Group in May. She sold her small firm to Orlin in 2019."
    triple = triples(text)[-1]
    assert (triple.subject, triple.subject_type, triple.subject_text) == (
        "Anna Roth",
        "PERSON",
        "She",
    )
    assert (triple.predicate, triple.relation) == ("sold", "sell")
    assert (triple.object, triple.object_type, triple.object_text) == (
        "small firm",
        "CONCEPT",
        "her small firm",
    )
    assert [(q.role, q.label, q.type, q.text) for q in triple.qualifiers] == [
        ("to", "Orlin Group", "ORG", "Orlin"),
        ("in", "2019", "DATE", "2019"),
    ]
    assert triple.proposition == "Anna Roth sold her small firm to Orlin Group in 2019."
    source = triple.source
    assert source.text == text[source.start : source.end] == text[35:]
    assert source.before == "Anna Roth left Orlin Group in May."


@pytest.mark.parametrize(
    ("text", "target", "qualifier"),
    [
        ("Siemens bought a 40% stake in Bosch.", "40% stake", ("in", "Bosch")),
        ("Siemens owns 40% of Bosch.", "40%", ("of", "Bosch")),
        ("Siemens named the hall in honour of Anna Roth.", "hall", ("in honour of", "Anna Roth")),
    ],
)
def test_a_name_inside_an_object_becomes_a_qualifier(triples, text, target, qualifier):
    [triple] = triples(text)
    assert (triple.object, [(q.role, q.label) for q in triple.qualifiers]) == (target, [qualifier])


def test_a_restriction_stays_in_the_label(triples):
    [triple] = triples("Siemens built the largest port in Togo.")
    assert triple.object == "largest port in Togo"


def test_confidence_prefers_the_plain_clause(triples):
    [plain] = triples("Siemens bought Bosch.")
    tangled = triples("After months of talks, which few had expected to last, the deal collapsed.")
    assert 1 > plain.confidence > max(t.confidence for t in tangled) > 0


@pytest.mark.parametrize(
    ("lang", "text", "place"),
    [
        ("en", "Siemens has its headquarters in Munich.", "Munich"),
        ("fr", "Michelin a son siège à Paris.", "Paris"),
        ("de", "Siemens hat seinen Sitz in München.", "München"),
        ("es", "Repsol tiene su sede en Madrid.", "Madrid"),
        ("it", "Pirelli ha sede a Milano.", "Milano"),
        ("pt", "A Galp tem sede em Lisboa.", "Lisboa"),
    ],
)
def test_a_seat_is_a_location(triples, lang, text, place):
    assert [(t.relation, t.object) for t in triples(text, lang)] == [("located_in", place)]


def test_french_negation_keeps_its_object(triples):
    [triple] = triples("Airbus ne fabrique plus d'hélicoptères.", "fr")
    assert (triple.object, triple.negated) == ("hélicoptères", True)


def test_a_denied_infinitive_is_kept(triples):
    [triple] = triples("Total a démenti avoir corrompu le ministre.", "fr")
    assert (triple.relation, triple.modality, triple.negated) == ("corrompre", "reported", True)


@pytest.mark.parametrize(
    ("lang", "text", "lemma", "voice"),
    [
        ("en", "Bosch was taken over by Siemens.", "take_over", "passive"),
        ("en", "Siemens took over Bosch.", "take_over", "active"),
        ("en", "Anna Roth worked for Bosch.", "work_for", "active"),
        ("en", "Bosch was sold to Siemens.", "sold_to", "active"),
        ("en", "Anna Roth is the treasurer of Siemens.", None, None),
        ("de", "Das Werk wurde von Bosch gebaut.", "bauen", "passive"),
    ],
)
def test_the_lemma_is_the_relation_of_the_active_form(triples, lang, text, lemma, voice):
    [triple] = triples(text, lang)
    assert (triple.lemma, triple.voice) == (lemma, voice)


@pytest.mark.parametrize(
    ("text", "predicate", "relation"),
    [
        ("She’s a teacher.", "is", "is_a"),
        ("They've sold the mill.", "have sold", "sell"),
        ("It's bought the mill.", "has bought", "buy"),
        ("Anna Roth did not found Orlin Group.", "did not found", "found"),
        ("Anna Roth has not found the deed.", "has not found", "find"),
    ],
)
def test_a_verb_is_known_by_its_full_form(triples, text, predicate, relation):
    assert [(t.predicate, t.relation) for t in triples(text)] == [(predicate, relation)]


def test_run_on_text_keeps_the_clause_at_its_end(facts):
    text = "filler word " * 300 + "Edda Korr founded Brightwell."
    assert ("Edda Korr", "found", "Brightwell") in facts(text)


def test_a_noun_that_owns_is_spelt_out(facts):
    text = "Siemens AG makes pumps. A storm damaged the company's plant."
    assert ("storm", "damage", "Siemens AG's plant") in facts(text)
