"""A PDF's lines as paragraphs, kept whole over the end of a column or a page."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

from kgbuild.documents.formats import pdf_tables
from kgbuild.documents.formats.pdf_lines import Line
from kgbuild.documents.formats.pdf_pages import body_lines, body_size
from kgbuild.documents.lines import (
    could_stand_alone,
    ends_sentence,
    has_marker,
    is_heading,
    is_typed_break,
    is_unfinished,
    opens_sentence,
)
from kgbuild.documents.prose import CAPTION_LABEL, Piece, caption_text

# How many footnotes, captions and cells may stand between the two halves of a sentence.
_MOST_ASIDES = 200
# An item or a heading may be numbered with no stop: "2 Methods".
_BARE_NUMBER = re.compile(r"\d{1,2} [A-Z]")


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    kind: str
    full: bool = False  # its last line reaches the margin


def pieces(pages: list[list[Line]]) -> list[Piece]:
    lines, removed = body_lines(pages)
    found: list[Piece] = []
    page = -1
    for table, run in groupby(_rejoined(_Flow(lines).paragraphs()), _page_of_cell):
        if table is not None:
            found.append(Piece("", turns=(0,) * (table - page)))
            found += pdf_tables.pieces([cell.lines for cell in run])
            page = max(page, table)
            continue
        for paragraph in run:
            found.append(_piece(paragraph, page))
            page += len(found[-1].turns)
    found.append(Piece("", turns=(0,) * (len(pages) - 1 - page)))
    return found + [Piece(text, removed=reason) for text, reason in removed]


def _page_of_cell(paragraph: _Paragraph) -> int | None:
    return paragraph.lines[0].page if paragraph.kind == "cell" else None


def _piece(paragraph: _Paragraph, page: int) -> Piece:
    """`page` is the last that has begun."""
    parts, turns, length = [], [], 0
    for line in paragraph.lines:
        turns += [length] * (line.page - page)
        page = max(page, line.page)
        closed_dash = line.text.endswith("—") and not line.text.endswith(" —")
        parts.append(line.text + ("" if closed_dash else "\n"))
        length += len(parts[-1])
    text = "".join(parts).rstrip()
    if paragraph.kind != "caption":
        return Piece(text, paragraph.kind, tuple(turns))
    said = caption_text(text)
    return Piece(said or text, turns=(0,) * len(turns), removed=None if said else "caption")


class _Flow:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.steps: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for above, line in pairwise(lines):
            if _is_below(above, line) and not ends_sentence(above.text):
                self.steps[round(line.size)][round(line.y - above.y)] += len(above.text)
        self.body_size = body_size(lines)
        self.leading = {size: steps.most_common(1)[0][0] for size, steps in self.steps.items()}

    def paragraphs(self) -> list[_Paragraph]:
        found: list[_Paragraph] = []
        for i, line in enumerate(self.lines):
            if found and self._continues(found[-1], i):
                found[-1].lines.append(line)
            else:
                found.append(_Paragraph([line], self._opening_kind(i)))
            found[-1].full = self._is_full(i, wrapped=len(found[-1].lines) > 1)
        for paragraph in found:
            if paragraph.kind != "cell" and self._is_heading(paragraph):
                paragraph.kind = "heading"
            _unnumber(paragraph)
        return found

    def _is_full(self, i: int, wrapped: bool) -> bool:
        """Whether line `i` reaches the margin. A paragraph that has `wrapped` needs less proof."""
        line = self.lines[i]
        letters, share = (15, 0.7) if wrapped else (45, 0.8)
        return len(line.text) > letters and line.right - line.left > self._width(i) * share

    def _width(self, i: int) -> float:
        """The room that line `i` had, going by the lines round it."""
        line = self.lines[i]
        near = [other for other in self.lines[max(0, i - 4) : i + 4] if other.same_size(line)]
        rights = [other.right for other in near if abs(other.left - line.left) < line.size * 4]
        return max([line.right, *rights]) - line.left

    def _opening_kind(self, i: int) -> str:
        line = self.lines[i]
        if CAPTION_LABEL.match(line.text):
            return "caption"
        if self._in_row(i):
            return "cell"
        return "item" if has_marker(line.text) else "paragraph"

    def _in_row(self, i: int) -> bool:
        line = self.lines[i]
        return any(o is not line and o.beside(line) for o in self.lines[max(0, i - 1) : i + 2])

    def _continues(self, paragraph: _Paragraph, i: int) -> bool:
        last, line = self.lines[i - 1], self.lines[i]
        if not _is_below(last, line):
            return False
        goes_on = line.text[0].islower() or is_unfinished(last.text)
        mid_sentence = paragraph.full and not ends_sentence(last.text)
        if has_marker(line.text):
            wrapped = mid_sentence and paragraph.kind != "item" and not last.text.endswith(":")
            return wrapped and line.text[0] in "(–—-0123456789"
        step = (line.y - last.y) / self.leading.get(round(line.size), line.size * 1.3)
        if step > 1.2:
            # A superscript or a symbol may push two lines of one paragraph apart.
            pushed = step < 1.5 and last.bold == line.bold and not opens_sentence(line.text)
            return mid_sentence and paragraph.kind != "cell" and (goes_on or pushed)
        return goes_on or not self._is_set_off(paragraph, i)

    def _is_set_off(self, paragraph: _Paragraph, i: int) -> bool:
        """Whether something other than space above it shows that line `i` begins a block."""
        last, line = self.lines[i - 1], self.lines[i]
        ended, first = ends_sentence(last.text), len(paragraph.lines) == 1
        shift = (line.left - last.left) / line.size
        if self._in_row(i) or (last.bold != line.bold and not paragraph.full):
            return True
        if (shift < -0.5 and _BARE_NUMBER.match(line.text)) or (
            ended and not first and abs(shift) > 0.8
        ):
            return True
        if paragraph.kind == "item" and shift > 0.5:
            return False
        if first and paragraph.kind != "item" and self._is_bare_list(i):
            return True
        letter = max(last.right - last.left, 1) / len(last.text)
        return is_typed_break(last.text, line.text, round(self._width(i - 1) / letter), first)

    def _is_bare_list(self, i: int) -> bool:
        """Browsers draw bullets as shapes, which leaves only short lines, each with a capital."""
        pair = self.lines[i - 1 : i + 1]
        if not all(len(line.text) < 45 and could_stand_alone(line.text) for line in pair):
            return False
        # In a narrow column, a sentence may begin that way too; then it goes on below.
        step = pair[1].y - pair[0].y
        for above, line in pairwise(self.lines[i : i + 4]):
            if not (0 < line.y - above.y < step * 1.1 and line.same_size(above)):
                break
            if line.text[0].islower():
                return False
        return not pair[1].text.endswith(":")

    def _is_heading(self, paragraph: _Paragraph) -> bool:
        lines = paragraph.lines
        if len(lines) > 3 or paragraph.kind == "caption" or lines[-1].text.endswith("."):
            return False
        if lines[0].size > self.body_size * 1.1 or all(line.bold for line in lines):
            return True
        return len(lines) == 1 and paragraph.kind != "item" and is_heading(lines[0].text)


def _unnumber(paragraph: _Paragraph) -> None:
    """Take off a bare number that hangs in the margin, or heads a heading."""
    first, *rest = paragraph.lines
    hangs = bool(rest) and rest[0].left - first.left > first.size * 0.5
    if _BARE_NUMBER.match(first.text) and (hangs or paragraph.kind == "heading"):
        first.text = first.text.partition(" ")[2]
        paragraph.kind = "item" if paragraph.kind == "paragraph" else paragraph.kind


def _is_below(above: Line, line: Line) -> bool:
    near = line.size * 0.5 <= line.y - above.y < line.size * 3.2
    return above.page == line.page and near and line.overlaps(above) and line.same_size(above)


def _rejoined(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Join each sentence that breaks off to its other half; what stood between them moves aside."""
    done: list[_Paragraph] = []
    waiting = paragraphs[::-1]
    while waiting:
        paragraph = waiting.pop()
        while (skip := _other_half(paragraph, waiting)) is not None:
            between = [waiting.pop() for _ in range(skip)]
            # A footnote goes before the paragraph, so that it stays on its own page.
            done += [p for p in between if p.lines[0].page <= paragraph.lines[0].page]
            rest = waiting.pop()
            waiting += [p for p in between[::-1] if p.lines[0].page > paragraph.lines[0].page]
            paragraph.lines += rest.lines
            paragraph.full = rest.full
        done.append(paragraph)
    return done


def _other_half(paragraph: _Paragraph, waiting: list[_Paragraph]) -> int | None:
    """How many paragraphs stand between this one and the rest of its last sentence."""
    last = paragraph.lines[-1]
    if paragraph.kind not in ("paragraph", "item") or ends_sentence(last.text):
        return None
    unfinished = is_unfinished(last.text)
    if last.text.endswith((":", ";")) or not (paragraph.full or unfinished):
        return None
    for skip, other in enumerate(waiting[: -_MOST_ASIDES - 1 : -1]):
        first = other.lines[0]
        if first.page > last.page + 2:
            return None
        lone = len(other.lines) == 1 and not (other.full or ends_sentence(first.text))
        if other.kind == "paragraph" and first.same_size(last):
            elsewhere = first.page > last.page or (first.y < last.y and not first.overlaps(last))
            if first.text[0].islower() and (elsewhere or skip):
                return skip
            if not lone:
                fresh = not unfinished and opens_sentence(first.text)
                return skip if elsewhere and not fresh else None
        elif other.kind in ("heading", "item") and first.size >= last.size * 0.95:
            return None
    return None
