"""Tables in plain text: cells parted by bars or tabs, or lined up in columns with spaces."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from kgbuild.core.records import Block
from kgbuild.documents import headers
from kgbuild.documents.cleaning import PAGE_BREAK
from kgbuild.documents.lines import (
    NEVER_WRAPPED,
    RULE,
    Line,
    has_marker,
    is_unfinished,
    starts_small,
)
from kgbuild.documents.tables import Cell, arrange

_BORDER = re.compile(r"\S\t|\|")
_BORDERED_CELL = re.compile(r"([^|\t]*)(?:\||\t+|\Z)")
# Words with single spaces between them, up to a row of dots.
_SPACED_CELL = re.compile(r"(?<![^\s.])(?!\.)(?:(?!\.{3}|\s\s).)+")
_COLUMN_GAP = re.compile(r"\S(?: {3,}|\.{4,} *)[^\s.]")

Rows = list[list[Cell]]


def find_tables(lines: list[Line]) -> Iterator[tuple[int, int, Rows]]:
    """Each table's first and last line, and its rows. A cell's content lists its spans."""
    i = 0
    while i < len(lines):
        end, rows = _bordered(lines, i) if _has_border(lines[i]) else _aligned(lines, i)
        if rows:
            yield i, end, rows
        i = max(end, i + 1)


def cell_blocks(rows: Rows, table: int) -> list[Block]:
    blocks = (
        Block(start, end, "cell", table, row, column, header)
        for cell, row, column, header in arrange(rows)
        for start, end in cell.content
    )
    return sorted(blocks, key=lambda block: block.start)


def _has_border(line: Line) -> bool:
    found = _BORDER.search(line.text)
    if not found or headers.header_key(line.text):
        return False
    # The tab after a list's number is no border.
    return bool(_BORDER.search(line.text, found.end())) or not has_marker(line.text)


def _bordered(lines: list[Line], first: int) -> tuple[int, Rows]:
    end = first + 1
    while end < len(lines) and not lines[end].gap:
        if not (_has_border(lines[end]) or RULE.fullmatch(lines[end].text)):
            break
        end += 1
    rows = [line for line in lines[first:end] if not RULE.fullmatch(line.text)]
    wrapped = sum(is_unfinished(a.text) and starts_small(b.text) for a, b in pairwise(rows))
    if len(rows) < 2 or wrapped * 2 >= len(rows):
        return end, []
    ruled = bool(RULE.fullmatch(lines[first + 1].text))
    return end, [list(_cells(line, ruled and line is rows[0])) for line in rows]


def _cells(line: Line, marked: bool) -> Iterator[Cell]:
    for found in _BORDERED_CELL.finditer(line.text):
        text = found[1].strip()
        start = line.start + found.start() + found[1].index(text)
        yield Cell(text, [(start, start + len(text))], marked)


def _is_rule(line: Line) -> bool:
    return bool(RULE.fullmatch(line.text) or PAGE_BREAK.fullmatch(line.text))


def _is_spaced_row(line: Line) -> bool:
    gap = len(line.text) < NEVER_WRAPPED and _COLUMN_GAP.search(line.text)
    if not gap or starts_small(line.text) or headers.header_key(line.text):
        return False
    return not has_marker(line.text) or bool(_COLUMN_GAP.search(line.text, gap.end()))


def _aligned(lines: list[Line], first: int) -> tuple[int, Rows]:
    """Justified prose has wide gaps too, but they do not stand one below the other."""
    if not _is_spaced_row(lines[first]):
        return first, []
    end = first + 1
    while end < len(lines) and lines[end].gap < 3:
        line = lines[end]
        wrapped = not line.gap and line.indent > lines[first].indent + 10
        if not (wrapped or _is_spaced_row(line) or _is_rule(line)):
            break
        end += 1
    body = [line for line in lines[first:end] if not _is_rule(line)]
    columns = _column_starts(body)
    ruled = len(body) < end - first
    if len(columns) < 2 or sum(map(_is_spaced_row, body)) < (2 if ruled else 3):
        return end, []
    rows: Rows = []
    for line in body:
        cells = _in_columns(line, columns)
        if rows and not (cells[0].text or line.gap):
            rows[-1] = list(map(_continued, rows[-1], cells, _is_adjacent(rows[-1], cells)))
        else:
            rows.append(cells)
    return end, rows


def _column_starts(lines: list[Line]) -> list[int]:
    """Where text begins after a gutter that runs through every line."""
    inked = {
        line.indent + i
        for line in lines
        for found in _SPACED_CELL.finditer(line.text)
        for i in range(found.start(), found.end() + 1)
    }
    return sorted(i for i in inked if i - 1 not in inked)


def _in_columns(line: Line, columns: list[int]) -> list[Cell]:
    cells = [Cell("", [])] * len(columns)
    found = _SPACED_CELL.finditer(line.text)
    for column, run in groupby(found, lambda f: bisect_right(columns, line.indent + f.start())):
        parts = list(run)
        start = parts[0].start()
        text = line.text[start : parts[-1].end()].rstrip()
        cells[column - 1] = Cell(text, [(line.start + start, line.start + start + len(text))])
    return cells


def _is_adjacent(above: list[Cell], below: list[Cell]) -> list[bool]:
    """For each column, whether only white space lies between its two cells."""
    last = max(above, key=lambda cell: cell.content[-1:])
    first = next((cell for cell in below if cell.text), None)
    return [a is last and b is first for a, b in zip(above, below, strict=True)]


def _continued(cell: Cell, more: Cell, adjacent: bool) -> Cell:
    spans = cell.content + more.content
    if adjacent and cell.content:
        spans[-2:] = [(spans[-2][0], spans[-1][1])]
    return Cell(f"{cell.text} {more.text}".strip(), spans)
