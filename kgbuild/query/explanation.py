"""The answer to `why`: claims in words, each with its quotations or its proof."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kgbuild.graph.model import Claim, KnowledgeGraph, Node, citation
from kgbuild.query.paths import Step, arguments, shortest_paths, strength


class Line(NamedTuple):
    """`kind` is heading, claim, hedge, quotation or note."""

    depth: int
    kind: str
    text: str


def about(graph: KnowledgeGraph, node: Node) -> Iterator[Line]:
    """An entity's facts, then what is denied, doubted or only reported of it."""
    also = f"; also {', '.join(node.aliases)}" if node.aliases else ""
    yield Line(
        0, "heading", f"{node.label} ({node.type}, {_count(node.mentions, 'mention')}{also})"
    )
    claims = [claim for claim in graph.claims if node in arguments(claim)]
    claims.sort(key=lambda c: (-sum(n.named for n in arguments(c)), strength(c)))
    for title, fact in (("Facts", True), ("Denied, hedged or only reported", False)):
        if chosen := [claim for claim in claims if claim.fact == fact]:
            yield Line(0, "note", "")
            yield Line(0, "heading", f"{title} ({len(chosen)})")
            for claim in chosen:
                yield from _explained(claim, 1)


def between(
    graph: KnowledgeGraph, starts: Sequence[Node], ends: Sequence[Node], limit: int
) -> Iterator[Line]:
    """The shortest paths. If each needs a claim that is no fact, also the shortest that do not."""
    if set(starts) == set(ends):
        yield Line(0, "note", f"Both names are {starts[0].label}.")
        return
    starts = [node for node in starts if node not in ends] or starts
    paths = list(islice(shortest_paths(graph.claims, starts, ends), limit + 1))
    if not paths:
        paths = list(
            islice(shortest_paths(graph.claims, starts, ends, through_nouns=True), limit + 1)
        )
        if not paths:
            yield Line(0, "note", f"No path connects {starts[0].label} and {ends[0].label}.")
            return
        yield Line(0, "note", "Only common nouns link these two, so the link may mean little.")
    yield from _paths(paths, limit, "Path")
    if not any(all(step.claims[0].fact for step in path) for path in paths):
        facts = [claim for claim in graph.claims if claim.fact]
        paths = list(islice(shortest_paths(facts, starts, ends), limit + 1))
        yield Line(0, "note", "")
        yield from _paths(paths, limit, "Path of facts")
        if not paths:
            yield Line(0, "note", "Facts alone do not connect them.")


def _paths(paths: Sequence[Sequence[Step]], limit: int, title: str) -> Iterator[Line]:
    for number, path in enumerate(paths[:limit], 1):
        if number > 1:
            yield Line(0, "note", "")
        route = " — ".join([path[0].start.label, *(step.end.label for step in path)])
        yield Line(0, "heading", f"{title} {number}, {_count(len(path), 'step')}: {route}")
        for step in path:
            for claim in step.claims[:limit]:
                yield from _explained(claim, 1)
            if (more := len(step.claims) - limit) > 0:
                yield Line(1, "note", f"({_count(more, 'more claim')} for this step; see --limit)")
    if len(paths) > limit:
        yield Line(0, "note", "There are more paths of this length; raise --limit to see them.")


def _explained(claim: Claim, depth: int) -> Iterator[Line]:
    yield _stated(claim, depth)
    for premise in _proof(claim):
        yield from _explained(premise, depth + 1)
    yield from _quoted(claim, depth + 1)
    for other in claim.conflicts:
        yield Line(depth + 1, "hedge", f"conflicts with: {_stated(other, 0).text}")
        yield from _quoted(other, depth + 2)


def _proof(claim: Claim) -> Iterator[Claim]:
    """The stated facts behind an inferred one, in the order that they chain."""
    pending, seen = list(reversed(claim.premises)), {claim}
    while pending:
        if (premise := pending.pop()) not in seen:
            seen.add(premise)
            pending += reversed(premise.premises)
            if not premise.inferred:
                yield premise


def _stated(claim: Claim, depth: int) -> Line:
    notes = ", ".join(claim.hedges) + (f": {claim.context}" if claim.context else "")
    if claim.inferred:
        notes = "inferred"
    text = f"{claim}  [{notes}]" if notes else str(claim)
    return Line(depth, "claim" if claim.fact else "hedge", text)


def _quoted(claim: Claim, depth: int) -> Iterator[Line]:
    score = "" if claim.entailment is None else f", entailment {claim.entailment:.2f}"
    scores = f"  (confidence {claim.confidence:.2f}{score})"
    quotations = sorted(claim.quotations(), key=lambda pair: (pair[0].doc, pair[0].start))
    for number, (source, _) in enumerate(quotations, 1):
        yield Line(depth, "quotation", f'"{" ".join(source.text.split())}"')
        if source.before:
            yield Line(depth, "note", f'after "{" ".join(source.before.split())}"')
        yield Line(depth, "note", citation(source) + (scores if number == len(quotations) else ""))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
