"""Name disambiguation: groups the mentions of one name by the entity that they mean.

A parser's types are noisy: one firm is an ORG here and a PERSON there. So mentions of one name are
one thing unless there is reason to part them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kgbuild.graph.name_parts import (
    Words,
    given_name_first,
    name_key,
    split_legal_form,
    without_titles,
)

PERSON, PLACE, THING = "PERSON", "PLACE", "THING"


@dataclass(slots=True, eq=False)
class Mention:
    """One label and type in one document. It is `firm` when a relation bears out its type,
    and `distinct` when a claim links it to a namesake: "Ralph Lauren founded Ralph Lauren".
    """

    doc: str
    label: str
    type: str
    count: int = 0
    firm: bool = False
    used_as_place: bool = False
    distinct: bool = False

    @property
    def side(self) -> str:
        if self.type == PERSON:
            return PLACE if self.used_as_place and not self.firm else PERSON
        return PLACE if self.type == PLACE else THING


@dataclass(slots=True, eq=False)
class Reading:
    """The mentions of one name that stand for one thing."""

    key: Words
    mentions: list[Mention]
    sides: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        for mention in self.mentions:
            self.sides[mention.side] += mention.count

    def may_be(self, side: str) -> bool:
        """Whether a fair share of its mentions say so."""
        return 4 * self.sides[side] >= self.sides.total()


def readings(mentions: Iterable[Mention]) -> Iterator[list[Reading]]:
    """Each name's readings."""
    by_key: dict[Words, list[Mention]] = defaultdict(list)
    keys: dict[tuple[str, bool], Words] = {}
    for mention in mentions:
        name = mention.label, mention.type == PERSON
        if name not in keys:
            label, person = name
            key = name_key(given_name_first(label) if person else label)
            # The first word of "ING Life Insurance" is no engineer's title.
            keys[name] = key if label[:3].isupper() and not person else without_titles(key, person)
        by_key[keys[name]].append(mention)
    for key, namesakes in by_key.items():
        yield [Reading(key, group) for group in _split(key, namesakes)]


def _split(key: Words, mentions: list[Mention]) -> list[list[Mention]]:
    sides: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        sides[mention.side].append(mention)
    if len(sides) == 1 or split_legal_form(key)[1]:
        return [mentions]
    if things := sides.get(THING):
        weight = {side: sum(m.count for m in group) for side, group in sides.items()}
        firm = {side for side, group in sides.items() if any(m.firm for m in group)}
        noise = [
            side
            for side in (PERSON, PLACE)
            if side in sides
            and not any(mention.distinct for mention in sides[side])
            and (not {side, THING} <= firm or _swamped(weight[side], weight[THING]))
        ]
        # A person and a place are one only when both are slips for a third thing.
        if len(noise) == 2 and weight[THING] <= weight[PERSON] + weight[PLACE]:
            noise = [max(noise, key=weight.__getitem__)]
        for side in noise:
            things += sides.pop(side)
    return list(sides.values())


def _swamped(first: int, second: int) -> bool:
    return max(first, second) >= 10 * min(first, second)
