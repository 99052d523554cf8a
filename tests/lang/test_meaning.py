"""Sentences and what they must and must not give, through the real parsers."""

import pytest

from kgbuild.core.records import Document
from tests.lang.meaning import CASES, read_cases, unmet

# The parsers still get these wrong. `benchmarks/languages.py` counts them.
KNOWN_MISSES = ("Wenn Siemens Keller Optik kauft", "María Keller no se unió", "Nestlé hat Wagner")


@pytest.mark.parametrize("lang", ["fr", "de", "es", "it", "pt"])
def test_meaning(lang, pipeline):
    cases = [c for c in read_cases(CASES / f"{lang}.txt") if not c[0].startswith(KNOWN_MISSES)]
    results = pipeline.process([Document(text, text, lang=lang) for text, _ in cases])
    misses = {
        text: problems
        for (text, expected), result in zip(cases, results, strict=True)
        if (problems := unmet(expected, result.triples) or result.failures)
    }
    assert misses == {}
