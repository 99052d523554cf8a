"""Reads what calamine does not report: a workbook's size and its percentage cells.

Both formats store 51% as 0.51.
"""

import io
import re
import zipfile
from functools import cache

from kgbuild.core import limits
from kgbuild.documents.formats.package import Package

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"(?: s="(\d+)")?[^>]*(?<!/)>')
_BUILT_IN_PERCENTAGES = ("9", "10")
_QUOTED = re.compile(r'"[^"]*"|\\.')
_ODS_PERCENTAGE = re.compile(rb'office:value-type="percentage" office:value="[^"]*"')


def percentages(package: Package) -> dict[str, set[tuple[int, int]]]:
    """The row and column of each such cell, by the name of its sheet in an .xlsx file."""
    workbook = package.xml("xl/workbook.xml")
    if workbook is None:
        return {}
    parts, styles = package.links("xl/workbook.xml", "worksheet"), _percentage_styles(package)
    found = {}
    for sheet in workbook.iter("{*}sheet"):
        part = next((parts.get(value) for key, value in sheet.items() if key.endswith("}id")), None)
        if part in package.sizes:
            found[sheet.get("name")] = _styled(package.read(part), styles)
    return found


def _styled(sheet: bytes, styles: set[bytes]) -> set[tuple[int, int]]:
    places, height, width = set(), 0, 0
    for cell in _FILLED_CELL.finditer(sheet):
        row, column = int(cell[2]), _column(cell[1])
        height, width = max(height, row), max(width, column)
        if cell[3] in styles:
            places.add((row - 1, column - 1))
    # calamine holds every cell up to the last, so one stray value could fill the memory.
    limits.check_cells(height * width)
    return places


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**i for i, letter in enumerate(reversed(letters)))


def _percentage_styles(package: Package) -> set[bytes]:
    styles = package.xml("xl/styles.xml")
    if styles is None:
        return set()
    own = (f for f in styles.iter("{*}numFmt") if "%" in _QUOTED.sub("", f.get("formatCode", "")))
    formats = {*_BUILT_IN_PERCENTAGES, *(format.get("numFmtId") for format in own)}
    numbered = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % i for i, style in numbered if style.get("numFmtId") in formats}


def with_percentages_as_shown(package: Package) -> bytes:
    """An .ods file in which those cells are text. It stores what each cell shows, too."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part in {"mimetype", "META-INF/manifest.xml", "content.xml"} & set(package.sizes):
            data = _ODS_PERCENTAGE.sub(b'office:value-type="string"', package.read(part))
            archive.writestr(part, data)
    return file.getvalue()
