"""Tables with a header row and a column of names: officers, subsidiaries, deals, any register."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kgbuild.claims.types import Argument, Claim
from kgbuild.core.records import Triple
from kgbuild.extractors.structured import fields, infoboxes, offices
from kgbuild.extractors.structured.facts import (
    NONE,
    Notes,
    particulars,
    standing,
)
from kgbuild.extractors.structured.lead_ins import TOPICS, Topic, topic
from kgbuild.extractors.structured.page import Cell, Page, Row, Table, extent
from kgbuild.extractors.structured.row_notes import PARTICULARS, row_notes
from kgbuild.extractors.structured.splitting import entry
from kgbuild.extractors.structured.words import has, meaning

CONFIDENCE, OPEN_CONFIDENCE = 0.94, 0.85
_SAMPLE = 30  # rows that settle what a column holds
# Relations that a date, a price or a share in the same row is about.
_DEALS = frozenset({
    "acquired", "owns", "subsidiary_of", "invested_in", "paid", "supplies", "contracted_with",
    "sued", "advises", "partner_of", "works_for", "leads", "member_of",
})  # fmt: skip
_EMPLOYERS = frozenset({"company", "employer", "memberships"})
# Where no column is headed "Name" or "Company", the rows are about the first of these.
_SUBJECTS = ("name", "last_name", "company", "subsidiaries", "acquisitions", "payee", "defendant")


@dataclass(frozen=True, slots=True)
class Layout:
    headers: dict[int, str]
    columns: dict[str, int]  # by the header's meaning
    subject: int
    kind: str  # the subjects' type
    topic: Topic | None


def read(page: Page) -> Iterator[Triple]:
    for table in page.tables:
        if infoboxes.is_infobox(table):
            continue
        headers, rows = headed(table)
        layout = _layout(headers, rows, table, page) if rows else None
        if layout is None:
            continue
        for row in rows:
            claims = list(_claims(row, layout, page))
            span = extent(row)
            yield from page.cite((c for c in claims if c.standard), *span, CONFIDENCE)
            yield from page.cite((c for c in claims if not c.standard), *span, OPEN_CONFIDENCE)


def headed(table: Table) -> tuple[dict[int, str], list[Row]]:
    """Each column's header and the rows below. An unmarked first row may read as headers."""
    rows = [row for row in table.rows if any(cell.header for cell in row.values())]
    if rows:
        return {n: c.header for row in rows for n, c in row.items() if c.header}, rows
    first = table.rows[0] if table.rows else {}
    if sum(bool(meaning(cell.text)) for cell in first.values()) >= 2:
        return {n: cell.text for n, cell in first.items()}, table.rows[1:]
    return {}, []


def _layout(headers: dict[int, str], rows: list[Row], table: Table, page: Page) -> Layout | None:
    columns: dict[str, int] = {}
    for n, header in sorted(headers.items()):
        columns.setdefault(meaning(header) or "", n)
    columns.pop("", None)
    named = [columns[name] for name in _SUBJECTS if name in columns]
    others = [n for n in sorted(headers) if meaning(headers[n]) not in PARTICULARS]
    for n in (*named, *others[:2]):
        if kind := _type_of_column(n, headers[n], columns, rows[:_SAMPLE], page):
            return Layout(headers, columns, n, kind, _topic(headers[n], columns, table, page))
    return None


def _type_of_column(
    n: int, header: str, columns: dict[str, int], rows: list[Row], page: Page
) -> str | None:
    """The type of most of its names. Headers can vouch for names that nothing else shows."""
    texts = [_subject_text(row, n, columns) for row in rows if n in row]
    found = Counter(name.type for text in texts if (name := page.names.any(entry(text)[0])))
    stated = meaning(header)
    expected = "ORG" if stated == "company" else ""
    if stated in fields.FIELDS and stated not in ("founded", "born", "died"):
        expected = fields.FIELDS[stated].value
    elif stated in ("name", "last_name"):
        kinds = {fields.FIELDS[name].subject for name in columns if name in fields.FIELDS}
        personal = "PERSON" in kinds or {"title", "first_name", "age"} & set(columns)
        firm = "ORG" in kinds and "location" not in columns
        expected = "PERSON" if personal else "ORG" if firm else ""
    shaped = sum(bool(page.names.of_type(expected, entry(t)[0], sure=True)) for t in texts)
    if expected and shaped and 2 * shaped >= len(texts) and (found or stated in _SUBJECTS):
        return expected
    if 2 * found.total() <= len(texts):
        return None
    return "PARTY" if {"PERSON", "ORG"} <= set(found) else found.most_common(1)[0][0]


def _subject_text(row: Row, n: int, columns: dict[str, int]) -> str:
    given = row.get(columns.get("first_name", -1))
    return f"{given.text} {row[n].lines[0]}" if given and given is not row[n] else row[n].lines[0]


