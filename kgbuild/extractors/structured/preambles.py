"""The opening of a contract: `This Agreement is made by and between A, a Delaware corporation…`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kgbuild.claims.types import Argument
from kgbuild.core.records import Triple
from kgbuild.extractors.structured.cell_names import has_legal_form
from kgbuild.extractors.structured.facts import Notes, date_pattern, noted, standing
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.party_facts import Party, relations
from kgbuild.extractors.structured.splitting import leading_name, separate
from kgbuild.extractors.structured.words import any_of, has, plain

CONFIDENCE, CITED_CONFIDENCE = 0.93, 0.8  # for this contract, and for one that it mentions
_FRONT, _BEFORE, _LIST = 6_000, 450, 2_500  # characters
_BRACKETS = re.compile(r"(\((?![A-Z][A-Za-z.]*\) [A-Z])(?:[^()]|\([^()]*\))*\))")
_ROLE = re.compile(r"\A(?:[\w ]{3,30}: |[Cc]/[Oo] .*)")
_NUMBERING = re.compile(r"\A(?:[\s:,;]|(?i:and|und|et)\b|\d\. )*")


class Preamble(NamedTuple):
    parties: list[Party]
    start: int
    middle: int  # where the list opens
    end: int
    own: bool  # it speaks of the document itself


@cache
def _pattern(name: str) -> re.Pattern[str]:
    contract = rf"\b(?=[A-Z]){any_of('contracts')}\b"
    patterns = {
        "contract": contract,
        "this": rf"\b{any_of('this')}\s+(?:[\w.,&#-]+\s+){{0,12}}?{any_of('contracts')}\b",
        "formal": rf"\b(?:{any_of('dated')}|{any_of('by_and')})\b",
        "opener": rf"\b{any_of('between')}\b:?\s|(?:(?<=[\d,)]\s)|(?<=into\s))by\s(?!and)",
        "stop": r"(?:[)”\"\d]|[a-z]{5})\.(?=\s+[A-Z\d(]|\s*\Z)|\)\.",
        "body": rf"\b{any_of('recitals')}\b|\b(?:This|THIS)\s|\):|(?<=\n)\s*\n\s*(?:1\.|A\.)\s"
        rf"|(?<=\n)[A-Z][\w ]{{0,60}}{contract},?\s+{any_of('dated')}",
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
    yield from page.cite(
        relations(best.parties, notes, page.names), best.start, best.end, confidence
    )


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
