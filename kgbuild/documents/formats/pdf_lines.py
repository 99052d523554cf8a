"""The lines of one PDF page, each with its position, size and font."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mode
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from kgbuild.documents.cleaning import BULLET, NUMBERING, raised_text

# Digits and footnote signs are taken apart from letters, because they may be raised.
_TOKEN = re.compile(r"\d+|[*∗†‡]+|[^\s\d*∗†‡\x02]+\x02?|\x02")
_MARKER = re.compile(rf"{BULLET}|{NUMBERING}")
_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|mediital|bx\d", re.IGNORECASE)
_FIXED = re.compile(r"courier|mono(?!type)|monl|consol|menlo|[cs][mf]tt", re.IGNORECASE)
# Older TeX sets an accent as a character of its own, before its letter.
_ACCENTS = {
    "´": "\u0301",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¸": "\u0327",
    "`": "\u0300",
}
_LOOSE_ACCENT = re.compile(r"([´¨ˆ]|(?<=\w)`)([aeiouıAEIOU])|(˜)([anoANO])|(¸)([cC])")
_CELL_GAP = 1.6  # in ems


@dataclass(slots=True)
class Line:
    """`y` is the baseline, and grows down the page. A table's row is one line for each cell."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    bold: bool
    fixed_width: bool

    def beside(self, other: "Line") -> bool:
        return self.page == other.page and abs(self.y - other.y) < self.size * 0.5

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right

    def same_size(self, other: "Line") -> bool:
        return abs(self.size - other.size) <= self.size * 0.06


class _Token(NamedTuple):
    text: str
    at: int
    spaced: bool
    angle: int
    left: float
    right: float
    y: float
    size: float


def page_lines(textpage: Any, page: int) -> list[Line]:
    """In the order in which the page draws them, which is nearly always the order of reading."""
    tokens = _tokens(textpage.raw)
    if not tokens:
        return []
    # Text at another angle is a watermark, a stamp in the margin or the label of an axis.
    upright = Counter(token.angle for token in tokens).most_common(1)[0][0]
    rows = _rows(_without_line_numbers([token for token in tokens if token.angle == upright]))
    lines = [
        _line(textpage.raw, page, cell)
        for i, row in enumerate(rows)
        for cell in ([row] if _is_justified(row, rows[max(0, i - 2) : i + 3]) else _cells(row))
    ]
    return [line for line in lines if line.text]


def _tokens(handle: Any) -> list[_Token]:
    count = pdfium.FPDFText_CountChars(handle)
    codes = (pdfium.FPDFText_GetUnicode(handle, i) for i in range(count))
    text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
    matrix, box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    tokens = []
    for start, end in _spans(handle, text):
        pdfium.FPDFText_GetMatrix(handle, start, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, start, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, end - 1, box)
        size = abs(pdfium.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d)
        if not math.isfinite(size + matrix.a + matrix.b + x.value + y.value):
            continue
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        tokens.append(
            _Token(
                # PDFium writes \x02 for a hyphen that ends a line.
                text=text[start:end].replace("\x02", "-"),
                at=start,
                spaced=text[start - 1].isspace(),
                angle=round(math.degrees(angle) / 15) % 24,
                left=x.value * cos + y.value * sin,
                right=max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin),
                y=x.value * sin - y.value * cos,
                size=max(size, 1.0),
            )
        )
    return tokens


def _spans(handle: Any, text: str) -> Iterator[tuple[int, int]]:
    """Each token's place. A number is parted where its figures get smaller: 10⁶ is not 106."""
    box = pdfium.FS_RECTF()

    def height(i: int) -> int:
        pdfium.FPDFText_GetLooseCharBox(handle, i, box)
        return round(box.top - box.bottom)

    for found in _TOKEN.finditer(text):
        start, end = found.span()
        if found[0].isdecimal() and height(end - 1) < (usual := height(start)) * 0.85:
            small = next(i for i in range(start, end) if height(i) < usual * 0.85)
            yield start, small
            start = small
        yield start, end


