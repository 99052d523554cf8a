"""A table of any format as a grid: each cell's row, column and header."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kgbuild.documents import words

_WORD = re.compile(r"[^\W\d_]+")
_FILLED = re.compile(r"[^\W_]")
_FIGURE = re.compile(r"\W*(?!(?:19|20)\d\d\W*\Z)\d[\d\W]*")
# Two signatures side by side are no key and value.
_FILLED_IN = re.compile(r": +\w|/[sS]/")
_LONGEST_LABEL = 120
_MOST_HEADER_ROWS = 4
# HTML's own limit; a wider span is a slip.
_WIDEST_SPAN = 1000


class Cell(NamedTuple):
    """`content` is the reader's own. A cell is `marked` if it is set as a header, or in bold."""

    text: str
    content: Any = None
    marked: bool = False
    columns: int = 1
    rows: int = 1


class Place(NamedTuple):
    cell: Cell
    row: int
    column: int
    header: str | None = None


def arrange(rows: Sequence[Sequence[Cell]], infobox: bool = False) -> Iterator[Place]:
    """The cells that hold text. Empty rows and columns, which only make space, are not counted."""
    grid = _grid(rows)
    columns = {c: i for i, c in enumerate(sorted({place.column for row in grid for place in row}))}
    body = 0 if infobox else _header_rows(grid)
    keyed = infobox or _has_keys(grid, body)
    for number, row in enumerate(grid):
        for place in row:
            if number < body:
                header = None
            elif keyed:
                header = _label(row[0].cell) if place is not row[0] else None
            else:
                header = _header_over(place, grid[:body])
            yield Place(place.cell, number, columns[place.column], header)


def _grid(rows: Sequence[Sequence[Cell]]) -> list[list[Place]]:
    grid = []
    taken_until: dict[int, int] = {}
    for number, cells in enumerate(rows):
        row, column = [], 0
        for cell in cells:
            while taken_until.get(column, 0) > number:
                column += 1
            if _FILLED.search(cell.text) or cell.text.strip() == "%":
                row.append(Place(cell, number, column))
            end = column + min(cell.columns, _WIDEST_SPAN)
            if cell.rows > 1:
                taken_until.update(dict.fromkeys(range(column, end), number + cell.rows))
            column = end
        if row:
            grid.append(row)
    return grid


def _header_rows(grid: list[list[Place]]) -> int:
    """How many rows stand above the data: a title, and the headers."""
    top = grid[:-1][:_MOST_HEADER_ROWS]
    first = next((i for i, row in enumerate(top) if len(row) > 1), None)
    if first is None:
        return int(bool(top) and _is_marked(top[0]) and not _is_marked(grid[1]))
    marked = next((i for i, row in enumerate(grid[first:], first) if not _is_marked(row)), first)
    if first < marked <= _MOST_HEADER_ROWS and not grid[first][0].cell.text.endswith(":"):
        # A bold line by itself under the headers opens a group of rows.
        return max(i for i in range(first, marked) if len(grid[i]) > 1) + 1
    return first + 1 if _reads_as_header(grid[first]) else 0


def _is_marked(row: list[Place]) -> bool:
    return all(place.cell.marked for place in row)


def _reads_as_header(row: list[Place]) -> bool:
    texts = [place.cell.text.strip() for place in row]
    if any(len(t) > _LONGEST_LABEL or t.endswith(":") or _FIGURE.fullmatch(t) for t in texts):
        return False
    return len(texts) > 2 or names_columns(texts) or texts[1].lower() in words.VALUE_HEADERS


def names_columns(texts: Sequence[str]) -> bool:
    """Whether at least two of a row's cells hold words such as "Name" and "Country"."""
    short = (_WORD.findall(text.lower()) for text in texts if len(text) < 40)
    return sum(not words.COLUMN_WORDS.isdisjoint(found) for found in short) > 1


def _has_keys(grid: list[list[Place]], body: int) -> bool:
    """Whether each row is a key and its value."""
    if any(len(row) > 2 for row in grid):
        return False
    if body:
        return grid[body - 1][-1].cell.text.strip().lower() in words.VALUE_HEADERS
    pairs = [row for row in grid if len(row) == 2]
    if len(pairs) == 1:
        return pairs[0][0].cell.marked or pairs[0][0].cell.text.rstrip().endswith(":")
    keys = [row[0].cell.text for row in pairs]
    return not any(len(key) > _LONGEST_LABEL or _FILLED_IN.search(key) for key in keys)


def _header_over(place: Place, headers: list[list[Place]]) -> str | None:
    """The lowest header that spans the cell. A title over several columns heads none of them."""
    titled = any(len(row) > 1 for row in headers)
    for row in reversed(headers):
        for over in row if len(row) > 1 or not titled else ():
            if -place.cell.columns < place.column - over.column < over.cell.columns:
                return _label(over.cell)
    return None


def _label(cell: Cell) -> str:
    return " ".join(cell.text.split()).rstrip(": ")
