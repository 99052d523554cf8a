"""Mends the edges of the names that the tagger found, since it tags each piece by itself."""

import re

from kgbuild.extractors.standard.tokens import NAMES, Pieces, Span
from kgbuild.lang.names import name_words

_NICKNAME = re.compile(r" \(?[\"“]\w+[\"”]\)? ")


def mended(spans: list[Span], pieces: Pieces) -> list[Span]:
    """ "Commonwealth of" and "Kerala" are one name; "Office of the" with nothing after is none."""
    kept: list[Span] = []
    for span in (_without_marks(span, pieces) for span in spans):
        if kept and kept[-1].kind in NAMES and span.kind in NAMES:
            start = next((n for n in (-2, -1) if _are_one(kept[n:], span, pieces)), None)
            if start is not None:
                span = kept[start:][0]._replace(end=span.end)
                del kept[start:]
        kept.append(span)
    return [span for span in kept if span.kind not in NAMES or _is_a_name(span, pieces)]


def _without_marks(span: Span, pieces: Pieces) -> Span:
    while span.end - span.start > 1 and (
        _wording(span, pieces)[-1] in ",;:-([“" or (span.kind == "TITLE" and _dangles(span, pieces))
    ):
        span = span._replace(end=span.end - 1)
    return span


def _are_one(before: list[Span], span: Span, pieces: Pieces) -> bool:
    first = before[0]
    left, right = pieces.characters(first), pieces.characters(span)
    if first.kind == span.kind == "PERSON":
        nickname = _NICKNAME.search(pieces.text, left.start, right.end)
        if nickname and nickname.start() <= left.end and right.start <= nickname.end():
            return True
    if pieces.text[left.end : right.start] != " ":
        return False
    single = not any(" " in _wording(part, pieces) for part in (first, span))
    return _dangles(first, pieces) or (single and first.kind == span.kind == "PERSON")


def _is_a_name(span: Span, pieces: Pieces) -> bool:
    """Where the text has capitals, a name has one, unless it is spelt like a web address."""
    wording = _wording(span, pieces)
    common = wording.islower() and "." not in wording and not pieces.text.islower()
    count = wording.isdigit() and span.kind in ("PERSON", "ORG")  # "428 Orlin stores"
    return not (common or count or _dangles(span, pieces))


def _dangles(span: Span, pieces: Pieces) -> bool:
    last, lists = _wording(span, pieces).split()[-1], name_words().lists
    return last in lists.joiners or last in lists.particles or last in ("the", "The")


def _wording(span: Span, pieces: Pieces) -> str:
    start, end, _ = pieces.characters(span)
    return pieces.text[start:end]
