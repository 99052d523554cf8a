"""Rows of JSONL, CSV or a sheet: each a document with its text unchanged, or together a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.lines import ends_sentence
from kgbuild.documents.prose import Piece, broken_lines, cell_of, table_pieces
from kgbuild.documents.tables import Cell, names_columns

MOST_TITLE_LINES = 100


def row_document(row: Mapping[str, Any], row_id: str, options: ReadOptions) -> Document:
    meta = dict(row)
    text_key = key_like(options.text_field, meta)
    if text_key is None:
        raise missing_text("key", meta, options)
    text = meta.pop(text_key)
    if not isinstance(text, str):
        raise InputError(f'"{text_key}" must be a string, not {_json_type(text)}')
    name = _take(meta, options.id_field, (str, int, float))
    title, lang = _take(meta, "title", (str,)), _take(meta, "lang", (str,))
    if isinstance(meta.get("meta"), dict):
        meta = {**meta.pop("meta"), **meta}
    return Document(name or row_id, text, title, lang, meta)


def key_like(wanted: str, keys: Iterable[str]) -> str | None:
    """The key that is `wanted`, if need be in another case or with spaces round it."""
    alike = [key for key in keys if key.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def missing_text(noun: str, keys: Iterable[str], options: ReadOptions) -> InputError:
    found = ", ".join(key[:30] for key in list(keys)[:12]) or "none"
    return InputError(
        f'there is no "{options.text_field}" {noun} (found: {found}); '
        "name the one that holds the text with --text-field"
    )


def _take(row: dict[str, Any], wanted: str, kinds: tuple[type, ...]) -> str | None:
    """A field as a string. One of another type is the user's own, and stays in `meta`."""
    key = key_like(wanted, row)
    if key is None or (row[key] is not None and type(row[key]) not in kinds):
        return None
    value = row.pop(key)
    return None if value is None else str(value).strip() or None


def _json_type(value: Any) -> str:
    names = {type(None): "null", bool: "true or false", list: "a list", dict: "an object"}
    return names.get(type(value), "a number")


def header_index(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The row that names the text column. A title may hold that word too, but has fewer cells."""
    best: int | None = None
    widths: list[int] = []
    for i, row in enumerate(rows[:MOST_TITLE_LINES]):
        width = sum(bool(cell.strip()) for cell in row)
        if key_like(options.text_field, map(_bare, row)) is not None:
            # Under several rows as wide as itself, it is a row of data.
            in_table = width > 1 and sum(other >= width for other in widths) > 2
            if not in_table and (best is None or width > widths[best]):
                best = i
        widths.append(width)
    return best


def column_names(header: Sequence[str]) -> list[str]:
    """A name for every column, and no two the same."""
    names: dict[str, None] = {}
    for number, cell in enumerate(map(_bare, header), 1):
        names[f"{cell} {number}" if cell and cell in names else cell or f"\0{number}"] = None
    return list(names)


def _bare(cell: str) -> str:
    return " ".join(cell.split()).strip('"')


def fields_of(columns: list[str], cells: list[str]) -> dict[str, str]:
    padded = zip(columns, chain(cells, [""] * len(columns)), strict=False)
    return {
        column.replace("\0", "column "): cell
        for column, cell in padded
        if cell or not column.startswith("\0")
    }


def check_default_field(rows: Sequence[Sequence[str]], options: ReadOptions) -> None:
    """A table need have no text column, unless the user named one."""
    if options.text_field != ReadOptions().text_field:
        named = ([cell for cell in row if cell] for row in rows[:MOST_TITLE_LINES])
        widest: list[str] = max(named, key=len, default=[])
        raise missing_text("column", widest, options)


def grid_pieces(rows: Sequence[Sequence[str]], headed: bool = False) -> Iterator[Piece]:
    """A sheet with no text column, as tables under their titles. If it is `headed`, each table's
    first row is a header, whatever it says.
    """
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widest = max(widths, default=0)
    top = widths[:MOST_TITLE_LINES]
    first = next((i for i, w in enumerate(top) if w == widest or w > max(2, widest / 2)), 0)
    table: list[list[Cell]] = []
    for i, (row, width) in enumerate(zip(rows, widths, strict=True)):
        if not width:
            continue
        is_title = i < first or width == 1 < widest
        if table and not widths[i - 1] and (is_title or names_columns(row)):
            yield from table_pieces(table, real=True)
            table = []
        lines = [list(broken_lines(cell.splitlines(), "paragraph")) for cell in row]
        if table or not is_title:
            table.append([cell_of(pieces, headed and not table) for pieces in lines])
        else:
            text = " ".join(piece.text for pieces in lines for piece in pieces)
            yield Piece(text, "paragraph" if ends_sentence(text) else "heading")
    yield from table_pieces(table, real=True)
