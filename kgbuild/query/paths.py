"""An entity's claims, and the shortest paths between two entities."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from kgbuild.graph.model import Claim, Node
from kgbuild.query.index import Index

_LABELLED = ("title", "date", "start", "end", "amount", "share")
# For each node that a search has reached: the nodes one step back, with the claims between.
_Trail: TypeAlias = dict[int, dict[int, list[int]]]


class Step(NamedTuple):
    """Every claim that has both nodes among its arguments, the strongest first."""

    start: Node
    end: Node
    claims: Sequence[Claim]


Path: TypeAlias = list[Step]


class Connection(NamedTuple):
    """The shortest paths. If each needs a claim that is no fact, `of_facts` has those that do not.

    They are `weak` when only common nouns link the two.
    """

    paths: list[Path]
    of_facts: list[Path] | None = None
    weak: bool = False


def connect(index: Index, starts: Sequence[Node], ends: Sequence[Node], most: int) -> Connection:
    if set(starts) == set(ends):
        return Connection([])
    starts = [node for node in starts if node not in ends] or starts
    paths = list(islice(_shortest(index, starts, ends, {"NAME"}), most))
    if weak := not paths:
        paths = list(islice(_shortest(index, starts, ends, {"NAME", "CONCEPT"}), most))
    if not paths or any(map(rests_on_facts, paths)):
        return Connection(paths, weak=weak)
    facts = index.narrowed(facts_only=True)
    return Connection(paths, list(islice(_shortest(facts, starts, ends, {"NAME"}), most)), weak)


def rests_on_facts(path: Path) -> bool:
    return all(step.claims[0].fact for step in path)


def route(path: Path) -> str:
    return " — ".join([path[0].start.label, *(step.end.label for step in path)])


def strength(claim: Claim) -> tuple[object, ...]:
    """Sorts facts first, then what is stated before what is inferred, then the best attested."""
    return not claim.fact, claim.inferred, -len(claim.evidence), -claim.confidence, claim.id


def claims_about(index: Index, nodes: Sequence[Node]) -> list[Claim]:
    """Facts first, and among them the standard ones, then those between named entities."""
    claims = {claim for node in nodes for claim in index.claims_of(node)}
    return sorted(
        claims,
        key=lambda c: (not c.fact, not c.standard, -sum(n.named for n in c.nodes()), strength(c)),
    )


def worded(claim: Claim) -> str:
    """ "Anna Roth leads Orlin (title: CEO; start: 2019)". Prepositions stay in the sentence."""
    plain = [str(detail) for detail in claim.details if detail.role not in _LABELLED]
    labelled = "; ".join(f"{d.role}: {d.label}" for d in claim.details if d.role in _LABELLED)
    target = claim.object.label if claim.object else ""
    parts = [claim.subject.label, claim.wording, target, *plain, labelled and f"({labelled})"]
    return " ".join(filter(None, parts))


def proof(claim: Claim) -> Iterator[Claim]:
    """The stated facts behind an inferred one, in the order that they chain."""
    pending, seen = list(reversed(claim.premises)), {claim}
    while pending:
        if (premise := pending.pop()) not in seen:
            seen.add(premise)
            pending += reversed(premise.premises)
            if not premise.inferred:
                yield premise


def _shortest(
    index: Index, starts: Collection[Node], ends: Collection[Node], through: Collection[str]
) -> Iterator[Path]:
    """Follow claims in either direction, by way of nodes of the kinds in `through`."""
    trail: _Trail = {index.number(start): {} for start in starts}
    frontier, goals = set(trail), [index.number(end) for end in ends]
    while frontier:
        level: _Trail = defaultdict(lambda: defaultdict(list))
        # The last step is looked for from the far end, which spares the widest level.
        for goal, claim, node, _ in index.links(goals):
            if node in frontier and goal not in trail:
                level[goal][node].append(claim)
        if level:
            for goal in level:
                yield from _paths_to(index, goal, trail | level)
            return
        for node, claim, other, kind in index.links(frontier):
            if other not in trail and kind in through:
                level[other][node].append(claim)
        trail.update(level)
        frontier = set(level)


def _paths_to(index: Index, end: int, trail: _Trail) -> Iterator[Path]:
    pending: list[tuple[int, Path]] = [(end, [])]
    while pending:
        number, rest = pending.pop()
        if not trail[number]:
            yield rest
        steps = [
            Step(index.node(start), index.node(number), sorted(index.claims(claims), key=strength))
            for start, claims in trail[number].items()
        ]
        steps.sort(key=lambda step: strength(step.claims[0]), reverse=True)
        pending += [(index.number(step.start), [step, *rest]) for step in steps]
