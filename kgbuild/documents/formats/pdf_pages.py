"""A PDF's pages without their running heads and page numbers, and in the order of reading."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from statistics import median

from kgbuild.documents.cleaning import PAGE_NUMBER
from kgbuild.documents.formats.pdf_lines import Line
from kgbuild.documents.lines import ends_sentence, is_prose, is_unfinished

_EDGE_ROWS = 3
# From one baseline to the next, in ems of the body text.
_APART = 1.7
_FAR_APART = 2.2
_DIGITS = re.compile(r"\d+")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s?\w{1,4}\Z")


def body_lines(pages: list[list[Line]]) -> tuple[list[Line], list[tuple[str, str]]]:
    """The lines to read, and each other text once, with the reason for leaving it out."""
    edges = [edge for page in pages for edge in _edges(page)]
    places: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for edge in edges:
        for row in edge[:_EDGE_ROWS]:
            places[_wording(row)][round(row[0].y / 4)] += 1
    size = body_size([line for page in pages for line in page])
    furniture = {id(line) for edge in edges for line in _furniture(edge, places, size)}
    if len(furniture) == sum(map(len, pages)):
        # Every page says the same, so that is the text.
        furniture = {id(n) for page in pages for n in page if PAGE_NUMBER.fullmatch(n.text)}
    kept = [_in_columns([line for line in page if id(line) not in furniture]) for page in pages]
    lines = [line for page in kept for line in page]
    reasons = dict.fromkeys(furniture, "running head")
    reasons |= dict.fromkeys(map(id, _code(lines)), "code")
    reasons |= {id(n): "table of contents" for n in lines if _CONTENTS_ENTRY.search(n.text[-30:])}
    removed = {
        (line.text, reasons[id(line)]): None
        for page in pages
        for line in page
        if id(line) in reasons and not PAGE_NUMBER.fullmatch(line.text)
    }
    return [line for line in lines if id(line) not in reasons], list(removed)


def body_size(lines: list[Line]) -> float:
    """The size in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def _edges(page: list[Line]) -> tuple[list[list[Line]], ...]:
    """The page's rows from the top down to its middle, and from the bottom up."""
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: line.y):
        if rows and line.beside(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    if len(rows) < 2:
        return (rows,)
    widest = max(range(1, len(rows)), key=lambda i: rows[i][0].y - rows[i - 1][0].y)
    middle = widest if len(rows) < 2 * _EDGE_ROWS else len(rows) // 2
    return rows[:middle], rows[middle:][::-1]


def _wording(row: list[Line]) -> str:
    """What stays the same from page to page: a sentence's numbers are facts, not page numbers."""
    texts = sorted(line.text for line in row)
    if any(ends_sentence(text) and "©" not in text for text in texts):
        return " ".join(text for text in texts if not PAGE_NUMBER.fullmatch(text))
    return " ".join(sorted(_DIGITS.sub("", " ".join(texts)).split()))


def _furniture(
    edge: list[list[Line]], places: dict[str, Counter[int]], size: float
) -> Iterator[Line]:
    """The outermost rows, as long as they are page numbers or small print, or recur."""
    rows = edge[:_EDGE_ROWS]
    gaps = [abs(b[0].y - a[0].y) / size for a, b in pairwise(edge[: _EDGE_ROWS + 1])] + [math.inf]
    recurring = len(list(takewhile(lambda row: _recurs(row, places), rows)))
    for i, row in enumerate(rows):
        text = row[0].text
        label = not (ends_sentence(text) or is_unfinished(text) or text[0].islower())
        numbers = sum(bool(PAGE_NUMBER.fullmatch(line.text)) for line in row)
        set_apart = any(gap > _APART for gap in gaps[i:recurring])
        running = _recurs(row, places) and (
            set_apart
            or gaps[i] > _APART
            or (numbers and len(row) > 1)
            or (label and len(text) < 40 and ". " not in text)
        )
        numbered = numbers == len(row) == 1 and gaps[i] > _APART
        beside_number = numbers == 1 and len(row) == 2 and i == 0
        marginal = label and gaps[i] > _FAR_APART and (beside_number or row[0].size < size * 0.9)
        if not (running or numbered or marginal):
            return
        yield from row


def _recurs(row: list[Line], places: dict[str, Counter[int]]) -> bool:
    seen = places[_wording(row)]
    return sum(seen[round(row[0].y / 4) + step] for step in (-1, 0, 1)) > 1


def _in_columns(page: list[Line]) -> list[Line]:
    """Some programs draw two columns a row at a time; those are put one after the other."""
    pairs = [
        (a, b)
        for a, b in pairwise(page)
        if a.beside(b) and a.right < b.left and min(len(a.text), len(b.text)) > 20
    ]
    wrapped = min(sum(pair[side].text[0].islower() for pair in pairs) for side in (0, 1))
    if len(pairs) < 3 or wrapped < len(pairs) / 4:
        return page
    gutter = median(b.left for _, b in pairs) - 2
    ordered: list[Line] = []
    right: list[Line] = []
    for line in page:
        if line.left < gutter < line.right:
            ordered += right
            right = []
        (right if line.left >= gutter else ordered).append(line)
    return ordered + right


def _code(lines: list[Line]) -> Iterator[Line]:
    """Fixed-width lines are code, unless they are sentences or the whole document is typed so."""
    if sum(line.fixed_width for line in lines) < len(lines) / 2:
        for fixed, group in groupby(lines, lambda line: line.fixed_width):
            run = list(group)
            if fixed and not is_prose(" ".join(line.text for line in run)):
                yield from run
