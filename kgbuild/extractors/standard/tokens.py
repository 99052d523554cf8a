"""A text as the relation model sees it: word pieces, their shapes, and the mentions among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kgbuild.lang import load

NAMES = ("PERSON", "ORG", "PLACE", "EVENT", "WORK", "PRODUCT")
# DEMONYM is "Dutch" or "Republican", and REFERENCE is "the Company" or "Buyer".
TAGGED = (*NAMES, "DEMONYM", "DATE", "MONEY", "SHARE", "TITLE", "REFERENCE")
# These two take no words: the document's own organisation, and a subject that is left out.
OWNER, UNSPOKEN = "OWNER", "UNSPOKEN"
KINDS = (*TAGGED, "PRONOUN", OWNER, UNSPOKEN)
# Tag 0 is outside any mention; 2k + 1 begins one of the kind TAGGED[k], and 2k + 2 continues it.
TAGS = 1 + 2 * len(TAGGED)
SHAPES = 10
_LISTS = ("pronouns", "announcing", "plans", "since", "beginning", "ending")


class Span(NamedTuple):
    """A mention, in characters or in pieces. `end` is exclusive."""

    start: int
    end: int
    kind: str


@dataclass(slots=True)
class Pieces:
    """`shapes` keep what an uncased tokenizer loses: capitals, and the start of a line."""

    text: str
    ids: list[int]
    offsets: list[tuple[int, int]]
    shapes: np.ndarray
    joined: np.ndarray  # whether each piece continues a word

    def covering(self, span: Span) -> Span | None:
        """From characters to pieces."""
        if span.kind in (OWNER, UNSPOKEN):
            at = 0 if span.kind == OWNER else len(self.ids) - 1
            return Span(at, at + 1, span.kind)
        inside = [n for n, (a, b) in enumerate(self.offsets) if a < span.end and b > span.start]
        return Span(inside[0], inside[-1] + 1, span.kind) if inside else None

    def characters(self, span: Span) -> Span:
        if span.kind in (OWNER, UNSPOKEN):
            return Span(0, 0, span.kind)
        return Span(self.offsets[span.start][0], self.offsets[span.end - 1][1], span.kind)


def cut(tokenizer: Any, text: str) -> Pieces:
    encoding = tokenizer.encode(text)
    offsets, shapes, joined = [], [], []
    done = 0
    for start, end in encoding.offsets:
        while start < end and text[start].isspace():
            start += 1
        piece = text[start:end]
        glued = 0 < start == done and piece[:1].isalpha() and text[start - 1].isalpha()
        glued = glued or (0 < start == done and text[start - 1 : start + 1].isdigit())
        case = 0 if piece.islower() else 1 if piece.istitle() else 2 if piece.isupper() else 3
        if case == 3 and start == done:
            case = 4  # a mark or a digit with no space before it
        shapes.append(case + 5 * ("\n" in text[done:start]))
        offsets.append((start, end))
        joined.append(glued)
        done = max(done, end)
    return Pieces(text, encoding.ids, offsets, np.array(shapes), np.array(joined))


@cache
def word_list(lang: str, name: str) -> frozenset[str]:
    """A list in `lang/LANG/standard.toml`."""
    return frozenset(load(lang, "standard", _LISTS)[name].split())


@cache
def pronoun_pattern(lang: str) -> re.Pattern[str]:
    words = word_list(lang, "pronouns")
    forms = sorted({form for word in words for form in (word, word.capitalize())})
    return re.compile(rf"\b(?:{'|'.join(forms)})\b")


def with_implicit(pieces: Pieces, spans: Sequence[Span], lang: str) -> list[Span]:
    """`spans`, then the pronouns outside them, and the two mentions that take no words."""
    found = list(spans)
    for match in pronoun_pattern(lang).finditer(pieces.text):
        span = pieces.covering(Span(*match.span(), "PRONOUN"))
        if span and not any(overlap(span, other) for other in spans):
            found.append(span)
    last = len(pieces.ids) - 1
    return [*found, Span(0, 1, OWNER), Span(last, last + 1, UNSPOKEN)]


def overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end


def _allowed_steps() -> np.ndarray:
    """By whether a piece continues a word, the tag before, and its own tag."""
    before, tag = np.ogrid[:TAGS, :TAGS]
    continues = (before > 0) & (tag == before + before % 2)
    new_word = continues | (tag == 0) | (tag % 2 == 1)
    return np.stack([new_word, continues | ((before == 0) & (tag == 0))])


_ALLOWED = _allowed_steps()
_PENALTIES = np.where(_ALLOWED, 0, -1e4).astype(np.float32)


def decode(scores: np.ndarray, pieces: Pieces) -> list[Span]:
    """The likeliest mentions that are made of whole words."""
    joined = pieces.joined.astype(int)
    tags = scores.argmax(axis=1)
    tags[0] = 0
    if not _ALLOWED[joined[1:], tags[:-1], tags[1:]].all():
        tags = _viterbi(scores, joined)
    spans: list[Span] = []
    for at, tag in enumerate(tags.tolist()[:-1]):
        if tag % 2:
            spans.append(Span(at, at + 1, TAGGED[tag // 2]))
        elif tag:
            spans[-1] = spans[-1]._replace(end=at + 1)
    return [
        span for span in spans if pieces.offsets[span.start][0] < pieces.offsets[span.end - 1][1]
    ]


def _viterbi(scores: np.ndarray, joined: np.ndarray) -> np.ndarray:
    best = np.where(np.arange(TAGS) == 0, 0, -1e4)
    steps = []
    for row, glued in zip(scores[1:], joined[1:], strict=True):
        paths = best[:, None] + _PENALTIES[glued]
        steps.append(paths.argmax(axis=0))
        best = paths.max(axis=0) + row
    tags = [best.argmax()]
    for step in reversed(steps):
        tags.append(step[tags[-1]])
    return np.array(tags[::-1])
