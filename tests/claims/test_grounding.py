"""A sentence, what a careless model makes of it, and what kgbuild makes of that."""

import pytest

from kgbuild.extractors.bare_claims import bare_claim


@pytest.fixture
def checked(process, monkeypatch):
    def run(text, row, lang="en"):
        claims = [bare_claim([cell.strip() for cell in row.split("|")], 0.9)]
        monkeypatch.setattr(
            "kgbuild.extractors.llm.LlmExtractor.extract", lambda _, units: [claims for _ in units]
        )
        return process(text, lang=lang, mode="direct", extractor="llm", unit="passage")

    return run


DENIAL = "Siemens denied that it bought Keller Optics."
CHOICE = "The cat or the dog is in the kitchen."
CHAIR = "Siemens did not hire Anna Roth, the chair of Halden Foods."
MIXED = "Siemens bought Orlin but did not buy Borel."


@pytest.mark.parametrize(
    ("text", "row", "stance"),
    [
        (DENIAL, "Siemens | bought | Keller Optics", "not reported"),
        (DENIAL, "Siemens | acquired | Keller Optics", "not reported"),
        (DENIAL, "Siemens | denied | that it bought Keller Optics", "asserted"),
        (DENIAL, "Siemens | denied | Siemens bought Keller Optics", "asserted"),
        ("Siemens denied the takeover of Borel.", "Siemens | bought | Borel", "not reported"),
        (CHOICE, "dog | is in | kitchen", "alternative"),
        (CHOICE, "The cat or the dog | is in | the kitchen", "asserted"),
        ("Bosch opened a plant in Paris or Rome.", "Bosch | opened | plant in Rome", "alternative"),
        (CHAIR, "Siemens | hired | Anna Roth", "not asserted"),
        (CHAIR, "Anna Roth | is chair of | Halden Foods", "asserted"),
        (MIXED, "Siemens | bought | Orlin", "asserted"),
        (MIXED, "Siemens | bought | Borel", "not asserted"),
        ("No firm bought Borel.", "firm | bought | Borel", "not asserted"),
        ("Neither Siemens nor Bosch bought Borel.", "Bosch | bought | Borel", "not asserted"),
        ("Siemens failed to buy Borel.", "Borel | belongs to | Siemens", "not asserted"),
        ("Siemens plans to buy Borel.", "Siemens | plans to buy | Borel", "possible"),
        ("If Bosch agrees, Anna Roth will resign.", "Anna Roth | resigns |", "conditional"),
        ("The firm that Siemens bought did not grow.", "Siemens | bought | firm", "asserted"),
        ("Borel makes lenses. Siemens may bid.", "Siemens | owns | Borel", "possible"),
    ],
)
def test_the_stance_is_the_source_s(checked, text, row, stance):
    [triple] = checked(text, row).triples
    assert "not " * triple.negated + triple.modality == stance


@pytest.mark.parametrize(
    ("lang", "text", "row"),
    [
        ("fr", "Siemens n'a pas acheté Borel.", "Siemens | a acheté | Borel"),
        ("fr", "Siemens n'a pas acheté Borel.", "Siemens | bought | Borel"),
    ],
)
def test_so_it_is_in_other_languages(checked, lang, text, row):
    assert [triple.negated for triple in checked(text, row, lang).triples] == [True]


@pytest.mark.parametrize(
    ("text", "row", "reason"),
    [
        (DENIAL, "Siemens | bought | Nokia", '"Nokia" is not'),
        (DENIAL, "Siemens | bought | Keller Optics | in 2019", '"2019" is not'),
        (DENIAL, "Siemens | sold Nokia to | Keller Optics", '"Nokia" is not'),
        (DENIAL, "Siemens | bought | Kell", '"Kell" is not'),
        ("Anna Roth and Peter Vogel live in Bern.", "Anna Vogel | lives in | Bern", "Anna Vogel"),
        ("Bosch paid $4.5 million.", "Bosch | paid | $45 million", "45 million"),
        ("Bosch makes drills. Siemens bought Borel.", "Bosch | bought | Borel", 'of "Siemens"'),
        (MIXED, "Siemens | did not buy | Orlin", "negation"),
        ("Anna Roth is the former chair of Bosch.", "Anna Roth | is chair of | Bosch", "former"),
        ("Bosch said the plant did not close.", "Bosch | said | the plant did close", "not"),
    ],
)
def test_what_the_source_lacks_is_rejected(checked, text, row, reason):
    result = checked(text, row)
    assert not result.triples
    assert reason in result.rejects[0].reason
    assert result.counts["rejected"] == 1


def test_arguments_get_the_labels_that_the_rules_would_give(checked):
    text = "Ilse Varnholt retired in May. She sold her small firm to Orlin for $4 million."
    [triple] = checked(text, "She | sold | her small firm | to ORLIN | for $4 million").triples
    assert (triple.subject, triple.subject_type) == ("Ilse Varnholt", "PERSON")
    assert (triple.relation, triple.object) == ("sell", "small firm")
    assert [(q.role, q.label) for q in triple.qualifiers] == [
        ("to", "Orlin"),
        ("for", "$4 million"),
    ]
    assert triple.source.text.startswith("She sold")
    assert triple.source.before == "Ilse Varnholt retired in May."


def test_a_lost_restriction_or_negation_is_put_back(checked):
    text = "Workers who missed the training did not get a bonus."
    [triple] = checked(text, "Workers | got | a bonus").triples
    assert (triple.subject, triple.predicate) == ("workers who missed the training", "did not get")


def test_an_open_reference_is_no_node(checked):
    [triple] = checked("It was sold to Orlin.", "It | was sold to | Orlin").triples
    assert triple.subject_type == "UNRESOLVED"


def test_confidence_falls_as_a_claim_strays(checked):
    said, guessed = (checked(MIXED, f"Siemens | {verb} | Orlin") for verb in ("bought", "loves"))
    assert said.triples[0].confidence > guessed.triples[0].confidence


@pytest.mark.parametrize(
    ("lang", "text", "row", "kept"),
    [
        ("en", "Siemens bought Borel.", "Borel | bought | Siemens", False),
        ("en", "Siemens bought Borel.", "Siemens | was bought by | Borel", False),
        ("en", "Siemens bought Borel.", "Borel | was bought by | Siemens", True),
        ("en", "Borel was bought by Siemens.", "Borel | bought | Siemens", False),
        ("en", "Borel was bought by Siemens.", "Siemens | was bought by | Borel", False),
        ("en", "Borel was bought by Siemens.", "Siemens | bought | Borel", True),
        ("en", "Borel was bought by Siemens.", "Borel | bought by | Siemens", True),
        ("en", "Siemens sued Bosch and Nokia.", "Nokia | sued | Siemens", False),
        ("en", "Anna Roth works for Siemens.", "Siemens | works for | Anna Roth", False),
        ("en", "Anna Roth married Peter Vogel.", "Peter Vogel | married | Anna Roth", True),
        ("fr", "Siemens a acheté Borel.", "Borel | a acheté | Siemens", False),
        ("fr", "Siemens a acheté Borel.", "Borel | a été acheté par | Siemens", True),
    ],
)
def test_a_triple_with_its_ends_swapped_is_rejected(checked, lang, text, row, kept):
    result = checked(text, row, lang)
    assert len(result.triples) == kept
    assert ["other way round" in reject.reason for reject in result.rejects] == [True] * (not kept)
