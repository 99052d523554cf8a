"""Sentences and what they must and must not give, through the real parsers."""

import pytest

from kgbuild.core.records import Document
from tests.lang.meaning import CASES, read_cases, unmet

BY_LANGUAGE = {path.stem: read_cases(path) for path in sorted(CASES.glob("*.txt"))}
# The language, the start of the text, and the one expectation that it does not meet yet.
KNOWN_MISSES = [
    ("de", "Hat Siemens Keller Optik", "? Siemens; kauf; Keller"),
    ("de", "Wenn Siemens Keller Optik kauft", "~ Siemens; kauf; Keller Optik"),
    ("de", "Die Regierung lehnte es ab", "? Regierung; verkauf; Bank"),
    ("de", "Nestlé hat Wagner", "+ Wagner; herstell; Pizza"),
    ("de", "Dem Vorstand gelang es nicht", "? .*; (zu )?verkauf; Bank"),
    ("de", "Orlin steht im Verdacht", "? Orlin; (ge)?wasch; Geld"),
    ("es", "María Keller no se unió", "+ María Keller; fund; Keller Óptica"),
    ("es", "¿Compró Siemens Gamesa?", "? Siemens; compr; Gamesa"),
    ("es", "¿Controla Planeta", "? Planeta; control; editorial"),
    ("fr", "Est-ce que Bolloré", "? Bolloré; contrôl; Havas"),
]


def to_meet(text, expected):
    missed = [expectation for _, start, expectation in KNOWN_MISSES if text.startswith(start)]
    return [expectation for expectation in expected if expectation not in missed]


def by_default(result):
    return [triple for place, triple in enumerate(result.triples) if place not in result.doubtful]


@pytest.mark.parametrize("standard", [False, True], ids=["rules", "with standard relations"])
@pytest.mark.parametrize("lang", BY_LANGUAGE)
def test_meaning(lang, standard, pipeline_for):
    cases = BY_LANGUAGE[lang]
    results = pipeline_for(standard=standard).process(
        [Document(text, text, lang=lang) for text, _ in cases]
    )
    misses = {
        text: problems
        for (text, expected), result in zip(cases, results, strict=True)
        if (problems := unmet(to_meet(text, expected), by_default(result)) or result.failures)
    }
    assert misses == {}


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="the parse is wrong")
@pytest.mark.parametrize(("lang", "start", "expectation"), KNOWN_MISSES)
def test_known_miss(lang, start, expectation, triples):
    [text] = [text for text, _ in BY_LANGUAGE[lang] if text.startswith(start)]
    assert unmet([expectation], triples(text, lang)) == []


def test_no_case_can_pass_on_empty_output():
    cases = [case for cases in BY_LANGUAGE.values() for case in cases]
    assert [text for text, expected in cases if not unmet(expected, [])] == []
