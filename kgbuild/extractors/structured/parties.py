"""The opening of a contract: `This Agreement is made by and between A, a Delaware corporation…`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from kgbuild.claims.types import Argument, Claim
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.facts import Notes, date_pattern, fact, noted, standing
from kgbuild.extractors.structured.names import has_legal_form
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.splitting import leading_name, separate, town
from kgbuild.extractors.structured.words import any_of, has

CONFIDENCE = 0.93
_FRONT, _BEFORE, _LIST = 6_000, 450, 2_500  # characters
_MOST_PAIRED = 5  # of more parties, only the first is paired with the others
_BRACKETS = re.compile(r"(\((?![A-Z][A-Za-z.]*\) [A-Z])(?:[^()]|\([^()]*\))*\))")
_NUMBERING = re.compile(r"\A(?:[\s:,;]|(?i:and|und|et)\b|\d\. )*")


@dataclass(slots=True)
class Party:
    name: Argument
    description: str = ""  # all that is said of it, up to the next party


@cache
def _pattern(name: str) -> re.Pattern[str]:
    patterns = {
        "opener": rf"\b{any_of('between')}\b:?\s|(?<=[\d,)]\s)by\s(?!and)|(?<=into\s)by\s(?!and)",
        "contract": rf"\b{any_of('this')}\s+(?:[\w.,&#-]+\s+){{0,12}}?(?=[A-Z]){any_of('contracts')}\b"
        rf"|\b(?=[A-Z]){any_of('contracts')}\b[^.]{{0,80}}\b{any_of('dated')}\b",
        "end": rf"\b{any_of('recitals')}\b|(?:[)”\"\d]|[a-z]{{5}})[.:](?=\s+[A-Z\d(]|\s*\Z)|\)\.",
        "state": rf"\ban? ((?:[A-Z]\w+ ){{1,3}})(?:[a-z-]+ ){{0,3}}?{any_of('entities')}\b"
        rf"|{any_of('laws_of')} (?:the )?(?:(?:State|Commonwealth|Province) of )?((?:[A-Z]\w+ ?){{1,3}})",
        "seat": rf"{any_of('seats')}(?: (?:located|is))? (?:at|in|à|en|em|a) ([^()]+)",
        "former": rf"{any_of('formerly')} ([^()]+)",
    }  # fmt: skip
    return re.compile(patterns[name])


def read(page: Page) -> Iterator[Triple]:
    """Of the lists on the cover and in the preamble, the one that defines the most terms."""
    text, found = page.text, []
    if not _pattern("contract").search(text, 0, _FRONT):
        return
    for opener in _pattern("opener").finditer(text, 0, _FRONT):
        start = max(0, opener.start() - _BEFORE)
        contracts = list(_pattern("contract").finditer(text, start, opener.start()))
        if not contracts or _pattern("end").search(text, contracts[-1].end(), opener.start()):
            continue
        stop = _pattern("end").search(text, opener.end(), opener.end() + _LIST)
        end = stop.end() if stop else min(len(text), opener.end() + _LIST)
        parties = _parties(" ".join(text[opener.end() : end].split()), page)
        if len(parties) > 1:
            defined = sum("(" in party.description for party in parties)
            found.append((-min(defined, 2), contracts[-1].start(), opener.start(), end, parties))
    if found:
        _, start, middle, end, parties = min(found, key=lambda candidate: candidate[:3])
        lead = " ".join(text[start:middle].split())
        hedge = standing(" ".join(text[max(0, start - 40) : start].split()[-4:]) + " " + lead)
        day = _day(lead) or _day(" ".join(text[middle:end].split()))
        notes = noted("date", day, "DATE") | Notes(stance=hedge.stance)
        yield from page.cite(_claims(parties, notes, page), start, end, CONFIDENCE)


def _day(text: str) -> str | None:
    return next((day for day in date_pattern().findall(text) if not day.isdigit()), None)


def _parties(text: str, page: Page) -> list[Party]:
    parties: list[Party] = []
    for stretch in _BRACKETS.split(text):
        if stretch.startswith("("):
            if parties:
                parties[-1].description += f" {stretch}"
            continue
        rest = _NUMBERING.sub("", stretch)
        addressed = False
        for part in separate(rest, page.names, firms=True):
            after_and = re.search(rf"(?i:\band|;) {re.escape(part)}", stretch)
            name = _party(part, not addressed or bool(after_and), page)
            if name and all(name.label != party.name.label for party in parties):
                parties.append(Party(name, part.removeprefix(name.text)))
                addressed = False
            elif parties:
                parties[-1].description += f", {part}"
            addressed = addressed or any(map(str.isdigit, part))
    return parties


def _party(text: str, outside_address: bool, page: Page) -> Argument | None:
    name = leading_name(text.removeprefix("the ").rstrip(":"))
    words = name.split()
    # On a cover, the next line follows the name with no comma.
    ends = [n for n in range(2, len(words) + 1) if has_legal_form(" ".join(words[:n]))]
    if ends and name.isupper() and words[ends[-1] - 1].endswith("."):
        name = " ".join(words[: ends[-1]])
    if has_legal_form(name):
        return page.names.organisation(name)
    if not outside_address or has(name, "parties") or has(name, "contracts"):
        return None
    return page.names.party(name)


def _claims(parties: list[Party], notes: Notes, page: Page) -> Iterator[Claim]:
    first, *others = parties
    few = len(parties) <= _MOST_PAIRED
    for one, other in combinations(parties, 2) if few else ((first, o) for o in others):
        yield fact(one.name, "contracted_with", other.name, notes)
    firms = [party for party in parties if party.name.type == "ORG"]
    for party in parties:
        terms = " ".join(_BRACKETS.findall(party.description))
        if party.name.type == "PERSON" and firms and has(terms, "employees"):
            yield fact(party.name, "works_for", firms[0].name, Notes(stance=notes.stance))
    for firm in firms:
        yield from _described(firm, page)


def _described(firm: Party, page: Page) -> Iterator[Claim]:
    """Where it is incorporated, where it has its seat, and what it was called."""
    if found := _pattern("state").search(firm.description):
        if state := page.names.of_type("PLACE", found[1] or found[2]):
            yield fact(firm.name, "incorporated_in", state)
    if found := _pattern("seat").search(firm.description):
        if seat := town(found[1], page.names):
            yield fact(firm.name, "headquartered_in", seat)
    if found := _pattern("former").search(firm.description):
        name = leading_name(separate(found[1], page.names, firms=True)[0])
        if former := page.names.organisation(name):
            yield fact(firm.name, "formerly_named", former)