def _without_line_numbers(tokens: list[_Token]) -> list[_Token]:
    """Pleadings and bills number their lines: figures in the margin, in even steps."""
    letters = sorted(token.left for token in tokens if token.text[0].isalpha())
    if not letters:
        return tokens
    # A running head may stand further out than the text.
    left, right = letters[len(letters) // 50], letters[-1 - len(letters) // 50]
    figures = [token for token in tokens if token.text.isdecimal() and len(token.text) < 4]
    for margin in (
        [token for token in figures if token.right < left - token.size * 0.4],
        [token for token in figures if token.left > right + token.size * 8],
    ):
        margin.sort(key=lambda token: token.y)
        steps = [(int(b.text) - int(a.text), round(b.y - a.y)) for a, b in pairwise(margin)]
        rises = [rise for step, rise in steps if step in (1, 5)]
        even = sum(abs(rise - mode(rises)) <= 1 for rise in rises) if len(rises) < 200 else 0
        if even >= max(2, len(steps) * 0.7):
            numbers = set(margin)
            return [token for token in tokens if token not in numbers]
    return tokens


def _rows(tokens: list[_Token]) -> list[list[_Token]]:
    rows: list[list[_Token]] = []
    for token in tokens:
        if rows and _continues(rows[-1][-1], token):
            rows[-1].append(token)
        else:
            rows.append([token])
    return rows


def _continues(last: _Token, token: _Token) -> bool:
    size = max(last.size, token.size)
    return abs(token.y - last.y) < size * 0.6 and token.left > last.left - size


def _cells(row: list[_Token]) -> list[list[_Token]]:
    """The row, parted at gaps too wide for a space."""
    cells = [[row[0]]]
    for last, token in pairwise(row):
        gap = (token.left - last.right) / max(last.size, token.size)
        marked = len(cells[-1]) < 6 and _MARKER.fullmatch("".join(t.text for t in cells[-1]) + " ")
        if gap > _CELL_GAP and not (marked and gap < 4):
            cells.append([])
        cells[-1].append(token)
    return cells


def _is_justified(row: list[_Token], near: list[list[_Token]]) -> bool:
    """A loose line has the same wide gap after every word, and ends where the lines by it end."""
    gaps = [token.left - last.right for last, token in pairwise(row) if token.spaced]
    gaps = gaps[1:] if _MARKER.fullmatch(row[0].text + " ") else gaps
    if not gaps or min(gaps) < row[0].size or max(gaps) - min(gaps) > row[0].size * 0.1:
        return False
    flush = (other for other in near if abs(other[-1].right - row[-1].right) < 1)
    return any(len(other) > 2 and len(_cells(other)) == 1 for other in flush)


def _line(handle: Any, page: int, tokens: list[_Token]) -> Line:
    by_size = sorted(tokens, key=lambda token: token.size)
    main = by_size[len(tokens) // 2]
    fonts = [_font(handle, tokens[i].at) for i in (0, len(tokens) // 2, -1)]
    return Line(
        text=_LOOSE_ACCENT.sub(_accented, _text(tokens, main)).strip(),
        page=page,
        left=tokens[0].left,
        right=tokens[-1].right,
        y=main.y,
        size=main.size,
        bold=all(_BOLD.search(font) for font in fonts),
        fixed_width=all(_FIXED.search(font) for font in fonts),
    )


def _text(tokens: list[_Token], main: _Token) -> str:
    """The words, without raised footnote marks."""
    parts = [""]
    last = tokens[0]
    for raised, run in groupby(tokens, lambda token: _is_raised(token, main)):
        text = ""
        for token in run:
            # PDFium also puts a space wherever the baseline moves.
            moved = abs(token.y - last.y) > main.size * 0.1
            apart = token.left - last.right > main.size * 0.12 if moved else token.spaced
            text += " " * apart + token.text
            last = token
        if text := raised_text(parts[-1], text) if raised else text:
            parts.append(text)
    # PDFium gives characters beyond U+FFFF in two halves.
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _is_raised(token: _Token, main: _Token) -> bool:
    return token.size < main.size * 0.9 and token.y < main.y - main.size * 0.15


def _font(handle: Any, index: int) -> str:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return name.value.decode("latin-1")


def _accented(found: re.Match[str]) -> str:
    accent, letter = filter(None, found.groups())
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
