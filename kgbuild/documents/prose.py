"""The prose that a reader found, put together as a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kgbuild.core.records import Block, Document
from kgbuild.documents.bibliography import outside_references
from kgbuild.documents.cleaning import Cleaner
from kgbuild.documents.layout import ends_sentence, is_unfinished

_WORD = re.compile(r"[^\W_]")
_BETWEEN = "\n\n"


class Piece(NamedTuple):
    """A block's text as it was found. `turns` are the offsets in it at which a page begins."""

    text: str
    kind: str = "paragraph"
    turns: tuple[int, ...] = ()


def compose(name: str, pieces: Sequence[Piece], title: str | None = None) -> Document:
    cleaner = Cleaner(_BETWEEN.join(piece.text for piece in pieces))
    wanted = outside_references((piece.text, piece.kind) for piece in pieces)
    texts: list[str] = []
    blocks: list[Block] = []
    turns: list[int] = []
    end = 0
    for piece, keep in zip(pieces, wanted, strict=True):
        traced = cleaner.clean(piece.text, piece.kind)
        if not (keep and _WORD.search(traced.text)):
            turns += [end] * len(piece.turns)
            continue
        start = end + len(_BETWEEN) if blocks else 0
        end = start + len(traced.text)
        turns += [start + traced.index_of(turn) for turn in piece.turns]
        texts.append(traced.text)
        blocks.append(Block(start, end, piece.kind))
    return Document(
        id=name,
        text=_BETWEEN.join(texts),
        title=cleaner.clean(title or "").text or None,
        pages=tuple(zip(turns, [*turns[1:], end], strict=False)),
        blocks=tuple(blocks),
    )


def broken_lines(lines: Iterable[str], kind: str) -> Iterator[Piece]:
    """A block with typed line breaks: each one parts it, unless the sentence plainly goes on."""
    run: list[str] = []
    for line in map(str.strip, lines):
        goes_on = run and line and (line[0].islower() or is_unfinished(run[-1]))
        if run and not goes_on:
            yield from _piece("\n".join(run), kind)
            run = []
        if line:
            run.append(line)
    if run:
        yield from _piece("\n".join(run), kind)


def _piece(text: str, kind: str) -> Iterator[Piece]:
    if kind != "caption":
        yield Piece(text, kind)
    elif said := caption_text(text):
        yield Piece(said)


CAPTION_LABEL = re.compile(
    r"(?:Fig(?:ure|ura)?|Tab(?:le|leau|elle|la|ella|ela)?|Abb(?:ildung)?|Chart|Exhibit|Photo)\.?"
    r"\s?[A-Z]?\d+(?:[.-]\d+)?[a-z]?(?:\s?[:|–—]|\.(?!\d)|\s-)\s*",
    re.IGNORECASE,
)


def caption_text(text: str) -> str | None:
    """What a caption says, if that is a sentence; most only name the picture."""
    label = CAPTION_LABEL.match(text)
    said = text[label.end() :] if label else text
    return said if ends_sentence(said) and len(said.split()) > 3 else None
