"""A table of officers that has been flattened into lines, under `Name  Age  Position`."""

import re
from collections.abc import Iterator

from kgbuild.core.records import Triple
from kgbuild.extractors.structured import offices
from kgbuild.extractors.structured.facts import NONE
from kgbuild.extractors.structured.fields import serves
from kgbuild.extractors.structured.lead_ins import Topic, topic
from kgbuild.extractors.structured.page import SHORT, Page
from kgbuild.extractors.structured.words import meaning, meanings, plain

CONFIDENCE = 0.93
_HEADER_LINES = 6
_MISSES = 4  # lines in a row that are no entry, after which the table has ended
_AGED = re.compile(r"(\D{5,70}?)(?:\(\d\))*[\s,.]*\(?\b[2-9]\d\b\)?[\s,.:-]*(.*)")
_SPACED = re.compile(r"(\D{5,70}?)(?:\t|\s{2,}|\.{3,})[\s.]*(.*)")
_FIGURES = re.compile(r"[\d\s/,.*()-]*")


def read(page: Page) -> Iterator[Triple]:
    for n, line in enumerate(page.lines):
        opening = line.text[:8].split()[0]
        if meanings().get(plain(opening)) == "name" and _is_header(page, n):
            found = _lead_in(page, n)
            if found.holder:
                yield from _rows(page, n + 1, found)


def _is_header(page: Page, n: int) -> bool:
    lines = page.lines[n : n + _HEADER_LINES]
    if len(lines[0].text) > SHORT or ":" in lines[0].text:
        return False
    # A table whose columns were told apart is read as a table.
    if any(line.block.header for line in lines) and meaning(lines[0].text.partition("\t")[0]):
        return False
    words = [word for line in lines if len(line.text) < SHORT for word in plain(line.text).split()]
    return not {"title", "age"}.isdisjoint(map(meanings().get, words[:12]))


def _lead_in(page: Page, n: int) -> Topic:
    for line in page.lines[max(0, n - 3) : n][::-1]:
        found = topic(page.wording(line.block), page, loose=True)
        if found and found.name in ("staff", "directors"):
            return found
    aged = "age" in {
        meanings().get(w) for x in page.lines[n : n + 3] for w in plain(x.text).split()
    }
    return Topic("staff", page.owner if aged else None, NONE)


def _rows(page: Page, first: int, found: Topic) -> Iterator[Triple]:
    assert found.holder is not None
    lines, misses = page.lines, -_HEADER_LINES
    default = "member_of" if found.name == "directors" else "works_for"
    for n in range(first, len(lines)):
        text = lines[n].text
        split = _AGED.fullmatch(text) or _SPACED.fullmatch(text)
        name, title = split.groups() if split else (text, "")
        person = page.names.person(name.rstrip(". "), sure=True) if len(name) < SHORT else None
        last = n
        while person and _FIGURES.fullmatch(title) and last + 1 < min(len(lines), n + 4):
            last += 1
            title = lines[last].text
        title = title.lstrip("0123456789 \t")
        if person and offices.is_title(title):
            misses = 0
            if offices.is_unfinished(title) and last + 1 < len(lines):
                last += 1
                title += f" {lines[last].text}"
            claims = serves(person, title, found.holder, default, page.names, found.notes)
            yield from page.cite(claims, lines[n].start, lines[last].end, CONFIDENCE)
        elif (misses := misses + 1) > _MISSES:
            return
