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
from kgbuild.documents.formats import spreadsheet_cells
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
    percentages: dict[str, set[tuple[int, int]]] = {}
    if not data.startswith(OLE):
        package = Package(data, "xlsx or .ods")
        package.check_xml_size()
        percentages = spreadsheet_cells.percentages(package)
        if "content.xml" in package.sizes:
            data = spreadsheet_cells.with_percentages_as_shown(package)
    found, cells = [], 0
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for entry in workbook.sheets_metadata:
                sheet = workbook.get_sheet_by_name(entry.name)
                limits.check_cells(cells := cells + sheet.height * sheet.width)
                if rows := _rows(sheet, percentages.get(entry.name, set())):
                    found.append((entry.name, entry.visible == SheetVisibleEnum.Visible, rows))
    except PasswordError as error:
        raise InputError(LOCKED) from error
    except (CalamineError, OSError) as error:
        raise InputError(f"it is corrupt, or not a spreadsheet ({error})") from error
    return found


def _rows(sheet: Any, percentages: set[tuple[int, int]]) -> list[list[str]]:
    top, left = sheet.start or (0, 0)
    return [
        [_shown(value, (y, x) in percentages) for x, value in enumerate(row, left)]
        for y, row in enumerate(sheet.to_python(), top)
    ]


def _shown(value: Any, percentage: bool) -> str:
    if isinstance(value, float):
        return f"{value * 100:.6g}%" if percentage else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
