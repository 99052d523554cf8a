"""CSV and TSV as any spreadsheet saves them: one document a row, or with no text column a table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from kgbuild.core import limits
from kgbuild.core.errors import InputError
from kgbuild.core.jsonl import failure_at
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document
from kgbuild.documents.formats.rows import (
    MOST_TITLE_LINES,
    check_default_field,
    column_names,
    fields_of,
    grid_pieces,
    header_index,
    row_document,
)
from kgbuild.documents.prose import compose

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r"sep=.?")

_Rows = Iterator[tuple[int, list[str] | InputError]]


def read(
    name: str, lines: Iterator[str | InputError], options: ReadOptions
) -> Iterator[Document | Failure]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    text = _checked(lines)
    head, start, delimiter = _find_header(text, options)
    if start is not None:
        rows = _rows(chain(head[start:], text), delimiter, start)
        yield from _documents(name, rows, delimiter, options)
    elif "".join(head).strip():
        yield from _table(name, _rows(chain(head, text), _delimiter_of(head), 0), options)


def _documents(
    name: str, rows: _Rows, delimiter: str, options: ReadOptions
) -> Iterator[Document | Failure]:
    _, header = next(rows)
    if isinstance(header, InputError):
        raise header
    columns = column_names(header)
    row = 0
    for line, cells in rows:
        if not isinstance(cells, InputError) and (
            cells == header or not "".join(cells).strip("` \t\xa0")
        ):
            continue
        row += 1
        try:
            if isinstance(cells, InputError):
                raise cells
            if len(columns) == 1:
                # A table of one column needs no quotes round its commas.
                cells = [delimiter.join(cells)]
            if any(cell.strip() for cell in cells[len(columns) :]):
                raise InputError(
                    f"the row has {len(cells)} cells but the header has {len(columns)}; "
                    f"put quotation marks round a cell that holds {delimiter!r}"
                )
            yield row_document(fields_of(columns, cells), f"{name}#{row}", options)
        except InputError as error:
            yield failure_at(name, line, error)


def _table(name: str, rows: _Rows, options: ReadOptions) -> Iterator[Document | Failure]:
    grid: list[list[str]] = []
    size = 0
    for line, cells in rows:
        if isinstance(cells, InputError):
            yield failure_at(name, line, cells)
        elif grid or not _EXCEL_HINT.fullmatch("".join(cells)):
            grid.append(cells)
            limits.check_cells(size := size + len(cells))
    check_default_field(grid, options)
    yield compose(name, list(grid_pieces(grid, headed=True)))


def _checked(lines: Iterable[str | InputError]) -> Iterator[str]:
    for line in lines:
        # With a line missing, there is no knowing whether the next one is inside a quoted cell.
        if isinstance(line, InputError):
            raise line
        yield line


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter), [])


def _find_header(lines: Iterator[str], options: ReadOptions) -> tuple[list[str], int | None, str]:
    """The lines that were read, which of them begins the header, and the delimiter.

    It reads no further than it must, since the rest of a pipe may be slow to come.
    """
    head: list[str] = []
    readings: dict[str, list[list[str]]] = {delimiter: [] for delimiter in _DELIMITERS}
    start, delimiter = None, ","
    for line in islice(lines, MOST_TITLE_LINES):
        head.append(line)
        for mark, rows in readings.items():
            rows.append(_split(line, mark))
        if start is not None or options.text_field.strip().casefold() in line.casefold():
            found = ((header_index(rows, options), mark) for mark, rows in readings.items())
            widths = {(i, mark): _width(readings[mark][i]) for i, mark in found if i is not None}
            start, delimiter = max(widths, key=widths.__getitem__, default=(None, ","))
        rows = readings[delimiter]
        if start is not None and start < len(head) - 1 and _width(rows[-1]) >= len(rows[start]) - 1:
            break
    # The header's first line is further up if one of its cells holds a line break.
    if start and head[start].count('"') % 2 and head[start - 1].count('"') % 2:
        start -= 1
    return head, start, delimiter


def _width(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _delimiter_of(head: list[str]) -> str:
    """The one that gives the most lines the same number of cells."""

    def evenness(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(_split(line, delimiter)) for line in head)
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    return max(_DELIMITERS, key=evenness)


def _rows(lines: Iterator[str], delimiter: str, above: int) -> _Rows:
    """Each row with the line that it starts on."""
    first = next(lines)
    header = _split(first, delimiter)
    lines = chain([first], lines)
    if delimiter == "\t":
        lines = _requoted(lines, len(header))
    spaced = any(cell.startswith(" ") for cell in header)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    while True:
        line = reader.line_num + 1
        try:
            yield above + line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield above + line, _explain(error, reader.line_num - line)


def _requoted(lines: Iterator[str], width: int) -> Iterator[str]:
    """Excel quotes the cells of a TSV file; most other programs write quotation marks as text."""
    inside = False
    following = None
    while (line := following or next(lines, None)) is not None:
        following = None
        whole = not inside and line.count("\t") >= width - 1
        if whole and '"' in line and (fault := _quoting_fault(line)):
            following = next(lines, None) if "end of data" in fault else None
            if following is None or (width > 1 and following.count("\t") >= width - 1):
                cells = line.rstrip("\r\n").replace('"', '""').split("\t")
                line = "\t".join(f'"{cell}"' for cell in cells) + "\n"
        if '"' in line:
            inside = "end of data" in _quoting_fault('"' * inside + line)
        yield line


def _quoting_fault(line: str) -> str:
    try:
        next(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error as error:
        return str(error)
    return ""


def _explain(error: csv.Error, more_lines: int) -> InputError:
    if "limit" in str(error):
        return limits.too_large("a cell", limits.LINE_BYTES)
    lost = f", so the next {more_lines} line(s) were taken as part of it" if more_lines else ""
    return InputError(f"not valid CSV: a quotation mark is not closed or not doubled{lost}")
