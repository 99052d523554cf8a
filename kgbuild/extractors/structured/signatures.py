"""Signature blocks: `By: /s/`, `Name:` and `Title:` under the name of a party or a filer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured import offices
from kgbuild.extractors.structured.cell_names import has_legal_form, is_suffix
from kgbuild.extractors.structured.facts import date_pattern
from kgbuild.extractors.structured.page import SHORT, Line, Page
from kgbuild.extractors.structured.splitting import entry, leading_name, separate
from kgbuild.extractors.structured.words import any_of, has, plain

CONFIDENCE = 0.93
_SIGNED = re.compile(r"/ ?[sS] ?/|(?<!\w)s/")
_GAP = re.compile(r"\t+|\s{3,}|_{2,}|-{3,}")
_ABOVE, _BELOW = 6, 8  # lines
_ATTESTATION = 3_000  # characters from "the registrant has duly caused" to the last signature


@dataclass(slots=True)
class Signing:
    """One signature, or several side by side. `last` is the last line that belongs to it."""

    columns: int
    last: int
    people: list[Argument] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    title_lines: list[Line] = field(default_factory=list)


@cache
def _by() -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?=[A-Z]){any_of('signed_by')}(?: ?:|(?=\s*(?:/|_|\Z)))")


@cache
def _keys() -> re.Pattern[str]:
    keys = rf"\b{any_of('signature_keys')} ?:|\AIts\b"
    return re.compile(f"{_by().pattern}|{_SIGNED.pattern}|{keys}|{_GAP.pattern}")


def read(page: Page) -> Iterator[Triple]:
    lines = page.lines
    done, earlier = 0, list[Argument]()
    for n, line in enumerate(lines):
        if n < done or not _is_anchor(line):
            continue
        marks = _anchor_lines(lines, n)
        signing = _signing(page, n, marks)
        parties, first = _parties(page, max(done, n - _ABOVE), n)
        by = sum(len(_by().findall(mark.text)) for mark in marks)
        if not parties and page.owner and _for_registrant(page, line.start):
            parties = [page.owner]
        elif not parties and by and all(has(other.text, "also") for other in lines[done:n]):
            parties = earlier
        if signing.people:
            done, earlier = signing.last + 1, parties
        for person, title, party in _matched(signing, parties, marks, lines[first]):
            if (title or by) and not has(title, "witnesses"):
                claims = offices.holds(person, title, party)
                yield from page.cite(
                    claims, lines[first].start, lines[signing.last].end, CONFIDENCE
                )


def _is_anchor(line: Line) -> bool:
    return len(line.text) < 2 * SHORT and bool(_SIGNED.search(line.text) or _by().search(line.text))


def _anchor_lines(lines: list[Line], n: int) -> list[Line]:
    """Columns that were flattened put two signatures on consecutive lines."""
    marks = [lines[n]]
    for line in lines[n + 1 : n + 4]:
        cells = _cells(marks[-1].text)
        if not _is_anchor(line) or (cells and not _SIGNED.search(marks[-1].text)):
            break
        if any(map(offices.is_title, cells)):
            break
        marks.append(line)
    return marks


def _cells(text: str) -> list[str]:
    """What a line says, without its keys and dates: one part for each column."""
    parts = (part.strip(" :,*") for part in _keys().split(date_pattern().sub("\t", text)))
    return [part for part in parts if any(map(str.isalpha, part)) and plain(part) != "date"]


def _signing(page: Page, n: int, marks: list[Line]) -> Signing:
    counts = (sum(len(mark.findall(line.text)) for line in marks) for mark in (_SIGNED, _by()))
    found, lines = Signing(max(counts), n), page.lines
    for at in range(n, min(len(lines), n + len(marks) + _BELOW)):
        line = lines[at]
        cells = _cells(line.text)
        if at >= n + len(marks) and (_is_anchor(line) or len(line.text) > SHORT):
            break
        if len(found.titles) == found.columns and len(found.people) == found.columns:
            wrapped = offices.is_unfinished(lines[at - 1].text) or line.text.startswith("and ")
            unfinished = wrapped and found.last == at - 1
            if found.columns > 1 or len(cells) != 1 or not unfinished:
                break
            found.titles[0] += f" {cells[0]}"
            found.last = at
        elif sum(_take(part, found, page) for cell in cells for part in _parts(cell, found)):
            found.last = at
            found.title_lines += [line] * (len(found.titles) - len(found.title_lines))
        elif not _SIGNED.search(line.text) and any(map(page.names.party, cells)):
            break
    return found


def _parts(cell: str, found: Signing) -> list[str]:
    """A typed name may run into the title or the next column, but it repeats the signed one."""
    names = [person.text.split() for person in found.people]
    typed = "|".join(rf"{re.escape(name[0])} (?:\S+ )?{re.escape(name[-1])}" for name in names)
    parts = re.split(rf"(?i)({typed})(?!,? [JS]r)", cell) if typed else [cell]
    return [part.strip(" ,") for part in parts if part.strip(" ,")]


def _take(text: str, found: Signing, page: Page) -> bool:
    """Add a name or a title, if that is what the text is."""
    head, remarks = entry(text)
    if person := page.names.person(head, sure=not found.titles):
        same = [n for n, other in enumerate(found.people) if _same(person, other)]
        if same:
            found.people[same[0]] = person  # the typed name is spelt better than the signed one
        elif len(found.people) < found.columns:
            found.people.append(person)
        else:
            return False
        text = ", ".join(remarks)
    titled = offices.is_title(text) and not has_legal_form(text)
    if titled and len(found.titles) < found.columns:
        found.titles.append(text)
    return titled or person is not None


def _same(one: Argument, other: Argument) -> bool:
    first, second = (plain(person.text.partition(",")[0]).split() for person in (one, other))
    return first[-1] == second[-1]


def _matched(
    found: Signing, parties: list[Argument], marks: list[Line], heading: Line
) -> list[tuple[Argument, str, Argument]]:
    """Each signer's title and party, where the columns leave no doubt."""
    people, titles = found.people, found.titles
    text = " ".join(mark.text for mark in marks)
    agents = list(_by().finditer(text))
    if len(people) != found.columns:
        return []
    # Titles on several lines keep their order only if each column was flattened by itself.
    stacked = len(marks) > 1 and all(len(_cells(line.text)) == 1 for line in found.title_lines)
    if len(set(found.title_lines)) > 1 and not stacked:
        titles = []
    if len(parties) == 1 and len(people) > 1 and len(agents) <= 1:
        if len(titles) == len(people) and len(marks) == 1:
            parties = parties * len(people)
        elif len(titles) == 1 and agents:
            # The other signs for themself, or as a witness.
            people = [
                people[min(len(_SIGNED.findall(text, 0, agents[0].start())), len(people) - 1)]
            ]
    if len(titles) != len(people):
        titles = [""] * len(people) if len(_cells(heading.text)) <= len(people) else []
    if len(parties) == len(people) == len(titles):
        return list(zip(people, titles, parties, strict=True))
    return []


