"""Excel and OpenDocument workbooks. A sheet is read as a CSV file is: as rows, or as a table."""

import datetime
import io
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from kgbuild.core import limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents.formats.package import LOCKED, OLE, Package, check_unlocked
from kgbuild.documents.formats.rows import (
    check_default_field,
    column_names,
    fields_of,
    grid_pieces,
    header_index,
    row_document,
)
from kgbuild.documents.prose import Piece, compose


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    pieces: list[Piece] = []
    count = 0
    sheets = _sheets(data)
    for sheet, visible, rows in sheets:
        if not visible:
            pieces.append(Piece(sheet, removed="hidden sheet"))
        elif (header := header_index(rows, options)) is None:
            pieces += [Piece(sheet, "heading"), *grid_pieces(rows)]
        else:
            columns = column_names(rows[header])
            for cells in filter(any, rows[header + 1 :]):
                count += 1
                yield row_document(fields_of(columns, cells), f"{name}#{count}", options)
    if sheets and not count:
        check_default_field(sheets[0][2], options)
    if pieces or not count:
        yield compose(name, pieces)


def _sheets(data: bytes) -> list[tuple[str, bool, list[list[str]]]]:
    """The name, visibility and rows of each sheet that is not empty."""
    check_unlocked(data)
    if not data.startswith(OLE):
        Package(data, "xlsx or .ods").check_xml_size()
    found, cells = [], 0
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for entry in workbook.sheets_metadata:
                sheet = workbook.get_sheet_by_name(entry.name)
                limits.check_cells(cells := cells + sheet.height * sheet.width)
                if rows := [list(map(_shown, row)) for row in sheet.to_python()]:
                    found.append((entry.name, entry.visible == SheetVisibleEnum.Visible, rows))
    except PasswordError as error:
        raise InputError(LOCKED) from error
    except (CalamineError, OSError) as error:
        raise InputError(f"it is corrupt, or not a spreadsheet ({error})") from error
    return found


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
