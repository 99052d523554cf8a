"""The caption of a court paper (`A, Plaintiff, v. B, Defendant`) and its lines of counsel."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.cell_names import has_legal_form
from kgbuild.extractors.structured.facts import date_pattern, fact
from kgbuild.extractors.structured.offices import is_title
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.splitting import leading_name, separate
from kgbuild.extractors.structured.words import any_of, has, plain, unbracketed
from kgbuild.references.gazetteer import given_names

CONFIDENCE, COUNSEL_CONFIDENCE = 0.95, 0.9
_FRONT = 8_000  # characters
_LONGEST_SIDE, _LONGEST_COUNSEL = 1_000, 700
_MOST_PARTIES, _MOST_CLIENTS = 10, 3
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
    further = rf"(?:[-–,/\s]+|,? and )(?:Cross[- ]+)?{role}"
    return re.compile(rf"(?<![\w-]){role}(?:{further})*(?=[,.;\n]|\s+\W|\s+vs?\.|\s*\Z)")


@cache
def _boundary() -> re.Pattern[str]:
    """What may stand before the first party: the court's name, the docket number, a date."""
    docket = r"\b(?:\d:)?\d{2,4}[-–][\w-]*\d\b[\w-]*|\d(?=[ \t]*\n)"
    return re.compile(rf"{docket}|{date_pattern().pattern}|(?m:^.*\b{any_of('court_words')}\b.*$)")


def read(page: Page) -> Iterator[Triple]:
    front = page.text[:_FRONT]
    if not _VERSUS.search(front):
        return
    front = _MARGIN.sub(lambda found: " " * len(found[0]), front)
    sides = list(_sides(front, page))
    cases = [(a, b) for a, b in pairwise(sides) if b.opposed]
    for one, other in cases:
        for claimants, defendants in ((one, other), (other, one)):
            if "plaintiff" in claimants.roles and "defendant" in defendants.roles:
                pairs = product(claimants.parties[:_MOST_PARTIES], defendants.parties)
                claims = (fact(a, "sued", b) for a, b in pairs)
                yield from page.cite(claims, one.start, other.end, CONFIDENCE)
    if cases:
        yield from _counsel(front, sides, page)


def _sides(front: str, page: Page) -> Iterator[Side]:
    done = 0
    for found in _roles().finditer(front):
        start = max(done, found.start() - _LONGEST_SIDE)
        versus = _VERSUS.search(front, start, found.start())
        opposed = bool(done and versus and not front[done : versus.start()].strip(",. \n\t"))
        if versus and opposed:
            start = versus.end()
        else:
            start = max(
                [start, *(b.end() for b in _boundary().finditer(front, start, found.start()))]
            )
        text = " ".join(front[start : found.start()].split()).lstrip(",. ").removeprefix("and ")
        alone = not front[start : found.start()].rpartition("\n")[2].strip()
        if (text.endswith(",") or alone) and (parties := _parties(text, page)):
            roles = {word.removesuffix("s") for word in plain(found[0]).split()}
            first = start + len(front[start:]) - len(front[start:].lstrip(",. \n\t"))
            yield Side(parties, roles, first, found.end(), opposed)
        done = found.end()


def _parties(text: str, page: Page) -> list[Argument]:
    """`ORLIN, INC., A DELAWARE CORPORATION; ANN LEE, ET AL.` gives the two names."""
    found = []
    # Among names in capitals, a small "and" is never inside one.
    for part in re.split(r"; (?:and |AND )?|(?<=[A-Z.]{2}),? and ", text.rstrip(", ")):
        own = re.split(
            rf",? (?:{any_of('representing')}|{any_of('aliases')})(?!\w)(?![,.]|\Z)", part
        )
        for n, piece in enumerate(separate(own[0], page.names)):
            if re.match(rf"(?:{any_of('capacities')}|{any_of('aliases')})(?![\w.]\S|\. )", piece):
                continue
            name = leading_name(unbracketed(re.split(rf" {any_of('aliases')}", piece)[0]))
            sure = n == 0 and not has(piece, "prose")
            personal = (sure or name.isupper()) and len(name.split()) <= 3
            party = page.names.party(name) or page.names.person(name, personal)
            party = party or page.names.organisation(
                name, sure and name.lower() not in given_names()
            )
            found += [party] if party else []
    return found


def _counsel(front: str, sides: list[Side], page: Page) -> Iterator[Triple]:
    """`Ann Lee, with whom Roth & Vogel LLP was on brief, for appellant.`"""
    done = sides[0].end
    for found in _clients_pattern().finditer(front, done):
        role, named = found["role"] or "", found["named"] or ""
        start = max(done, found.start() - _LONGEST_COUNSEL)
        start = max([start, *(b.end() for b in _bench().finditer(front, start, found.start()))])
        words = " ".join(front[start : found.start()].split())
        if not role and not _ON_BRIEF.search(words[-30:]):
            continue
        done = found.end()
        text = _WITH_WHOM.sub("; ", _ON_BRIEF.sub("", words))
        if has(text, "prose"):
            return
        # A "for" that was not understood leaves another party's counsel in the text.
        served = [] if re.search(r" for (?:the )?[a-z]", text) else _clients(role, named, sides)
        claims = (fact(a, "advises", b) for a in _lawyers(text, page) for b in served)
        first = start + len(front[start:]) - len(front[start:].lstrip())
        yield from page.cite(claims, first, done, COUNSEL_CONFIDENCE)


@cache
def _bench() -> re.Pattern[str]:
    """What stands before the first counsel: the judges, or the day of the decision."""
    return re.compile(rf"(?:\b{any_of('judges')}\b|{date_pattern().pattern})[.,*\]]*")


@cache
def _clients_pattern() -> re.Pattern[str]:
    role = rf"{any_of('court_roles')}s?"
    roles = rf"(?:(?:{role}|cross)[-,/\s]+)*(?P<role>{role})\b(?:\s+curiae)?"
    # A name ends at a full stop that follows no initial and opens no further part of it.
    named = r"(?P<named>[A-Z].{0,200}?)(?:(?<![\s.][A-Z])\.(?=\s+[A-Z*]|\s*\Z)|\.(?=\s*\n\s*\n))"
    return re.compile(rf"\sfor\s+(?:the\s+)?(?:{roles})?(?:(?(role)\.|(?!))|\s*{named})", re.DOTALL)


def _clients(role: str, named: str, sides: list[Side]) -> list[Argument]:
    if named:
        words = set(plain(named).split())
        parties = {p.label: p for side in sides for p in side.parties}.values()
        return [party for party in parties if _short_name(party) <= words]
    role = role.lower().removesuffix("s")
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
        partners = re.search(" & | and |Associates|Law Firm", part) and not is_title(part)
        if (has_legal_form(part) or partners) and "(" not in part:
            lawyer = None if has(part, "units") else page.names.organisation(part, sure=True)
        else:
            lawyer = page.names.person(part, sure=text.startswith(part))
        if lawyer:
            yield lawyer
