"""Names listed under a heading or a lead-in, and the attendees of a meeting with their firms."""

import re
from collections.abc import Iterator

from kgbuild.claims.types import Claim
from kgbuild.core.records import Triple
from kgbuild.extractors.structured import fields, offices
from kgbuild.extractors.structured.facts import fact
from kgbuild.extractors.structured.lead_ins import Topic, topic
from kgbuild.extractors.structured.page import SHORT, Line, Page
from kgbuild.extractors.structured.splitting import entry, leading_name
from kgbuild.extractors.structured.words import has, meaning, plain

CONFIDENCE = 0.91
_LONGEST_LEAD_IN = 250  # characters
_GAP = re.compile(r"(?<=\w{2})\.{3,}\s*|\t|(?<=\S{3})\s{3,}")
_HEADERS, _HEADER_LINES = ("name", "jurisdiction", "share"), 3
_PEOPLE = ("attendees", "directors", "staff", "advisers", "members")
_ATTENDEE = fields.Field("", "ANY", "PERSON")


def read(page: Page) -> Iterator[Triple]:
    lines = page.lines
    for n, line in enumerate(lines):
        if line.block.table is not None:
            continue
        key, colon, value = line.text.partition(":")
        alone = line.block.start == line.start
        if colon and not value.strip("* "):
            start = max(line.block.start, line.end - _LONGEST_LEAD_IN)
            key, value = page.text[start : line.end], ""
        elif len(key) > SHORT * 2 / 3 or not (colon or (alone and not key.endswith("."))):
            continue
        found = topic(page.clean(key, "heading"), page)
        if found is None:
            continue
        field = fields.FIELDS.get(found.name, _ATTENDEE)
        if value:
            whole = _with_wrapped_lines(lines, n)
            text = page.clean(whole.text).partition(":")[2].strip()
            entries = [(item, whole) for item in fields.items([text], field, page.names)]
        else:
            entries = list(_entries(page, n + 1, field))
        yield from _list(found, field, entries, page)


def _with_wrapped_lines(lines: list[Line], n: int) -> Line:
    whole = lines[n]
    for line in lines[n + 1 : n + 20]:
        if line.block is not whole.block or ":" in line.text:
            break
        whole = whole._replace(end=line.end, text=f"{whole.text} {line.text}")
    return whole


def _entries(page: Page, first: int, field: fields.Field) -> Iterator[tuple[str, Line]]:
    """The items that follow, or else the lines for as long as each opens with a name."""
    lines = page.lines
    bulleted = first < len(lines) and lines[first].block.kind == "item"
    for n in range(first, len(lines)):
        line = lines[n]
        text = page.clean(_GAP.sub(" | ", line.text), "item").rstrip(";,")
        if n < first + _HEADER_LINES and not bulleted and _is_header(text):
            continue
        text = text.removesuffix(" and").rstrip(";,")
        if line.block.table is not None or text.endswith(":"):
            return
        if bulleted:
            if line.block.kind != "item":
                return
            if line.start != line.block.start:
                continue
        elif len(text) > SHORT or has(text, "prose") or not _opens_with_name(text, field, page):
            return
        yield text, line


def _is_header(text: str) -> bool:
    """`Name   State of incorporation`, in a table that is typed as text."""
    return len(text) < SHORT and any(meaning(part) in _HEADERS for part in text.split(" | "))


def _opens_with_name(text: str, field: fields.Field, page: Page) -> bool:
    head = entry(text)[0]
    return bool(page.names.of_type(field.value, head) or page.names.person(head, "(" in text))


def _list(
    found: Topic, field: fields.Field, entries: list[tuple[str, Line]], page: Page
) -> Iterator[Triple]:
    parsed = [entry(text) for text, _ in entries]
    evident = sum(bool(page.names.of_type(field.value, head)) for head, _ in parsed)
    sure = 2 * evident >= len(parsed)
    # In "Ann Lee (Orlin, TAC)" and "Bo Ek (TAC)", what comes second for one is no one's firm.
    bodies = {
        plain(remark)
        for _, remarks in parsed
        for remark in [r for r in remarks if not offices.is_title(r)][1:]
    }
    for (text, line), (head, remarks) in zip(entries, parsed, strict=True):
        claims: list[Claim] = []
        if found.holder:
            claims += fields.relate(found.holder, field, text, page.names, found.notes, sure)
        if found.name in _PEOPLE and (person := page.names.person(head, sure)):
            firms = [r for r in remarks if plain(r) not in bodies or r == remarks[0] != remarks[-1]]
            claims += offices.affiliation(person, firms, page.names)
        elif found.name == "subsidiaries":
            claims += _seat(head, remarks, page)
        yield from page.cite(claims, line.start, line.end, CONFIDENCE)


def _seat(head: str, remarks: list[str], page: Page) -> Iterator[Claim]:
    """`Borel LLC (Delaware)` or `Borel LLC, a Delaware company`, in a list of subsidiaries."""
    firm = page.names.organisation(head)
    for remark in remarks if firm else ():
        name = leading_name(re.sub(r"\Aan? ", "", remark))
        if firm and (place := page.names.of_type("PLACE", name)):
            yield fact(firm, "incorporated_in", place)
            return
