"""Assembles the blocks that a format's reader found into a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kgbuild.core.records import Block, Document
from kgbuild.documents.bibliography import REFERENCE, outside_references
from kgbuild.documents.cleaning import BULLET, NUMBERING, Cleaner
from kgbuild.documents.headers import header_key
from kgbuild.documents.layout import find_blocks
from kgbuild.documents.lines import ends_sentence, is_unfinished, starts_small
from kgbuild.documents.speakers import quote_depth, with_speakers
from kgbuild.documents.tables import Cell, arrange

_WORD = re.compile(r"[^\W_]")
_BETWEEN = "\n\n"
_MARKER = re.compile(rf"{BULLET}|{NUMBERING}|[oO§Ø¨] ")
_LONGEST_CELL = 1000
# Why a block that is all links is removed, unless it turns out to be a table's cell.
LINKS = "links"


class Piece(NamedTuple):
    """A block's text as it was found. `turns` are the offsets in it at which a page begins.

    The cells of one table share a `table`, which is any object. `quoted` counts the quotations
    that the block stands in. A piece with a reason in `removed` is left out of the text.
    """

    text: str
    kind: str = "paragraph"
    turns: tuple[int, ...] = ()
    table: object = None
    row: int | None = None
    column: int | None = None
    header: str | None = None
    quoted: int = 0
    removed: str | None = None


def compose(name: str, pieces: Sequence[Piece], title: str | None = None) -> Document:
    cleaner = Cleaner(_BETWEEN.join(piece.text for piece in pieces))
    wanted = outside_references((p.text, p.kind) for p in pieces if not p.removed)
    texts: list[str] = []
    blocks: list[Block] = []
    depths: list[int] = []
    turns: list[int] = []
    removed: list[list[str]] = []
    tables: dict[object, int] = {}
    headers = cache(lambda header: header and cleaner.clean(header).text)
    end = 0
    for piece in pieces:
        reason = piece.removed or (None if next(wanted) else REFERENCE)
        traced = cleaner.clean(piece.text, piece.kind)
        if reason or not _WORD.search(traced.text):
            turns += [end] * len(piece.turns)
            if reason and _WORD.search(traced.text):
                removed.append([traced.text, reason])
            continue
        start = end + len(_BETWEEN) if blocks else 0
        end = start + len(traced.text)
        turns += [start + traced.index_of(turn) for turn in piece.turns]
        texts.append(traced.text)
        depths.append(piece.quoted)
        table = None if piece.table is None else tables.setdefault(piece.table, len(tables))
        place = table, piece.row, piece.column, headers(piece.header) or None
        blocks.append(Block(start, end, piece.kind, *place))
    text = _BETWEEN.join(texts)
    return Document(
        id=name,
        text=text,
        title=cleaner.clean(title or "").text or None,
        pages=tuple(zip(turns, [*turns[1:], end], strict=False)),
        blocks=with_speakers(text, blocks, depths),
        extra={"removed": removed} if removed else {},
    )


def typed_pieces(text: str) -> list[Piece]:
    """The blocks of plain text that stands inside a document of another format."""
    owner = object()
    return [
        Piece(
            text[b.start : b.end],
            b.kind,
            table=None if b.table is None else (owner, b.table),
            row=b.row,
            column=b.column,
            header=b.header,
            quoted=quote_depth(text, b),
            removed="code" if b.kind == "code" else None,
        )
        for b in find_blocks(text)
    ]


def cell_of(pieces: list[Piece], marked: bool = False, columns: int = 1, rows: int = 1) -> Cell:
    text = " ".join(piece.text for piece in pieces if piece.removed in (None, LINKS))
    return Cell(text.strip(), pieces, marked, columns, rows)


def table_pieces(
    rows: Sequence[Sequence[Cell]], infobox: bool = False, real: bool = False
) -> Iterator[Piece]:
    """The pieces in cells made by `cell_of`. Unless the table is known to be `real`, one that
    only lays out a page gives paragraphs, and one whose first column is bullets gives items.
    """
    filled = [found for row in rows if (found := [cell for cell in row if cell.text])]
    if (
        not real
        and filled
        and all(len(row) == 2 and _MARKER.fullmatch(row[0].text + " ") for row in filled)
    ):
        for _, cell in filled:
            first, *rest = cell.content
            yield from (first._replace(kind="item") if first.table is None else first, *rest)
    elif not (infobox or real) and _is_layout(filled):
        yield from (piece for row in rows for cell in row for piece in cell.content)
    else:
        yield from (p for row in rows for cell in row if not cell.text for p in cell.content)
        table = object()
        for cell, row, column, header in arrange(rows, infobox):
            for piece in cell.content:
                if piece.table is None and piece.removed in (None, LINKS):
                    yield Piece(piece.text, "cell", piece.turns, table, row, column, header)
                else:
                    yield piece


def _is_layout(rows: list[list[Cell]]) -> bool:
    if all(len(row) < 2 for row in rows):
        return len(rows) < 3 or not rows[0][0].marked or any(len(row[0].text) > 100 for row in rows)
    if len(rows) > 1 and len(rows[0]) > 1 and all(cell.marked for cell in rows[0]):
        return False
    return any(
        any(piece.table is not None or piece.kind == "heading" for piece in cell.content)
        or len(cell.text) > (_LONGEST_CELL if len(rows) > 1 else _LONGEST_CELL / 5)
        for row in rows
        for cell in row
    )


def broken_lines(lines: Iterable[str], kind: str) -> Iterator[Piece]:
    """A block with typed line breaks: each one parts it, unless the sentence plainly goes on."""
    run: list[str] = []
    for line in map(str.strip, lines):
        goes_on = run and line and _goes_on(run[-1], line)
        if run and not goes_on:
            yield from _piece("\n".join(run), kind)
            run = []
        if line:
            run.append(line)
    if run:
        yield from _piece("\n".join(run), kind)


def _goes_on(last: str, line: str) -> bool:
    if header_key(line) or (last.endswith(",") and len(last) < 25 and not starts_small(line)):
        return False
    return starts_small(line) or is_unfinished(last)


def _piece(text: str, kind: str) -> Iterator[Piece]:
    if kind != "caption":
        yield Piece(text, kind)
    elif said := caption_text(text):
        yield Piece(said)
    else:
        yield Piece(text, removed="caption")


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
