"""The signature under a mail or a letter: name, title, firm and contact details."""

import re
from collections.abc import Iterator

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured import offices
from kgbuild.extractors.structured.cell_names import has_legal_form
from kgbuild.extractors.structured.page import Line, Page
from kgbuild.extractors.structured.splitting import entry
from kgbuild.extractors.structured.words import has, listed, plain

CONFIDENCE = 0.92
_CONTACT = re.compile(r"\d{3}[-.) ] ?\d{3,4}\b|\+\d\d|\w@\w|www\.|\A\d+ [A-Z]|\bBox \d")
_LONGEST_LINE = 70
_LINES = 4  # between the name and the address


def read(page: Page) -> Iterator[Triple]:
    lines = page.lines
    for n, line in enumerate(lines[:-1]):
        below = lines[n + 1 : n + 2 + _LINES]
        if max(len(line.text), len(below[0].text)) > _LONGEST_LINE or line.block.table is not None:
            continue
        reach = next((at for at, x in enumerate(below) if _CONTACT.search(_unquoted(x))), None)
        closed = n > 0 and plain(lines[n - 1].text[:40]) in listed("closings")
        if reach is None and not closed:
            continue
        head, remarks = entry(_unquoted(line))
        person = page.names.person(head, sure=closed)
        block = below[: 3 if reach is None else reach]
        parts = [(text, line) for text in remarks if offices.is_title(text)]
        for other in block if person and len(parts) == len(remarks) else ():
            parts += [(text, other) for text in _parts(_unquoted(other), page)]
        if person:
            title, firms = _employment(parts, reach is not None, page)
            for firm, other in firms or _contacted(lines[max(0, n - 2) : n], page):
                start, end = min(line.start, other.start), max(line.end, other.end)
                yield from page.cite(offices.holds(person, title, firm), start, end, CONFIDENCE)


def _contacted(above: list[Line], page: Page) -> list[tuple[Argument, Line]]:
    """Under `Contact:`, a press release names the firm first."""
    if not any(len(line.text) <= _LONGEST_LINE and has(line.text, "contacts") for line in above):
        return []
    name = above[-1].text.rpartition(":")[2]
    firm = None if has(name, "units") or has(name, "contacts") else page.names.organisation(name)
    return [(firm, above[-1])] if firm else []


def _unquoted(line: Line) -> str:
    return line.text.lstrip("> ")


def _parts(text: str, page: Page) -> list[str]:
    """`CFO, Orlin AG` and `CFO | Orlin` are a title and a firm."""
    head, remarks = entry(text)
    firm = remarks and ("|" in text or has_legal_form(remarks[-1]))
    if firm and offices.is_title(head):
        return [", ".join([head, *remarks[:-1]]), remarks[-1]]
    return [text]


def _employment(
    parts: list[tuple[str, Line]], addressed: bool, page: Page
) -> tuple[str, list[tuple[Argument, Line]]]:
    """The title and the firms. Beside a firm with a legal form, the other lines are its parts."""
    title = ""
    firms: list[tuple[Argument, Line]] = []
    for text, line in parts:
        if text.lower().startswith("c/o"):
            break
        if offices.is_title(text) and not has_legal_form(text):
            title = title or text
        elif page.names.person(text) or has(text, "prose") or ":" in text:
            break
        elif has_legal_form(text) or not (has(text, "units") or re.search(r"[\d/]", text)):
            # The line between a title and an address is a firm, whatever it is called.
            between = addressed and bool(title) and not firms and (text, line) == parts[-1]
            if firm := page.names.organisation(text, sure=between and "," not in text):
                firms.append((firm, line))
    return title, [found for found in firms if has_legal_form(found[0].text)] or firms
