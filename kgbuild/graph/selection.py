"""Subgraphs: as of a date, around an entity, or of given claims. The input is not changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kgbuild.core.errors import KgbuildError
from kgbuild.core.records import Triple
from kgbuild.graph.model import Claim, KnowledgeGraph, Node
from kgbuild.graph.name_parts import name_key
from kgbuild.graph.options import GraphOptions
from kgbuild.graph.time import period_of


def narrowed(graph: KnowledgeGraph, options: GraphOptions) -> KnowledgeGraph:
    """Applies `as_of` and `around`. An entity with no claim at that date gives no claims."""
    nodes = nodes_named(graph, options.around) if options.around else None
    if options.as_of:
        graph = as_of(graph, options.as_of)
    return graph if nodes is None else around(graph, nodes, options.hops)


def holds_at(claim: Claim, date: str) -> bool:
    """Whether a claim, or each premise of an inferred one, had begun and not ended at `date`."""
    return claim.period.holds_at(date) and all(holds_at(step, date) for step in claim.premises)


def as_of(graph: KnowledgeGraph, date: str) -> KnowledgeGraph:
    """`date` is a year, a month or a day in ISO 8601."""
    part = restricted(graph, [claim for claim in graph.claims if holds_at(claim, date)])
    unclear = [row for row in graph.placed if row.claim is None]
    part.placed += [row for row in unclear if period_of([row.statement.triple]).holds_at(date)]
    part.placed.sort(key=lambda row: row.statement.doc)
    return part


def around(graph: KnowledgeGraph, nodes: Iterable[Node], hops: int = 1) -> KnowledgeGraph:
    """The claims within `hops` steps of `nodes`. Only named entities lead further."""
    touching: dict[Node, list[Claim]] = defaultdict(list)
    for claim in graph.claims:
        for node in claim.nodes():
            touching[node].append(claim)
    frontier = set(nodes)
    seen, claims = set(frontier), set()
    while frontier and hops > 0:
        reached = {claim for node in frontier for claim in touching[node]}
        claims |= reached
        frontier = {node for claim in reached for node in claim.nodes() if node.named} - seen
        seen |= frontier
        hops -= 1
    return subgraph(graph, claims)


def subgraph(graph: KnowledgeGraph, claims: Iterable[Claim]) -> KnowledgeGraph:
    """A finding to hand over: `claims`, their premises, and the claims that contradict them.

    It quotes no other sentence, not even as the `before` of a source.
    """
    chosen = {part for claim in claims for part in _with_premises(claim)}
    chosen.update([p for claim in chosen for c in claim.conflicts for p in _with_premises(c)])
    part = restricted(graph, [claim for claim in graph.claims if claim in chosen])
    quoted = {source.text for claim in part.claims for source, _ in claim.quotations()}

    def alone(triple: Triple) -> Triple:
        source = triple.source
        if source is None or source.before is None or source.before in quoted:
            return triple
        return replace(triple, source=replace(source, before=None))

    for claim in part.claims:
        claim.evidence = list(map(alone, claim.evidence))
        claim.wordings = [replace(w, evidence=list(map(alone, w.evidence))) for w in claim.wordings]
    for row in part.placed:
        row.statement = replace(row.statement, triple=alone(row.statement.triple))
    return part.remade(part.claims, part.placed)


def _with_premises(claim: Claim) -> Iterator[Claim]:
    pending = [claim]
    while pending:
        claim = pending.pop()
        pending += claim.premises
        yield claim


def restricted(graph: KnowledgeGraph, claims: Sequence[Claim]) -> KnowledgeGraph:
    """Copies of `claims`, which must include their premises, in conflict only with each other."""
    copies = {claim: replace(claim) for claim in claims}
    for copy in copies.values():
        copy.premises = [copies[premise] for premise in copy.premises]
        copy.conflicts = [copies[other] for other in copy.conflicts if other in copies]
    placed = [replace(row, claim=copies[row.claim]) for row in graph.placed if row.claim in copies]
    return graph.remade(copies.values(), placed)


def nodes_named(graph: KnowledgeGraph, name: str) -> list[Node]:
    """By id, label or alias; failing those, the one entity whose name has all of these words."""
    key, nodes = name_key(name), graph.members.values()
    names = {node: [name_key(label) for label in (node.label, *node.aliases)] for node in nodes}
    if exact := [node for node in nodes if node.id == name or key in names[node]]:
        return exact
    partial = [n for n in nodes if n.named and any(set(key) <= set(own) for own in names[n])]
    if len(partial) == 1:
        return partial
    partial.sort(key=lambda node: -node.mentions)
    hint = f" Did you mean: {'; '.join(node.label for node in partial[:5])}?" if partial else ""
    raise KgbuildError(f'--around: the graph has no entity named "{name}".{hint}')
