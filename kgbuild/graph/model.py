"""The graph, and the records that its claims rest on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import networkx as nx

from kgbuild.core.records import Triple
from kgbuild.graph.elements import Claim, Detail, Edge, Node
from kgbuild.graph.elements import citation as citation
from kgbuild.graph.vocabulary import Vocabulary

# A qualifier in one of these roles names no entity, whatever type its record gives it.
PLAIN_ROLES: dict[str | None, str] = {
    "title": "CONCEPT", "date": "DATE", "start": "DATE", "end": "DATE", "amount": "NUMBER",
    "share": "NUMBER",
}  # fmt: skip
_ADDED_FIELDS = ("conflict", "qualifier_ids", "node_labels")


class Term(NamedTuple):
    """An argument of a record."""

    label: str
    type: str
    text: str


@dataclass(slots=True, eq=False)
class Statement:
    """A record, turned the way that the graph reads it: a `swapped` passive runs backwards."""

    triple: Triple
    relation: str
    swapped: bool
    head: Term
    tail: Term | None

    @property
    def doc(self) -> str:
        return self.triple.source.doc if self.triple.source else ""

    @property
    def lang(self) -> str:
        return self.triple.source.lang if self.triple.source else "en"

    def ends(self) -> tuple[Term, ...]:
        return (self.head, self.tail) if self.tail else (self.head,)

    @property
    def sentence(self) -> tuple[str, int, int]:
        source = self.triple.source
        return (source.doc, source.start, source.end) if source else (self.triple.id, 0, 0)


@dataclass(slots=True, eq=False)
class Placed:
    """A statement with the nodes that its arguments stand for."""

    statement: Statement
    subject: Node
    object: Node | None
    details: tuple[Detail, ...]
    claim: Claim | None = None  # None for an unclear record that the graph leaves out

    def own_ends(self) -> tuple[Node | None, Node | None]:
        """The nodes of the record's subject and object, which a turned passive has swapped."""
        ends = self.subject, self.object
        return ends[::-1] if self.statement.swapped else ends

    def record(self) -> Triple:
        triple = self.statement.triple
        ids = [node.id if node else None for node in self.own_ends()]
        extra = {k: v for k, v in triple.extra.items() if k not in _ADDED_FIELDS}
        nodes = (self.subject, self.object, *(detail.node for detail in self.details))
        if labels := {node.id: node.label for node in nodes if node and node.chosen}:
            extra["node_labels"] = labels
        if any(detail.node for detail in self.details):
            extra["qualifier_ids"] = [d.node.id if d.node else None for d in self.details]
        if self.claim and self.claim.conflicts:
            extra["conflict"] = True
        return replace(triple, subject_id=ids[0], object_id=ids[1], extra=extra)


class Doubt(NamedTuple):
    """Two nodes that may be one, for the analyst to decide."""

    first: Node
    second: Node
    reason: str


class KnowledgeGraph(nx.MultiDiGraph):
    """A MultiDiGraph keyed by node id and edge id.

    Each node's data has its `node`, and each edge's its `claim`. The exports are written from
    `members` and `claims`, so changes made through NetworkX do not reach them.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.members: dict[str, Node] = {}
        self.claims: list[Claim] = []
        self.placed: list[Placed] = []
        self.doubts: list[Doubt] = []
        self.parted: set[frozenset[Node]] = set()  # pairs that the analyst keeps apart
        self.warnings: list[str] = []
        self.vocabulary = Vocabulary()

    @classmethod
    def of(cls, claims: Iterable[Claim]) -> "KnowledgeGraph":
        graph = cls()
        graph.claims = list(claims)
        nodes = {claim.subject for claim in graph.claims}
        nodes.update(edge.target for edge in graph.links())
        graph.members = {node.id: node for node in sorted(nodes, key=lambda node: node.id)}
        for node in graph.members.values():
            graph.add_node(
                node.id,
                label=node.label,
                type=node.type,
                aliases=node.aliases,
                mentions=node.mentions,
                attributes=[],
                node=node,
            )
        for claim in graph.claims:
            if claim.object is None:
                graph.nodes[claim.subject.id]["attributes"].append(claim)
        for edge in graph.links():
            claim = edge.claim
            graph.add_edge(
                claim.subject.id,
                edge.target.id,
                edge.id,
                label=edge.label,
                relation=edge.relation,
                standard=edge.standard,
                start=claim.start,
                end=claim.end,
                date=claim.date,
                ended=claim.ended,
                fact=claim.fact,
                inferred=claim.inferred,
                confidence=claim.confidence,
                evidence=claim.evidence,
                claim=claim,
            )
        return graph

    def remade(self, claims: Iterable[Claim], placed: Iterable[Placed]) -> "KnowledgeGraph":
        """A graph of other claims, with this one's vocabulary and warnings."""
        graph = KnowledgeGraph.of(claims)
        graph.placed, graph.vocabulary = list(placed), self.vocabulary
        graph.doubts = [d for d in self.doubts if d.first.id in graph and d.second.id in graph]
        graph.parted, graph.warnings = self.parted, self.warnings
        return graph

    def links(self) -> Iterator[Edge]:
        """Every edge, in the order of the exports."""
        for claim in self.claims:
            if claim.object:
                yield Edge(claim.id, claim.object, claim)
            for number, detail in enumerate(claim.details, 1):
                if detail.node and detail.node is not claim.subject:
                    yield Edge(f"{claim.id}-{number}", detail.node, claim, detail)

    def records(self) -> Iterator[Triple]:
        """The triple records with their node ids, then the inferred ones."""
        yield from (placed.record() for placed in self.placed)
        for claim in self.claims:
            if claim.inferred:
                yield replace(
                    claim.evidence[0], extra={"conflict": True} if claim.conflicts else {}
                )

    def counts(self) -> dict[str, int]:
        return {
            "nodes": len(self.members),
            "edges": sum(1 for _ in self.links()),
            "entities": sum(node.named for node in self.members.values()),
            "inferred": sum(bool(claim.premises) for claim in self.claims),
            "conflicts": sum(claim.fact for claim in self.claims if claim.conflicts),
            "unclear": sum(row.claim is None for row in self.placed),
        }
