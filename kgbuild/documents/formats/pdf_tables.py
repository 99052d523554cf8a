"""The cells of a PDF page as a table: rows by their baselines, columns by what they overlap."""

from collections.abc import Iterator

from kgbuild.documents.formats.pdf_lines import Line
from kgbuild.documents.prose import Piece, cell_of, table_pieces
from kgbuild.documents.tables import Cell


def pieces(cells: list[list[Line]]) -> Iterator[Piece]:
    """`cells` has the lines of each cell, in the order in which they were drawn."""
    rows: list[list[list[Line]]] = []
    for cell in cells:
        if rows and cell[0].left > rows[-1][-1][0].left:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    columns = [cell[0] for cell in max(rows, key=len)]
    return table_pieces([_row(row, columns) for row in rows])


def _row(row: list[list[Line]], columns: list[Line]) -> list[Cell]:
    cells: list[Cell] = []
    for lines in row:
        first = lines[0]
        overlaps = [min(first.right, c.right) - max(first.left, c.left) for c in columns]
        column = len(cells) if len(row) == len(columns) else overlaps.index(max(overlaps))
        cells += [cell_of([])] * (column - len(cells))
        text = "\n".join(line.text for line in lines)
        cells.append(cell_of([Piece(text)], all(line.bold for line in lines)))
    return cells
