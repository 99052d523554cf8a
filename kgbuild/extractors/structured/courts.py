"""The caption of a court paper (`A, Plaintiff, v. B, Defendant`) and its lines of counsel."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.facts import date_pattern, fact
from kgbuild.extractors.structured.names import has_legal_form
from kgbuild.extractors.structured.offices import is_title
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.splitting import leading_name, separate
from kgbuild.extractors.structured.words import any_of, has, plain

CONFIDENCE, COUNSEL_CONFIDENCE = 0.95, 0.9
_FRONT = 8_000  # characters
_MOST_CLIENTS = 4
_VERSUS = re.compile(r"(?<![\w.])-? ?(?:vs?\.|VS?\.(?=\s*\n)|against ?-)(?!\w)")
_MARGIN = re.compile(r"(?m)(?:^|(?<=\s))[):§|](?=\s|\Z).*$|[_*]+|-{3,}x?")
_ON_BRIEF = re.compile(r",? (?:(?:was|were) )?on (?:the )?briefs?,?|,? argued\b")
_WITH_WHOM = re.compile(r",? with whom,? ")


class Side(NamedTuple):
    parties: list[Argument]
    roles: set[str]  # in the singular
    start: int
    end: int
    opposed: bool  # it follows "v."


@cache
def _roles() -> re.Pattern[str]:
    role = rf"(?=[A-Z]){any_of('court_roles')}[sS]?\b"
    return re.compile(rf"(?<![\w-]){role}(?:(?:[-–,/\s]+|,? and )(?:Cross[- ]+)?{role})*(?=[,.;\n]|\s+\W|\s+vs?\.)")  # fmt: skip


@cache
def _boundary() -> re.Pattern[str]:
    """What may stand before the first party: the court's name, the docket number, a date."""
    docket = r"\b(?:\d:)?\d{2,4}[-–][\w-]*\d\b[\w-]*"
    return re.compile(rf"{docket}|{date_pattern().pattern}|(?m:^.*\b{any_of('court_words')}\b.*$)")


def read(page: Page) -> Iterator[Triple]:
    front = page.text[:_FRONT]
    if not _VERSUS.search(front):
        return
    front = _MARGIN.sub(lambda found: " " * len(found[0]), front)
    sides = list(_sides(front, page))
    cases = [(a, b) for a, b in zip(sides, sides[1:], strict=False) if b.opposed]
    for one, other in cases:
        for claimants, defendants in ((one, other), (other, one)):
            if "plaintiff" in claimants.roles and "defendant" in defendants.roles:
                claims = (fact(a, "sued", b) for a in claimants.parties for b in defendants.parties)
                yield from page.cite(claims, one.start, other.end, CONFIDENCE)
    if cases:
        yield from _counsel(front, sides, page)


def _sides(front: str, page: Page) -> Iterator[Side]:
    done = 0
    for found in _roles().finditer(front):
        start = max(done, found.start() - 1000)
        versus = list(_VERSUS.finditer(front, start, found.start()))
        start = versus[-1].end() if versus else start
        for boundary in _boundary().finditer(front, start, found.start()) if not versus else ():
            start = boundary.end()
        text = " ".join(front[start : found.start()].split()).lstrip(",. ").removeprefix("and ")
        alone = not front[start : found.start()].rpartition("\n")[2].strip()
        if (text.endswith(",") or alone) and not has(text, "prose"):
            roles = {word.removesuffix("s") for word in plain(found[0]).split()}
            first = start + len(front[start:]) - len(front[start:].lstrip(",. \n\t"))
            opposed = bool(versus) and not front[done : versus[-1].start()].strip(",. \n\t")
            if parties := _parties(text, page):
                yield Side(parties, roles, first, found.end(), opposed)
        done = found.end()


def _parties(text: str, page: Page) -> list[Argument]:
    """`ORLIN, INC., A DELAWARE CORPORATION; ANN LEE, ET AL.` gives the two names."""
    found = []
    for part in text.rstrip(", ").split("; "):
        for n, piece in enumerate(separate(part.removeprefix("and "), page.names)):
            if re.match(any_of("capacities") + r"(?!\w)", piece) and not piece.startswith("A."):
                if has(piece, "representing"):
                    break
                continue
            name = leading_name(re.split(rf" {any_of('aliases')}", piece)[0])
            shouted = name.isupper() and " " in name
            party = page.names.party(name, sure=n == 0 and not has(name, "titles"))
            party = party or page.names.person(name, sure=shouted)
            found += [party] if party else []
    return found


def _counsel(front: str, sides: list[Side], page: Page) -> Iterator[Triple]:
    """`Ann Lee, with whom Roth & Vogel LLP was on brief, for appellant.`"""
    clients = re.compile(rf"\sfor\s+(?:the\s+)?((?:{any_of('court_roles')}s?[-,\s]*?)+)(?:\.|\s+(?=[A-Z]))")  # fmt: skip
    bench = re.compile(rf"\b{any_of('judges')}\b[.,*\]]*")
    done = sides[0].end
    for found in clients.finditer(front, done):
        start = max(done, found.start() - 700)
        for before in (*bench.finditer(front, start, found.start()),):
            start = before.end()
        named = not found[0].endswith(".")
        stop = re.compile(r"(?<![\s.][A-Z])\.(?=\s+[A-Z]|\s*\Z)|\n\s*\n").search(front, found.end())
        done = stop.end() if named and stop else found.end()
        text = _WITH_WHOM.sub(
            "; ", _ON_BRIEF.sub("", " ".join(front[start : found.start()].split()))
        )
        if has(text, "prose"):
            return
        role = plain(found[1]).split()[-1].removesuffix("s")
        served = _clients(role, front[found.end() : done] if named else "", sides)
        claims = (fact(a, "advises", b) for a in _lawyers(text, page) for b in served)
        first = start + len(front[start:]) - len(front[start:].lstrip())
        yield from page.cite(claims, first, done, COUNSEL_CONFIDENCE)


def _clients(role: str, named: str, sides: list[Side]) -> list[Argument]:
    if named:
        words = set(plain(named).split())
        parties = {p.label: p for side in sides for p in side.parties}.values()
        return [party for party in parties if _short_name(party) <= words]
    parties_of_role = next((side.parties for side in sides if role in side.roles), [])
    return parties_of_role[:_MOST_CLIENTS]


def _short_name(party: Argument) -> set[str]:
    words = plain(party.text).split()
    if party.type == "PERSON":
        return {words[-1]}
    return set(words[:-1] if has_legal_form(party.text) else words)


def _lawyers(text: str, page: Page) -> Iterator[Argument]:
    """The people and the law firms. Their titles and departments are left out."""
    for part in separate(text.strip(" ,"), page.names, firms=True):
        if has_legal_form(part) or (re.search(" & | and ", part) and not is_title(part)):
            lawyer = None if has(part, "units") else page.names.organisation(part, sure=True)
        else:
            lawyer = page.names.person(part)
        if lawyer:
            yield lawyer
