"""The opening of a contract: `This Agreement is made by and between A, a Delaware corporation…`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from kgbuild.claims.types import Argument, Claim
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.facts import Notes, date_pattern, fact, noted, standing
from kgbuild.extractors.structured.names import has_legal_form
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.splitting import leading_name, separate, town
from kgbuild.extractors.structured.words import any_of, has, plain
from kgbuild.references.gazetteer import country_of

CONFIDENCE, CITED_CONFIDENCE = 0.93, 0.8  # for this contract, and for one that it mentions
_FRONT, _BEFORE, _LIST = 6_000, 450, 2_500  # characters
_MOST_PAIRED = 3  # of more parties, only the first is paired with the others
_BRACKETS = re.compile(r"(\((?![A-Z][A-Za-z.]*\) [A-Z])(?:[^()]|\([^()]*\))*\))")
_ROLE = re.compile(r"\A(?:[\w ]{3,30}: |[Cc]/[Oo] .*)")
_NUMBERING = re.compile(r"\A(?:[\s:,;]|(?i:and|und|et)\b|\d\. )*")


@dataclass(slots=True)
class Party:
    name: Argument
    description: str = ""  # all that is said of it, up to the next party


class Preamble(NamedTuple):
    parties: list[Party]
    start: int
    middle: int  # where the list opens
    end: int
    own: bool  # it speaks of the document itself


@cache
def _pattern(name: str) -> re.Pattern[str]:
    contract, proper = rf"\b(?=[A-Z]){any_of('contracts')}\b", r"((?:[A-Z]\w+ ?){1,3})"
    patterns = {
        "contract": contract,
        "this": rf"\b{any_of('this')}\s+(?:[\w.,&#-]+\s+){{0,12}}?{any_of('contracts')}\b",
        "formal": rf"\b(?:{any_of('dated')}|{any_of('by_and')})\b",
        "opener": rf"\b{any_of('between')}\b:?\s|(?:(?<=[\d,)]\s)|(?<=into\s))by\s(?!and)",
        "stop": r"(?:[)”\"\d]|[a-z]{5})\.(?=\s+[A-Z\d(]|\s*\Z)|\)\.",
        "body": rf"\b{any_of('recitals')}\b|\b(?:This|THIS)\s|\):|(?<=\n)\s*\n\s*(?:1\.|A\.)\s"
        rf"|(?<=\n)[A-Z][\w ]{{0,60}}{contract},?\s+{any_of('dated')}",
        "state": rf"\ban? {proper}(?<= )(?:[a-z-]+ ){{0,3}}?{any_of('entities')}\b"
        rf"|{any_of('laws_of')} (?:the )?(?:(?i:State|Commonwealth|Province) of )?{proper}",
        "seat": rf"{any_of('seats')}(?: (?:located|is))? (?:at|in|à|en|em|a) ([^()]+)",
        "former": rf"{any_of('formerly')} ([^()]+)",
    }
    return re.compile(patterns[name])


def read(page: Page) -> Iterator[Triple]:
    """Of the lists on the cover and in the preamble, the first that describes its parties."""
    if not _pattern("contract").search(page.text, 0, _FRONT):
        return
    openers = _pattern("opener").finditer(page.text, 0, _FRONT)
    found = [preamble for opener in openers if (preamble := _preamble(opener, page))]
    if not found:
        return
    best = max(found, key=lambda p: min(2, sum("(" in party.description for party in p.parties)))
    lead, text = (" ".join(page.text[best.start : end].split()) for end in (best.middle, best.end))
    # "Draft" may stand at the top; "will" in the contract's own words is no doubt.
    marks = (line.text for line in page.lines[:5] if len(line.text.split()) <= 4)
    doubted = next((mark for mark in marks if has(mark, "hedges")), "") if best.own else lead
    stance = standing(doubted).stance
    notes = noted("date", _day(lead) or _day(text), "DATE") | Notes(stance=stance)
    confidence = CONFIDENCE if best.own else CITED_CONFIDENCE
    yield from page.cite(_claims(best.parties, notes, page), best.start, best.end, confidence)


def _preamble(opener: re.Match[str], page: Page) -> Preamble | None:
    text, middle = page.text, opener.start()
    start = max(0, middle - _BEFORE)
    stops = [stop.end() for stop in _pattern("stop").finditer(text, start, middle)]
    block = page.lines[page.line_at(middle)].block
    start = max([start, *stops])
    contracts = list(_pattern("contract").finditer(text, start, middle))
    own = _pattern("this").search(text, start, middle)
    titled = bool(contracts) and contracts[-1][0].isupper()
    formal = contracts and _pattern("formal").search(text, contracts[0].end(), middle)
    if not (own or ((titled or formal) and not opener[0].startswith("by"))):
        return None
    first = own.start() if own else contracts[-1].start()
    start = max(start, page.lines[page.line_at(min(first, block.start))].start)
    start += len(text[start:middle]) - len(text[start:middle].lstrip())
    limit = min(len(text), opener.end() + _LIST)
    stop, body = (_pattern(name).search(text, opener.end(), limit) for name in ("stop", "body"))
    end = min(
        stop.end() if stop else limit, body.start() + body[0].startswith(")") if body else limit
    )
    listing = text[opener.end() : end].rstrip()
    parties = _parties(" ".join(listing.split()), page)
    end = opener.end() + len(listing)
    return Preamble(parties, start, middle, end, bool(own or titled)) if len(parties) > 1 else None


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
            if name and all(plain(name.label) != plain(party.name.label) for party in parties):
                parties.append(Party(name, part.removeprefix(name.text)))
                addressed = False
            elif parties:
                parties[-1].description += f", {part}"
            addressed = addressed or any(map(str.isdigit, part))
    return parties


def _party(text: str, outside_address: bool, page: Page) -> Argument | None:
    text = re.split(rf" {any_of('aliases')}", _ROLE.sub("", text))[0]
    name = leading_name(text.removeprefix("the ").rstrip(":"))
    if (meant := page.analysis.names.get(name.casefold())) and text.startswith("the "):
        return Argument(meant.label, meant.type, text) if meant.type == "ORG" else None
    words = name.split()
    # On a cover, the next line follows the name with no comma.
    ends = [n for n in range(2, len(words) + 1) if has_legal_form(" ".join(words[:n]))]
    if ends and name.isupper() and words[ends[-1] - 1].endswith("."):
        name = " ".join(words[: ends[-1]])
    if re.match(r"AN? \w+ [\w ]*" + any_of("entities") + r"\Z", name):
        return None
    if has_legal_form(name):
        return page.names.organisation(name)
    if not outside_address or has(name, "parties") or has(name, "contracts"):
        return None
    return page.names.person(name) or page.names.organisation(name)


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
    state, seat, former = (
        _pattern(n).search(firm.description) for n in ("state", "seat", "former")
    )
    if state:
        name = (state[1] or state[2]).strip()
        if place := page.names.of_type("PLACE", country_of(name, "en") or name):
            yield fact(firm.name, "incorporated_in", place)
    if seat and (place := town(seat[1], page.names)):
        yield fact(firm.name, "headquartered_in", place)
    earlier = leading_name(separate(former[1], page.names, firms=True)[0]) if former else ""
    if named := page.names.organisation(earlier):
        yield fact(firm.name, "formerly_named", named)
