"""Finds a triple that runs against its sentence, which NLI models mostly fail to see.

From "Orlin sold the plant", they accept "the plant sold Orlin": all the words are there. English
gives a verb's roles by word order, so that much can be checked with no model.
"""

import re

from kgbuild.core.records import Triple
from kgbuild.scoring.verify.hypotheses import evidence, language
from kgbuild.syntax.lexicon import lexicon

COPULAS = frozenset({"is", "are", "was", "were", "be"})
_MINOR_WORD = 3  # letters; such a word in lower case is as likely to be anywhere


def runs_backwards(triple: Triple) -> bool:
    """Whether the sentence has this very predicate, but the object before it, the subject after."""
    source = evidence(triple)
    if language(source) != "en" or not triple.object or _is_symmetric(triple):
        return False
    wording = r"\s+".join(map(re.escape, triple.predicate.split()))
    before, *rest = re.split(rf"(?i)(?<!\w){wording}(?!\w)", source.text)
    if len(rest) != 1 or _is_inverted(before, rest[0]):
        return False
    subject, target = _keywords(triple.subject), _keywords(triple.object)
    left, right = _keywords(before), _keywords(rest[0])
    return _only_in(target - subject, left, right) and _only_in(subject - target, right, left)


def _is_symmetric(triple: Triple) -> bool:
    """ "Ilse married Jan" holds both ways."""
    words = re.split(r"[\W_]+", triple.relation.lower())
    mutual = not lexicon("en").collective_of_subject.single.isdisjoint(words)
    return mutual or triple.predicate.lower() in COPULAS


def _is_inverted(before: str, after: str) -> bool:
    """The subject rightly comes last in "'No,' said Ilse" and "a firm founded in May by Ilse"."""
    quoted = before.rstrip().endswith((",", '"', "”", "'", "’"))
    return quoted or bool(re.search(r"\bby\b", after))


def _keywords(text: str) -> set[str]:
    words = re.findall(r"\w+", text)
    return {w.lower() for w in words if len(w) > _MINOR_WORD or not w.islower()} - {"the", "a"}


def _only_in(words: set[str], here: set[str], there: set[str]) -> bool:
    return bool(words & here) and not words & there
