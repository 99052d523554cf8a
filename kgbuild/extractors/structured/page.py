"""Splits a document into lines and tables, and turns the claims found in them into records."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from kgbuild.claims.recording import triple
from kgbuild.claims.types import Argument, Claim
from kgbuild.core.records import Block, Source, Triple
from kgbuild.documents.cleaning import Cleaner
from kgbuild.documents.passages import blocks_of
from kgbuild.extractors.structured.cell_names import Names, has_legal_form
from kgbuild.extractors.structured.splitting import leading_name, separate
from kgbuild.extractors.structured.words import any_of, has, unbracketed
from kgbuild.syntax.analysis import Analysis

_WORD = re.compile(r"[^\W_]")
_SITE_NAME = re.compile(r" [-–—|] .*")
_OF = "(?i:of|de|der|di|da|do|della)"
_NOTE_MARK = re.compile(r"(?<=\S) ?(?:\(\d\d?\))+\Z")
_OPENING = 1_000  # characters
SHORT = 120  # characters; a longer line is prose


class Line(NamedTuple):
    """A line as it was typed, or a table's row with a tab between its cells."""

    start: int
    end: int
    text: str
    block: Block


class Cell(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]
    header: str | None

    @property
    def text(self) -> str:
        return " ".join(self.lines)


Row = dict[int, Cell]


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]
    above: list[Block]  # the nearest first


def extent(row: Row) -> tuple[int, int]:
    return min(cell.start for cell in row.values()), max(cell.end for cell in row.values())


class Page:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.text = analysis.document.text
        self.names = Names(analysis)
        self.blocks = [block for block in blocks_of(analysis.document) if block.kind != "code"]
        self._cleaner = Cleaner(self.text)

    def clean(self, text: str, kind: str = "paragraph") -> str:
        """Without footnote marks and Markdown, or the bullet of an "item"."""
        return self._cleaner.clean(text, kind).text

    def wording(self, block: Block) -> str:
        return self.clean(self.text[block.start : block.end], block.kind)

    @cached_property
    def lines(self) -> list[Line]:
        found: list[Line] = []
        for (table, _), run in groupby(self.blocks, lambda block: (block.table, block.row)):
            lines = [line for block in run for line in self._lines_of(block)]
            if table is not None and len({line.block.column for line in lines}) == len(lines) > 1:
                text = "\t".join(line.text for line in lines)
                lines = [Line(lines[0].start, lines[-1].end, text, lines[0].block)]
            found += lines
        return found

    def _lines_of(self, block: Block) -> Iterator[Line]:
        start = block.start
        for text in self.text[block.start : block.end].splitlines(keepends=True):
            if _WORD.search(text):
                first = start + len(text) - len(text.lstrip())
                content = text.strip().replace("\xa0", " ")
                yield Line(first, first + len(content), content, block)
            start += len(text)

    def line_at(self, offset: int) -> int:
        return max(0, bisect_right(self.lines, offset, key=lambda line: line.start) - 1)

    @cached_property
    def tables(self) -> list[Table]:
        cells: dict[int, dict[int, Row]] = defaultdict(lambda: defaultdict(dict))
        above: dict[int, list[Block]] = {}
        for n, block in enumerate(self.blocks):
            if block.table is None or block.row is None or block.column is None:
                continue
            if block.table not in above:
                nearest = self.blocks[max(0, n - 2) : n][::-1]
                above[block.table] = nearest[: _count_outside_tables(nearest)]
            lines = tuple(
                filter(
                    None, (self.clean(_NOTE_MARK.sub("", x.text)) for x in self._lines_of(block))
                )
            )
            row = cells[block.table][block.row]
            if earlier := row.get(block.column):
                row[block.column] = earlier._replace(end=block.end, lines=earlier.lines + lines)
            elif lines:
                row[block.column] = Cell(block.start, block.end, lines, block.header)
        return [Table([row for row in rows.values() if row], above[n]) for n, rows in cells.items()]

    @cached_property
    def title(self) -> str:
        """The page's title or its opening heading, without the site's name."""
        heading = self.blocks and self.blocks[0].kind == "heading" and self.wording(self.blocks[0])
        return unbracketed(_SITE_NAME.sub("", self.analysis.document.title or heading or ""))

    @cached_property
    def owner(self) -> Argument | None:
        """The organisation whose document this is, or that it is about."""
        owner = self.analysis.owner
        if owner and (has_legal_form(owner.label) or not has(owner.label, "units")):
            return Argument(owner.label, owner.type, owner.label)
        if body := self._meeting_body():
            return body
        return None if self.names.person(self.title) else self.names.organisation(self.title)

    def _meeting_body(self) -> Argument | None:
        """`A meeting of the Board of Directors (the "Board") of Orlin AG was held`."""
        opening = unbracketed(self.text[:_OPENING].replace("\n\n", " ; "))
        if not has(opening, "meetings"):
            return None
        for found in re.finditer(
            rf"\b{any_of('bodies')} {_OF} (?:the |THE |la )?(.+?)(?= ;|\Z)", opening
        ):
            name = leading_name(separate(found[1], self.names)[0])
            if body := self.names.organisation(name):
                return body
        return None

    def cite(
        self, claims: Iterable[Claim], start: int, end: int, confidence: float
    ) -> Iterator[Triple]:
        """The claims' records, with `text[start:end]` as their source."""
        document = self.analysis.document
        source = None
        for claim in claims:
            if claim.object and claim.object.label.casefold() == claim.subject.label.casefold():
                continue
            page = bisect_right(document.pages, start, key=lambda page: page[1]) + 1
            source = source or Source(
                document.id, start, end, self.text[start:end], self.analysis.lang,
                page if page <= len(document.pages) else None, document.meta, date=document.date,
            )  # fmt: skip
            yield triple(replace(claim, confidence=confidence), source, "structured")


def _count_outside_tables(blocks: list[Block]) -> int:
    return next((n for n, block in enumerate(blocks) if block.table is not None), len(blocks))
