"""Reference lists, whose titles and authors would otherwise be read as claims."""

import re
from collections.abc import Iterable, Iterator

from kgbuild.documents import words
from kgbuild.documents.lines import ends_sentence

REFERENCE = "reference list"

_NUMBER = r"[#\s\d.]{0,12}"
_EDIT = r"(?:\s?\[\w+\])?[:\s]{0,3}"
# Under these headings only plain sentences are kept.
_LISTS = re.compile(_NUMBER + words.either(words.REFERENCE_HEADINGS) + _EDIT, re.IGNORECASE)
# These may as well head an analyst's own notes, so only what looks like a citation is dropped.
_NOTES = re.compile(_NUMBER + words.either(words.NOTE_HEADINGS) + _EDIT, re.IGNORECASE)
_CITATION = re.compile(
    r"""
    \bdoi: | \bISBN\b | \bISSN\b | \barXiv\b | \b[Ii]bid\b
    | \b(?:Retrieved|Accessed|Archived\ from|In\ Proceedings)\b
    | \A\W{0,3}(?:\d{1,3}\W{1,3})?[A-Z][\w'’-]{1,30},\ [A-Z]\.
    | \A\s{0,3}(?:\^|↑)
    """,
    re.VERBOSE,
)
# An address, a page or a year, which a plain sentence may hold too.
_POINTER = re.compile(
    r"""
    https?:// | \bwww\. | \bpp?\.\ ?\d | \bUniversity\ Press\b | \d\(\d+\)[:,]
    | \((?:19|20)\d\d[a-z]?\)[.:,] | (?<!\b\d)(?<!\b\d\d)[,.]\s(?:19|20)\d\d[a-z]?\.(?:\s|\Z)
    """,
    re.VERBOSE,
)
# Where the authors of a citation end, and its title begins.
_END_OF_AUTHORS = re.compile(r"(?<=[a-z]{3})\.\s|[\"“]")


def outside_references(blocks: Iterable[tuple[str, str]]) -> Iterator[bool]:
    """For each block, given as its text and kind, whether to keep it."""
    section = None
    for text, kind in blocks:
        title = len(text) < 50 and kind in ("heading", "paragraph")
        if title and _LISTS.fullmatch(text):
            section = _LISTS
            yield False
        elif kind == "heading":
            section = _NOTES if _NOTES.fullmatch(text) else None
            yield True
        elif section is None or kind in ("cell", "field"):
            yield True
        elif _is_running_prose(text):
            # The next heading may have gone unrecognised.
            section = section if kind == "item" or is_citation(text) else None
            yield True
        elif section is _NOTES:
            yield not is_citation(text)
        else:
            yield _is_sentence(text) and not is_citation(text)


def is_citation(text: str) -> bool:
    """Whether it only names a source. One that says something before its pointer is a sentence."""
    if _CITATION.search(text):
        return True
    pointer = _POINTER.search(text)
    if not pointer:
        return False
    opening = _END_OF_AUTHORS.split(text[: pointer.start()], maxsplit=1)[0].split()
    said = (w for w in opening if w.isalpha() and w.islower() and len(w) > 2)
    return all(word in words.ANY_FUNCTION_WORD for word in said)


def _is_running_prose(text: str) -> bool:
    found = text.split()
    small = sum(word in words.ANY_FUNCTION_WORD for word in found)
    return len(found) >= 20 and small >= len(found) * 0.3 and ends_sentence(text)


def _is_sentence(text: str) -> bool:
    return ends_sentence(text) and len(text.split()) > 2
