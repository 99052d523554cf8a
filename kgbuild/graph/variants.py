"""Shorter forms of a name: initials, a dropped legal form, an acronym.

Each rule looks only within a block of names that share a surname, a stem or their initials, and
links a short form only to a sole candidate.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from kgbuild.graph import words as lists
from kgbuild.graph.name_parts import PersonName, Words, acronym, acronyms_of, split_legal_form
from kgbuild.graph.readings import PERSON, PLACE, THING, Mention, Reading

MOST_DOUBTS = 5
FEW_NAMES = 100


class Link(NamedTuple):
    """Two mentions of one thing; or, with a `doubt`, perhaps of one thing."""

    short: Mention
    full: Mention
    doubt: str | None = None


def _doubts(short: Mention, candidates: Iterable[Reading], reason: str) -> Iterator[Link]:
    return (Link(short, c.mentions[0], reason) for c in islice(candidates, MOST_DOUBTS))


def _all_to(short: Reading, full: Reading) -> Iterator[Link]:
    return (Link(mention, full.mentions[0]) for mention in short.mentions)


def link_people(readings: Sequence[Reading]) -> Iterator[Link]:
    """ "I. Varnholt" -> "Ilse Varnholt". A candidate in the same document comes first."""
    people = _People([reading for reading in readings if reading.may_be(PERSON)])
    for reading, name in people.names.items():
        if not (anywhere := people.fullest(name, None)):
            continue
        # A bare surname is too common to be followed out of its document.
        reaches = bool(name.given or name.titles) and not people.contested(name)
        for mention in reading.mentions:
            if mention.side != PERSON and not (name.given or name.titles):
                continue
            near = people.fullest(name, mention.doc)
            candidates = near or anywhere
            if len(candidates) == 1 and (near or reaches):
                yield Link(mention, candidates[0].mentions[0])
            else:
                yield from _doubts(mention, candidates, "a shorter form of the name")


class _People:
    """People in blocks by document (None for all), surname and the start of the given name."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.names = {reading: _person(reading) for reading in readings}
        self._blocks: dict[tuple[str | None, str, str], list[Reading]] = defaultdict(list)
        for reading in sorted(readings, key=lambda r: self.names[r].fullness, reverse=True):
            name = self.names[reading]
            starts = {"", name.given[0][0], name.given[0]} if name.given else {""}
            for doc in {None, *(mention.doc for mention in reading.mentions)}:
                for start in starts:
                    self._blocks[doc, name.surname[-1], start].append(reading)

    def fullest(self, name: PersonName, doc: str | None) -> list[Reading]:
        """The distinct people whom `name` may stand for, each by their fullest name."""
        found: list[Reading] = []
        start = name.given[0] if name.given else ""
        for reading in self._blocks.get((doc, name.surname[-1], start), ()):
            other = self.names[reading]
            if other.fullness <= name.fullness or len(found) == MOST_DOUBTS:
                break
            if name.shortens(other) and not any(other.shortens(self.names[f]) for f in found):
                found.append(reading)
        return found

    def contested(self, name: PersonName) -> bool:
        """With both a Mr and a Mrs Varnholt, there is no telling which is Ilse Varnholt."""
        if name.given or not name.gender:
            return False
        shortest_first = (self.names[r] for r in reversed(self._blocks[None, name.surname[-1], ""]))
        bare = takewhile(lambda other: not other.given, shortest_first)
        return any(other.gender not in (None, name.gender) for other in bare)


def _person(reading: Reading) -> PersonName:
    names = [PersonName.parse(label) for label in sorted({m.label for m in reading.mentions})]
    titles = sorted({title for name in names for title in name.titles})
    return replace(max(names, key=lambda name: len(name.given)), titles=tuple(titles))


def link_firms(readings: Sequence[Reading]) -> Iterator[Link]:
    """ "Siemens" -> "Siemens AG". With a Mozilla Foundation, "Mozilla" is not the Corporation."""
    forms: dict[Words, dict[str, Reading]] = defaultdict(dict)
    rivals: dict[Words, list[Reading]] = defaultdict(list)
    for reading in readings:
        stem, form = split_legal_form(reading.key)
        if form and (same := forms[stem].setdefault(form, reading)) is not reading:
            yield from _all_to(reading, same)  # "Corp." and "Corporation"
        elif len(stem) > 1 and stem[-1] in lists.GROUP_WORDS:
            forms[stem[:-1]].setdefault(stem[-1], reading)
        elif len(stem) > 1 and stem[-1] in lists.INSTITUTION_WORDS:
            rivals[stem[:-1]].append(reading)
    for by_form in forms.values():
        first, *others = by_form.values()
        yield from _doubts(first.mentions[0], others, "the same name with another legal form")
    for reading in readings:
        if reading.key not in forms:
            continue
        firms = list(forms[reading.key].values())
        if len(firms) == 1 and reading.key not in rivals and reading.may_be(THING):
            yield from _all_to(reading, firms[0])
        else:
            yield from _doubts(reading.mentions[0], firms, "the name without its legal form")


def link_acronyms(readings: Sequence[Reading]) -> Iterator[Link]:
    """ "IBM" -> "International Business Machines Corporation" """
    shorts = {r: letters for r in readings if len(r.key) == 1 and (letters := _acronym(r))}
    wanted = set(shorts.values())
    # Keyed by stem, so that a name with and without its legal form is one candidate.
    blocks: dict[tuple[str | None, str], dict[Words, Reading]] = defaultdict(dict)
    for reading in readings:
        if reading.may_be(THING) or reading.may_be(PLACE):
            for letters in wanted.intersection(acronyms_of(reading.key)):
                for doc in {None, *(mention.doc for mention in reading.mentions)}:
                    blocks[doc, letters].setdefault(split_legal_form(reading.key)[0], reading)
    crowded = len(readings) > FEW_NAMES
    for reading, letters in shorts.items():
        near = {m: list(blocks.get((m.doc, letters), {}).values()) for m in reading.mentions}
        # What the acronym stands for in the documents that spell it out, it does in the rest.
        attested = list(dict.fromkeys(found[0] for found in near.values() if len(found) == 1))
        anywhere = attested or [f for f in blocks[None, letters].values() if _alike(reading, f)]
        # Among many names, some name has any two initials.
        chance = crowded and len(letters) == 2 and not attested
        for mention in reading.mentions:
            candidates = near[mention] or anywhere
            if len(candidates) == 1 and not chance:
                yield Link(mention, candidates[0].mentions[0])
            else:
                yield from _doubts(mention, candidates, "an acronym of the name")


def _acronym(reading: Reading) -> str | None:
    return next(filter(None, (acronym(mention.label) for mention in reading.mentions)), None)


def _alike(short: Reading, full: Reading) -> bool:
    """Initials match by chance so often that, between documents, the types must match too."""
    return not {m.type for m in short.mentions}.isdisjoint(m.type for m in full.mentions)