def _parties(page: Page, first: int, anchor: int) -> tuple[list[Argument], int]:
    """The parties named on the nearest line above that names any, and that line."""
    lines = page.lines
    for n in range(anchor, first - 1, -1):
        text = lines[n].text
        if n == anchor:
            text = _SIGNED.split(_by().split(text)[0])[0]
        if len(text) > SHORT or has(text, "prose"):
            break
        cells = [name for cell in _cells(text) for name in _side_by_side(cell)]
        above = _GAP.split(lines[n - 1].text)[-1].strip() if n else ""
        if len(cells) == 1 and _continues(above, cells[0]):
            cells, n = [f"{above} {cells[0]}"], n - 1
        names = [leading_name(separate(cell, page.names, firms=True)[0]) for cell in cells]
        if any(map(page.names.person, names)) or _is_individual(text):
            break
        names = [name for name in names if has_legal_form(name) or not has(name, "parties")]
        if found := [firm for name in names if (firm := page.names.organisation(name))]:
            return found, n
    return [], anchor


def _side_by_side(text: str) -> list[str]:
    """`ORLIN, INC. BOREL LLC` is two columns that have lost their gap."""
    parts = text.split()
    for n in range(2, len(parts) - 1):
        left, right = " ".join(parts[:n]), " ".join(parts[n:])
        opens = parts[n][0].isupper() and not is_suffix(parts[n]) and parts[n] not in ("OF", "AND")
        if opens and has_legal_form(left) and has_legal_form(right) and not left.endswith(","):
            return [left, right]
    return [text]


def _continues(above: str, text: str) -> bool:
    """Whether a party's name in capitals is wrapped over two lines."""
    open_ended = above.isupper() and not has_legal_form(above) and not above.endswith((":", "."))
    role = has(above, "parties") or has(above, "individuals")
    worded = len(above.split()) > 1 and not role
    return open_ended and worded and text.partition(",")[0].isupper() and len(text.split()) <= 2


def _is_individual(text: str) -> bool:
    return len(text.split()) <= 2 and has(text, "individuals") and not has_legal_form(text)


def _for_registrant(page: Page, at: int) -> bool:
    return bool(re.compile(any_of("for_registrant")).search(page.text, at - _ATTESTATION, at))