def _topic(header: str, columns: dict[str, int], table: Table, page: Page) -> Topic | None:
    """What the rows are to the document's owner, by the caption or the names' own header."""
    own = meaning(header)
    borne_out = {
        "subsidiaries": {"jurisdiction", "share", "location"},
        "owners": {"share", "shares"},
        "acquisitions": {"amount", "date"},
        "staff": {"title"},
        "directors": {"title", "age", "start"},
    }
    for block in table.above:
        text = page.wording(block)
        if found := topic(text, page):
            return found._replace(name=own) if own in TOPICS else found
        found = topic(text, page, loose=True)
        if found and (found.name == own or borne_out.get(found.name, set()) & set(columns)):
            return found
    caption = page.wording(table.above[0]) if table.above else ""
    notes = standing(header) | (standing(caption) if len(caption.split()) <= 6 else NONE)
    if own in TOPICS:
        return Topic(own, page.owner, notes)
    if "title" in columns and "age" in columns:
        return Topic("staff", page.owner, notes)
    return Topic("", None, notes)


def _claims(row: Row, layout: Layout, page: Page) -> Iterator[Claim]:
    if layout.subject not in row:
        return
    text = _subject_text(row, layout.subject, layout.columns)
    head, remarks = entry(text)
    subject = page.names.of_type(layout.kind, text) or page.names.of_type(layout.kind, head, True)
    if subject is None or has(head, "totals"):
        return
    remarks += row[layout.subject].lines[1:]
    titled = row.get(layout.columns.get("title", -1))
    title = titled.text if titled else ", ".join(filter(offices.is_title, remarks))
    notes = row_notes(row, layout.columns, page.names) | particulars(
        ", ".join(r for r in remarks if r not in title)
    )
    notes |= layout.topic.notes if layout.topic else NONE
    stated = {
        n: list(_stated(subject, layout.headers[n], cell, title, notes, page))
        for n, cell in row.items()
        if n != layout.subject and n in layout.headers
    }
    claims = [claim for found in stated.values() for claim in found]
    if not _names_the_holder(claims, layout):
        claims += _held(subject, title, notes, layout, page)
    if subject.type == "PERSON" and layout.topic and layout.topic.name == "attendees":
        claims += offices.affiliation(subject, remarks, page.names)
    yield from claims
    spent = {q.role for claim in claims for q in claim.qualifiers}
    spent |= set(PARTICULARS) if any(claim.relation in _DEALS for claim in claims) else set()
    for n, found in stated.items():
        if not found and meaning(layout.headers[n]) not in (*spent, "attendees"):
            for claim in fields.describe(subject, layout.headers[n], row[n].lines, page.names):
                yield _dated(claim, notes)


def _stated(
    subject: Argument, key: str, cell: Cell, title: str, notes: Notes, page: Page
) -> Iterator[Claim]:
    """The standard claims of one cell. The row's title goes with an employer, and its date and
    price with a deal."""
    if meaning(key) == "occupation" and subject.type == "PERSON":
        title, employer = offices.with_employer(cell.text, page.names)
        yield from offices.holds(subject, title, employer) if employer else ()
    field = fields.field_of(key, subject.type)
    deal = field is not None and field.relation.lstrip("~") in _DEALS
    for claim in fields.state(subject, key, cell.lines, page.names, notes if deal else NONE):
        if field and field.relation == "works_for" and claim.object:
            yield from offices.holds(subject, title, claim.object, notes)
        else:
            yield claim


def _dated(claim: Claim, notes: Notes) -> Claim:
    """A figure holds for its row's year."""
    dates = tuple(q for q in notes.qualifiers if q.role == "date")
    figure = claim.object is not None and claim.object.type == "NUMBER"
    return replace(claim, qualifiers=claim.qualifiers or dates) if figure else claim


def _names_the_holder(claims: list[Claim], layout: Layout) -> bool:
    """A column "Parent" or "Buyer" overrides the owner. A director's employer does not."""
    name = layout.topic.name if layout.topic else ""
    if name not in fields.FIELDS or name == "directors":
        return False
    relation = fields.FIELDS[name].relation.lstrip("~")
    same = {"works_for": {"leads", "member_of"}, "subsidiary_of": {"owns"}}.get(relation, set())
    return any(claim.relation in {relation, *same} for claim in claims)


def _held(
    subject: Argument, title: str, notes: Notes, layout: Layout, page: Page
) -> Iterator[Claim]:
    found = layout.topic
    if found and found.holder and found.name in fields.FIELDS:
        field = fields.FIELDS[found.name]
        if not field.fits(found.holder.type) or field.value not in (subject.type, "PARTY"):
            return
        elsewhere = _EMPLOYERS & set(layout.columns) or not offices.is_title(title)
        title = "" if elsewhere else title
        yield from fields.relate(found.holder, field, subject.label, page.names, notes, True, title)
