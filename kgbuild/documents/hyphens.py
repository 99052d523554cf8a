"""Hyphens at the end of a line: "manu-facturer" closes up, and "state-owned" does not."""

import re
import unicodedata
from collections.abc import Container
from functools import cache, cached_property

from kgbuild.documents import words
from kgbuild.documents.language import detect

BROKEN_WORD = re.compile(r"(?<=\w)-[ \t]*(?:\r\n?|\n)\s*(?=(\w{1,40}))")
_WORD_BEFORE = re.compile(r"[\w-]*\Z")
_WORD = re.compile(r"\w+(?:-\w+)*")
# German, Spanish and Italian seldom put a hyphen before a small letter.
_HYPHENATING = ("en", "fr", "pt")


class Hyphens:
    """Goes by the document's own spelling first, and then by a dictionary."""

    def __init__(self, whole: str) -> None:
        self._whole = whole

    def mend(self, found: re.Match[str]) -> str:
        """What to put for a match of `BROKEN_WORD`."""
        before = _WORD_BEFORE.search(found.string[max(0, found.start() - 40) : found.start()])
        head, tail = before[0] if before else "", found[1]
        if tail in words.AFTER_SUSPENDED_HYPHEN and not self._is_word((head + tail).lower()):
            return "- "
        return "-" if self._is_compound(head, tail) else ""

    def _is_compound(self, head: str, tail: str) -> bool:
        if not (head[-1].isalpha() and tail[0].isalpha()) or f"{head}-{tail}".lower() in self._used:
            return True
        head = head.rpartition("-")[2]
        left, right = head.lower(), tail.lower()
        if left + right in self._used:
            return False
        if head[-1].isupper() != tail[0].isupper() or tail.istitle() or len(head) == 1:
            return True
        if left + right in self._dictionary:
            return False
        if left in words.COMPOUND_HEADS or right in words.COMPOUND_TAILS:
            return len(right) > 2 and (right in self._dictionary or right in words.COMPOUND_TAILS)
        # Many names are two short words: "Ash-ford".
        shortest = 6 if head.istitle() else 2 if right in words.ANY_FUNCTION_WORD else 4
        return len(right) >= shortest and left in self._dictionary and right in self._dictionary

    def _is_word(self, word: str) -> bool:
        return word in self._used or word in self._dictionary

    @cached_property
    def _used(self) -> frozenset[str]:
        unbroken = BROKEN_WORD.sub("_", unicodedata.normalize("NFKC", self._whole))
        return frozenset(_WORD.findall(unbroken.lower()))

    @cached_property
    def _dictionary(self) -> Container[str]:
        lang = detect(self._whole)
        return _dictionary(lang) if lang in _HYPHENATING else ()


@cache
def _dictionary(lang: str) -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language=lang).word_frequency.dictionary
