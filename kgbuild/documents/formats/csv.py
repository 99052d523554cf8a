"""One document a row, from a table as any spreadsheet saves it."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain

from kgbuild.core import limits
from kgbuild.core.errors import InputError
from kgbuild.core.jsonl import failure_at
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document
from kgbuild.documents.formats.rows import key_like, missing_text, row_document

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 100


def read(
    name: str, lines: Iterator[str | InputError], options: ReadOptions
) -> Iterator[Document | Failure]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    text = _checked(lines)
    above, header, delimiter = _find_header(text, options)
    if not header:
        return
    columns = _column_names(header)
    row = 0
    for line, cells in _rows(text, delimiter, spaced=any(c.startswith(" ") for c in header)):
        if not isinstance(cells, InputError) and (
            cells == header or not "".join(cells).strip("` \t\xa0")
        ):
            continue
        row += 1
        try:
            if isinstance(cells, InputError):
                raise cells
            yield row_document(_fields(columns, cells, delimiter), f"{name}#{row}", options)
        except InputError as error:
            yield failure_at(name, above + line, error)


def _checked(lines: Iterable[str | InputError]) -> Iterator[str]:
    for line in lines:
        # With a line missing, there is no knowing whether the next one is inside a quoted cell.
        if isinstance(line, InputError):
            raise line
        yield line


def _find_header(lines: Iterator[str], options: ReadOptions) -> tuple[int, list[str], str]:
    """The header's line number, cells and delimiter: it is the line that names the text column."""
    widest: list[str] = []
    for number, line in zip(range(1, _MOST_TITLE_LINES), lines, strict=False):
        readings = [(next(csv.reader([line], delimiter=d), []), d) for d in _DELIMITERS]
        for cells, delimiter in sorted(readings, key=lambda reading: -len(reading[0])):
            if key_like(options.text_field, map(_bare, cells)) is not None:
                return number, cells, delimiter
            if len(widest) < 2 and len(named := [cell for cell in cells if cell]) > len(widest):
                widest = named
    if widest:
        raise missing_text("column", widest, options)
    return 0, [], ","


def _bare(cell: str) -> str:
    return cell.strip().strip('"')


def _column_names(header: list[str]) -> list[str]:
    """A name for every column, and no two the same."""
    names: dict[str, None] = {}
    for number, cell in enumerate(map(_bare, header), 1):
        names[f"{cell} {number}" if cell and cell in names else cell or f"\0{number}"] = None
    return list(names)


def _rows(
    lines: Iterator[str], delimiter: str, spaced: bool
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Each row with the line that it starts on."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield line, _explain(error, reader.line_num - line)


def _explain(error: csv.Error, more_lines: int) -> InputError:
    if "limit" in str(error):
        return limits.too_large("a cell", limits.LINE_BYTES)
    lost = f", so the next {more_lines} line(s) were taken as part of it" if more_lines else ""
    return InputError(f"not valid CSV: a quotation mark is not closed or not doubled{lost}")


def _fields(columns: list[str], cells: list[str], delimiter: str) -> dict[str, str]:
    if len(columns) == 1:
        # A table of one column needs no quotes round its commas.
        cells = [delimiter.join(cells)]
    if any(cell.strip() for cell in cells[len(columns) :]):
        raise InputError(
            f"the row has {len(cells)} cells but the header has {len(columns)}; "
            f"put quotation marks round a cell that holds {delimiter!r}"
        )
    padded = zip(columns, chain(cells, [""] * len(columns)), strict=False)
    return {
        column.replace("\0", "column "): cell
        for column, cell in padded
        if cell or not column.startswith("\0")
    }
