"""Signature blocks of contracts and filings: `By: /s/`, `Name:` and `Title:` under a party's name."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured import offices
from kgbuild.extractors.structured.facts import date_pattern
from kgbuild.extractors.structured.names import has_legal_form, is_suffix
from kgbuild.extractors.structured.page import SHORT, Line, Page
from kgbuild.extractors.structured.splitting import entry, leading_name, separate
from kgbuild.extractors.structured.words import any_of, has, plain

CONFIDENCE = 0.93
_SIGNED = re.compile(r"/ ?[sS] ?/|(?<!\w)s/")
_GAP = re.compile(r"\t+|\s{3,}|_{2,}|-{3,}")
_ABOVE, _BELOW = 6, 7  # lines


class Signer(NamedTuple):
    person: Argument
    title: str


@cache
def _by() -> re.Pattern[str]:
    return re.compile(rf"(?:\A|(?<=\s))(?=[A-Z]){any_of('signed_by')}(?: ?:|(?=\s*(?:/|_|\Z)))")


@cache
def _keys() -> re.Pattern[str]:
    keys = rf"\b{any_of('signature_keys')} ?:|\AIts\b"
    return re.compile(f"{_by().pattern}|{_SIGNED.pattern}|{keys}|{_GAP.pattern}")


def read(page: Page) -> Iterator[Triple]:
    lines = page.lines
    anchors = [n for n, line in enumerate(lines) if _is_anchor(line)]
    # "By:" alone on a line belongs to the signature on the next.
    anchors = [n for n in anchors if n - 1 not in anchors or _cells(lines[n - 1].text)]
    done, last_parties = 0, list[Argument]()
    for n, following in zip(anchors, [*anchors[1:], len(lines)], strict=False):
        signers, end = _signers(lines[n : min(following, n + _BELOW)], page)
        parties, first = _parties(page, max(done, n - _ABOVE), n)
        by = len(_by().findall(lines[n].text))
        if not parties and _for_registrant(page, lines[n].start) and page.owner:
            parties = [page.owner]
        elif not parties and by and all(has(x.text, "also") for x in lines[done:n]):
            parties = last_parties[:1] if len(last_parties) == 1 else []
        if signers:
            done, last_parties = n + end + 1, parties
        if len(parties) == 1 and all(signer.title for signer in signers):
            parties = parties * len(signers)
        if len(parties) != len(signers):
            continue
        for signer, party in zip(signers, parties, strict=True):
            if (signer.title or by) and not has(signer.title, "witnesses"):
                claims = offices.holds(signer.person, signer.title, party)
                yield from page.cite(claims, lines[first].start, lines[n + end].end, CONFIDENCE)


def _is_anchor(line: Line) -> bool:
    return len(line.text) < 2 * SHORT and bool(_SIGNED.search(line.text) or _by().search(line.text))


def _cells(text: str) -> list[str]:
    """What a line says, without its keys and dates: one part for each column."""
    parts = (part.strip(" :,*") for part in _keys().split(date_pattern().sub("\t", text)))
    return [part for part in parts if any(map(str.isalpha, part)) and plain(part) != "date"]


def _signers(lines: list[Line], page: Page) -> tuple[list[Signer], int]:
    """Those who sign side by side, and the last line that names them or their titles."""
    people: list[Argument] = []
    titles: list[str] = []
    end, runs_on = 0, False
    for n, line in enumerate(lines):
        cells = _cells(line.text)
        named, titled = [], []
        for cell in cells:
            head, remarks = entry(cell)
            if person := page.names.person(head, sure=not titles and n <= 3):
                named.append(person)
                titled += [", ".join(remarks)] if remarks and offices.is_title(remarks[0]) else []
            elif offices.is_title(cell) and not has_legal_form(cell):
                titled.append(cell)
        if runs_on and len(cells) == len(titles) == 1:
            titles[0] += f" {cells[0]}"
        elif titles or (cells and not named and not titled and (people or n == 0)):
            if titles or len(line.text) > SHORT / 2 or has_legal_form(cells[0]):
                break
            continue
        else:
            if len(named) >= len(people) and (not people or _same(named[0], people[0])):
                people = named  # the typed name is spelt better than the signed one
            elif named and not any(_same(named[0], person) for person in people):
                return [], 0
            titles = titled
        runs_on = line.text.endswith((" and", ",", "&", " of", " Chief", " Vice"))
        end = n if named or titles else end
    if len(titles) != len(people):
        titles = [""] * len(people)
    return [Signer(*pair) for pair in zip(people, titles, strict=True)], end


def _same(one: Argument, other: Argument) -> bool:
    shared = set(plain(one.label).split()) & set(plain(other.label).split())
    return any(len(word) > 2 for word in shared)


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
        if n > first and len(cells) == 1 and _continues(lines[n - 1].text, cells[0]):
            cells, n = [f"{lines[n - 1].text} {cells[0]}"], n - 1
        names = [leading_name(separate(cell, page.names, firms=True)[0]) for cell in cells]
        if any(map(page.names.person, names)) or (n < anchor and _is_individual(text)):
            break
        if found := [firm for name in names if (firm := page.names.organisation(name))]:
            return found, n
    return [], anchor


def _side_by_side(text: str) -> list[str]:
    """`ORLIN, INC. BOREL LLC` is two columns that have lost their gap."""
    parts = text.split()
    for n in range(2, len(parts) - 1):
        left, right = " ".join(parts[:n]), " ".join(parts[n:])
        if has_legal_form(left) and has_legal_form(right) and not is_suffix(parts[n]):
            if parts[n][0].isupper() and not left.endswith(",") and parts[n] not in ("OF", "AND"):
                return [left, right]
    return [text]


def _continues(above: str, text: str) -> bool:
    """Whether a party's name in capitals is wrapped over two lines."""
    open_ended = above.isupper() and not has_legal_form(above) and not above.endswith((":", "."))
    worded = len(above.split()) > 1 and not has(above, "parties") and not _GAP.search(above)
    return open_ended and worded and text.partition(",")[0].isupper() and len(text.split()) <= 2


def _is_individual(text: str) -> bool:
    return len(text.split()) <= 2 and has(text, "individuals")


def _for_registrant(page: Page, at: int) -> bool:
    return bool(re.search(any_of("for_registrant"), page.text[max(0, at - 3000) : at]))
