"""Keys and values about one subject: an infobox, or a run of `Key: value` lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.documents.words import MAIL_KEYS
from kgbuild.extractors.structured import fields
from kgbuild.extractors.structured.offices import is_title
from kgbuild.extractors.structured.page import Line, Page, Table, extent
from kgbuild.extractors.structured.words import meaning, plain, unbracketed

CONFIDENCE, OPEN_CONFIDENCE = 0.93, 0.8
_KEYED = re.compile(r"([^\W\d_][^:\t]{1,40}?) ?: +(\S.*)")


class Pair(NamedTuple):
    key: str
    lines: Sequence[str]
    start: int
    end: int


def read(page: Page) -> Iterator[Triple]:
    for table in filter(is_infobox, page.tables):
        pairs = [
            Pair(key.text.rstrip(": "), value.lines, *extent(row))
            for row in table.rows
            if len(row) == 2
            for key, value in [row.values()]
        ]
        alone = [cell.lines for cell in table.rows[0].values() if len(table.rows[0]) == 1]
        titles = [lines[0] for lines in alone if len(lines) == 1]
        titles += [page.wording(b) for b in table.above[:1] if b.kind in ("caption", "heading")]
        yield from _describe(pairs, titles, page)
    for above, pairs in _runs(page):
        heading = [above.text] if above and above.block.start == above.start else []
        yield from _describe(pairs, [page.clean(text, "heading") for text in heading], page)


def is_infobox(table: Table) -> bool:
    """Whether its keys run down the first of two columns."""
    pairs = [list(row.values()) for row in table.rows if len(row) == 2]
    if not pairs or sum(len(row) > 2 for row in table.rows) > len(pairs) / 4:
        return False
    if all(meaning(cell.text) for cell in pairs[0]):
        return False
    known = {meaning(key.text) for key, _ in pairs} - {None}
    keyed = sum(plain(value.header or "") == plain(key.text) for key, value in pairs)
    return 2 * keyed > len(pairs) or len(known) >= 2


def _runs(page: Page) -> Iterator[tuple[Line | None, list[Pair]]]:
    """Each run of keyed lines, with the line above it. A second `Name:` starts another."""
    above: Line | None = None
    run: list[Pair] = []
    for line in page.lines:
        keyed = line.block.table is None and ":" in line.text[:50]
        found = _KEYED.fullmatch(page.clean(line.text, "item")) if keyed else None
        again = found and meaning(found[1]) in ("name", "company")
        if run and (not found or (again and plain(found[1]) in {plain(p.key) for p in run})):
            yield above, run
            above, run = None, []
        if found:
            run.append(Pair(found[1], [found[2]], line.start, line.end))
        else:
            above = line
    if run:
        yield above, run


def _describe(pairs: list[Pair], titles: list[str], page: Page) -> Iterator[Triple]:
    if any(MAIL_KEYS.get(pair.key.lower()) in ("To", "From") for pair in pairs):
        return
    subject = _subject(pairs, titles, page)
    if subject is None:
        return
    stated = [list(fields.state(subject, pair.key, pair.lines, page.names)) for pair in pairs]
    counts = Counter(plain(pair.key) for pair in pairs)
    for pair, claims in zip(pairs, stated, strict=True):
        yield from page.cite(claims, pair.start, pair.end, CONFIDENCE)
        # A key that comes twice, or an office in a person's box, is about a section of the box.
        sectional = counts[plain(pair.key)] > 1 or is_title(pair.key)
        if any(stated) and not claims and not sectional:
            described = fields.describe(subject, pair.key, pair.lines, page.names)
            yield from page.cite(described, pair.start, pair.end, OPEN_CONFIDENCE)


def _subject(pairs: list[Pair], titles: list[str], page: Page) -> Argument | None:
    """The value of `Name`, or else the box's title, or else the page's, typed by the keys."""
    values = {meaning(pair.key) or "": pair.lines[0] for pair in pairs[::-1]}
    votes = Counter(fields.FIELDS[key].subject for key in values if key in fields.FIELDS)
    kinds = [kind for kind, _ in votes.most_common() if kind not in ("ANY", "PARTY")]
    own = [values[key] for key in ("name", "company") if key in values]
    if not kinds and not (own and len(pairs) > 1):
        return None
    several = votes.total() > 1
    for text in map(unbracketed, (*own, *titles, *([page.title] if len(pairs) > 1 else []))):
        name = page.names.any(text)
        if name and (not kinds or name.type in (*kinds, "PLACE") or text in own):
            return name
        vouched = kinds and (several or text in own)
        if vouched and (name := page.names.of_type(kinds[0], text, sure=True)):
            return name
    return _opening_name(kinds[0], page) if several and kinds else None


def _opening_name(kind: str, page: Page) -> Argument | None:
    """An article opens with the name of its subject."""
    prose = (s for s in page.analysis.sentences if s.passage.kind == "paragraph")
    first = next((s.tree for s in prose if len(s.tree.words) > 8), None)
    name = first.words[1].name or first.words[0].name if first else None
    return Argument(name.label, kind, name.label) if name and name.type == kind else None
