"""Tells line wraps from real breaks in plain text, by each line's first and last words."""

import re
from typing import NamedTuple

from kgbuild.documents import words
from kgbuild.documents.cleaning import BULLET, NUMBERING

RULE = re.compile(r"[-=_*~+|: ─═]{3,}")
# No program wraps its lines this late.
NEVER_WRAPPED = 200

_MARKER = re.compile(f"{BULLET}|{NUMBERING}")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]]*(?: ?\[[\w ,–-]{1,20}\])*\Z")
# "Dr." or "U.S." may not end the sentence, so the parser is left to decide.
_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,3}|[a-z]|vs)\.\Z")
_UNFINISHED = tuple(",;-–—(/&\xad")
_HEADING_WORDS = 12


class Line(NamedTuple):
    """A line of plain text, without its margin. `gap` counts the blank lines above it."""

    start: int
    text: str
    indent: int
    quoted: int = 0
    gap: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-80:]))


def ends_abbreviated(text: str) -> bool:
    return bool(_ABBREVIATION.search(text[-10:]))


def is_unfinished(text: str) -> bool:
    """Whether the line stops where nothing can end: after a comma, "in" or "the"."""
    last = text[-30:].split()[-1]
    return last.endswith(_UNFINISHED) or last in words.ANY_FUNCTION_WORD


def starts_small(text: str) -> bool:
    """Whether the first word goes on from another line, which "eBay" and an address need not."""
    if not (text.removeprefix("[")[:1].islower() or text.startswith(('("', "(“"))):
        return False
    first = text[:60].split()[0]
    alone = first == text and ("@" in first or first.startswith(("www.", "http")))
    return not first[0].isalpha() or not (alone or any(map(str.isupper, first[:4])))


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def could_stand_alone(text: str) -> bool:
    """A line of a list that has neither bullets nor full stops."""
    return not (starts_small(text) or ends_sentence(text) or is_unfinished(text))


def is_typed_break(last: str, line: str, width: int, first: bool) -> bool:
    """Whether `last`, perhaps its block's `first` line, ended with room to spare in `width`."""
    reach = len(last) + 1 + len(line[:40].split()[0])
    early = reach <= width * 0.7 or len(last) > NEVER_WRAPPED
    if ends_sentence(last):
        titled = len(line) <= width * 0.6 and not (ends_sentence(line) or is_unfinished(line))
        return (early or titled) and not ends_abbreviated(last)
    if reach <= width and ((first and is_title(last)) or opens_sentence(line)):
        return True
    return early and width >= 30 and not last.endswith("ed")


def opens_sentence(text: str) -> bool:
    return text[:40].split()[0].rstrip(",") in words.OPENERS


def is_heading(text: str) -> bool:
    """Whether a line by itself is a title. In lower case it may be a sentence with no stop."""
    if len(text) > NEVER_WRAPPED or ends_sentence(text):
        return False
    return is_title(text) and all(
        not w[0].islower() or w in words.TITLE_LINKS for w in text.split()
    )


def is_title(text: str) -> bool:
    parts = text.split()
    return len(parts) <= _HEADING_WORDS and all(
        not part[0].islower() or part in words.ANY_FUNCTION_WORD for part in parts
    )


def is_prose(text: str) -> bool:
    """Whether fixed-width text is typed sentences, and not code."""
    parts = text.split()
    plain = sum(part.strip(".,;:!?\"'“”‘’()$%").replace("-", "").isalnum() for part in parts)
    stopped = any(part[-1] in ".?!" and len(part) > 2 for part in parts)
    return stopped and len(parts) > 2 and plain >= len(parts) * 0.75
