"""The paper's Algorithm 1: apply a propositioner to its own output until nothing changes."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Atom(Generic[T]):
    """`depth` is the round that first gave `item`: 0 for what the seed itself split into."""

    item: T
    depth: int
    atomic: bool


def atoms(
    seeds: Sequence[T],
    split: Callable[[Sequence[T]], Sequence[Sequence[T] | None]],
    depth: int,
    most: int | None = None,
) -> list[list[Atom[T]]]:
    """Each seed's propositions after at most `depth` further rounds, in order, without repeats.

    `split` is called once a round, for all seeds together, and never sees an item twice. It gives
    None where it fails. A failed seed has no propositions; any other item that fails or gives
    nothing is kept, unproved. A seed that has grown past `most` propositions is split no further.
    """
    known: dict[T, list[T]] = {}

    def learn(items: Iterable[T]) -> None:
        if new := [item for item in dict.fromkeys(items) if item not in known]:
            for item, parts in zip(new, split(new), strict=True):
                known[item] = list(dict.fromkeys(parts or ()))

    def refine(pool: dict[T, int], level: int) -> dict[T, int]:
        parts = (part for item in pool for part in known[item] or [item])
        return {part: pool.get(part, level) for part in parts}

    learn(seeds)
    pools = [dict.fromkeys(known[seed], 0) for seed in seeds]
    moving: Iterable[int] = range(len(pools))
    for level in range(1, depth + 2):
        moving = [n for n in moving if most is None or len(pools[n]) <= most]
        learn(item for n in moving for item in pools[n])
        moving = [n for n in moving if any(known[x] not in ([x], []) for x in pools[n])]
        # The last round only tells which propositions are fixed points.
        if not moving or level > depth:
            break
        for n in moving:
            pools[n] = refine(pools[n], level)

    def proved(pool: dict[T, int]) -> list[Atom[T]]:
        # What is known of an overgrown pool's items depends on the other seeds, so it is not used.
        checked = most is None or len(pool) <= most
        return [Atom(item, at, checked and known[item] == [item]) for item, at in pool.items()]

    return [proved(pool) for pool in pools]
