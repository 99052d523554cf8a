"""The paragraphs of plain text. A blank line ends one, unless the text is double-spaced."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, mode

from kgbuild.documents.cleaning import PAGE_BREAK
from kgbuild.documents.lines import (
    Line,
    ends_abbreviated,
    ends_sentence,
    has_marker,
    is_unfinished,
    starts_small,
)

_LINE = re.compile(r"([^\n\r\x0b\x0c\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_MARGIN = re.compile(r"\s*(?:>(?![\d=])\s*)*")
_END_OF_CLAUSE = re.compile(r"(?:[:;]|[,;] \w{1,3})\Z")
_DEFINED_TERM = re.compile(r"\((?:the )?[\"“]")
# The lengths of a line that a program or a typist wrapped.
_WRAPPED = range(41, 135)


def lines_of(text: str, start: int, end: int) -> list[Line]:
    lines, gap = [], 0
    for found in _LINE.finditer(text, start, end):
        margin = _MARGIN.match(found[1])
        indent = margin.end() if margin else 0
        if content := found[1][indent:].rstrip():
            quoted = found[1].count(">", 0, indent)
            lines.append(Line(found.start() + indent, content, indent, quoted, gap))
            gap = 0
        gap += not content or found[0].endswith("\u2029")
    return lines


class Spacing:
    """How one text is spaced: `gap` blank lines between the lines of a sentence, `width` long."""

    def __init__(self, lines: list[Line]) -> None:
        wraps = [(a, b) for a, b in pairwise(lines) if len(a.text) in _WRAPPED and _runs_on(a, b)]
        spaced = [(a, b) for a, b in wraps if b.gap]
        double = len(spaced) > max(1, len(wraps) / 5)
        self.gap = mode(b.gap for _, b in spaced) if double else 0
        self.width = median(len(a.text) for a, _ in wraps) if wraps else math.inf

    def paragraphs(self, lines: list[Line]) -> Iterator[list[Line]]:
        """Runs of lines. A page number in the middle of a sentence is left to the cleaner."""
        run: list[Line] = []
        breaks: list[Line] = []
        for line in lines:
            if run and line.gap and PAGE_BREAK.fullmatch(" " * line.indent + line.text):
                breaks.append(line)
                continue
            if run and not self._goes_on(run[-1], line, turned=bool(breaks)):
                yield from (run, *([number] for number in breaks))
                run = []
            run.append(line)
            breaks = []
        if run:
            yield from (run, *([number] for number in breaks))

    def _goes_on(self, last: Line, line: Line, turned: bool) -> bool:
        if last.quoted != line.quoted:
            return False
        if not (line.gap or turned) or _runs_on(last, line):
            return True
        if self.gap and starts_small(line.text) and ends_abbreviated(last.text):
            return True
        if len(last.text) not in _WRAPPED or last.text.isupper() or line.indent > last.indent + 2:
            return False
        if _END_OF_CLAUSE.search(last.text) or has_marker(line.text):
            return False
        if ends_sentence(last.text) and not ends_abbreviated(last.text):
            return False
        # A line of underlining, typed below the text, may have become a blank one.
        near = turned or 0 < line.gap <= self.gap * 3
        reach = last.indent + len(last.text) + len(line.text.split()[0])
        return near and reach >= self.width * 0.9


def _breaks_name(last: str, line: str) -> bool:
    """Text taken from a web page may break wherever the type changes, as round a party's name."""
    if _DEFINED_TERM.match(line):
        return last[-1].isalnum() or ends_abbreviated(last)
    in_capitals = last[-3:].isupper() and last[-1].isalpha() and not last.isupper()
    first = line[:10].split()[0]
    return (
        in_capitals
        and len(last) >= _WRAPPED.stop
        and first.isupper()
        and is_unfinished(first.lower())
    )


def _runs_on(last: Line, line: Line) -> bool:
    """Whether a sentence plainly goes on, whatever lies between the two lines."""
    if _breaks_name(last.text, line.text):
        return True
    if len(last.text) <= 40 or ends_sentence(last.text) or has_marker(line.text):
        return False
    if starts_small(line.text):
        return not last.text.endswith(":")
    dangling = is_unfinished(last.text) and last.text[-1].isalpha()
    return dangling and len(last.text) in _WRAPPED and not _END_OF_CLAUSE.search(last.text)
