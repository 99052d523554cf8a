"""What a contract's list of parties says of them: their roles, states, seats and parents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from kgbuild.claims.types import Argument, Claim
from kgbuild.extractors.structured.cell_names import Names
from kgbuild.extractors.structured.facts import Notes, fact
from kgbuild.extractors.structured.splitting import leading_name, separate, town
from kgbuild.extractors.structured.words import any_of, listed, plain
from kgbuild.references.gazetteer import country_of

_MOST_PAIRED = 3  # of more parties, only the first is paired with the others
_TERM = re.compile(r"[\"“] ?([^\"“”]{2,40})[\"”]")
# The word list that opens each phrase, and its relation to the firm named after it.
_LINKS = {
    "formerly": "formerly_named",
    "successor": "merged_with",
    "subsidiary": "subsidiary_of",
    "parent": "~subsidiary_of",
}


@dataclass(slots=True)
class Party:
    name: Argument
    description: str = ""  # all that is said of it, up to the next party

    @property
    def term(self) -> str:
        """What the contract calls it. Later terms may be of parties that it does not name."""
        found = _TERM.search(self.description)
        own = found and not re.search(
            r"\b(?:and|,) (?:the|each|certain) [a-z]", self.description[: found.start()]
        )
        return plain(found[1]) if found and own else ""


def relations(parties: list[Party], notes: Notes, names: Names) -> Iterator[Claim]:
    first, *others = parties
    few = len(parties) <= _MOST_PAIRED
    for one, other in combinations(parties, 2) if few else product([first], others):
        yield fact(one.name, "contracted_with", other.name, notes)
    firms = [party for party in parties if party.name.type == "ORG"]
    hedge = Notes(stance=notes.stance)
    for person, firm in product(_called("employees", parties), firms[:1]):
        if person.name.type == "PERSON":
            yield fact(person.name, "works_for", firm.name, hedge)
    for lender, borrower in product(_called("lenders", parties), _called("borrowers", parties)):
        yield fact(lender.name, "invested_in", borrower.name, hedge)
    for firm in firms:
        yield from _placed(firm, names)
        yield from _linked(firm, firms, names)


def _called(role: str, parties: list[Party]) -> list[Party]:
    return [party for party in parties if party.term in listed(role)]


@cache
def _state() -> re.Pattern[str]:
    proper = r"((?:[A-Z]\w+ ?){1,3})"
    return re.compile(
        rf"\ban? {proper}(?<= )(?:[a-z-]+ ){{0,3}}?{any_of('entities')}\b"
        rf"|{any_of('laws_of')} (?:the )?(?:(?i:State|Commonwealth|Province) of )?{proper}"
    )


def _placed(firm: Party, names: Names) -> Iterator[Claim]:
    """`a Delaware corporation with its head office at 12 Mill Road, Salem, Oregon`."""
    if state := _state().search(firm.description):
        name = (state[1] or state[2]).strip()
        if place := names.of_type("PLACE", country_of(name, "en") or name):
            yield fact(firm.name, "incorporated_in", place)
    at = r"(?: (?:located|is))? (?:at|in|à|en|em|a) ([^()]+)"
    seat = re.search(any_of("seats") + at, firm.description)
    if seat and (place := town(seat[1], names)):
        yield fact(firm.name, "headquartered_in", place)


def _linked(firm: Party, firms: list[Party], names: Names) -> Iterator[Claim]:
    """`formerly known as Basko LLC`, or `a subsidiary of the Company`."""
    for cue, relation in _LINKS.items():
        if found := re.search(rf"{any_of(cue)} (?:the )?([^(),][^()]*)", firm.description):
            name = leading_name(separate(found[1], names, firms=True)[0])
            meant = [party.name for party in firms if name and party.term == plain(name)]
            if other := meant[0] if meant else names.organisation(name):
                yield fact(firm.name, relation, other)
