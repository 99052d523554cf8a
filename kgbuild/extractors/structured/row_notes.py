"""Reads the dates, amounts and hedges in a table row as qualifiers of its fact."""

from kgbuild.extractors.structured.cell_names import Names
from kgbuild.extractors.structured.facts import NONE, Notes, date_in, noted, period, standing
from kgbuild.extractors.structured.page import Row
from kgbuild.extractors.structured.words import unbracketed

PARTICULARS = ("date", "start", "end", "amount", "share", "seller", "status")


def row_notes(row: Row, columns: dict[str, int], names: Names) -> Notes:
    notes = NONE
    for name in PARTICULARS:
        cell = row.get(columns.get(name, -1))
        if cell is None:
            continue
        text = unbracketed(cell.text)
        if name == "status":
            notes |= standing(text)
        elif name == "date":
            notes |= period(text)
        elif name in ("start", "end"):
            notes |= noted(name, date_in(text), "DATE")
        elif name == "seller":
            seller = names.party(text, sure=True)
            notes |= noted("from", seller.label, seller.type) if seller else NONE
        elif any(map(str.isdigit, text)):
            notes |= noted(name, _with_unit(text, name, cell.header or ""), "NUMBER")
    return notes


def _with_unit(figure: str, role: str, header: str) -> str:
    """`40` under `Price ($ million)` is `$40 million`."""
    if not figure.replace(",", "").replace(".", "").isdigit():
        return figure
    if role == "share":
        return f"{figure}%"
    unit = header.partition("(")[2].rstrip(")").removeprefix("in ")
    sign = next((sign for sign in "$€£¥" if sign in unit), "")
    return f"{sign}{figure} {unit.replace(sign, '').strip()}".strip()
