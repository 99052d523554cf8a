"""The graph: nodes, the claims between them, and the records that each claim rests on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import networkx as nx

from kgbuild.core.records import UNNAMED_TYPES, Modality, Source, Triple
from kgbuild.graph.time import ALWAYS, Period
from kgbuild.graph.vocabulary import Vocabulary


def citation(source: Source) -> str:
    return source.doc if source.page is None else f"{source.doc}, page {source.page}"


@dataclass(slots=True, eq=False)
class Node:
    """`mentions` counts the sentences in which it is an argument."""

    id: str
    label: str
    type: str
    aliases: tuple[str, ...] = ()
    mentions: int = 0

    @property
    def named(self) -> bool:
        return self.type not in UNNAMED_TYPES


class Term(NamedTuple):
    """An argument of a record."""

    label: str
    type: str
    text: str


class Detail(NamedTuple):
    """A claim's qualifier. It has a `node` when it names an entity."""

    role: str | None
    label: str
    type: str
    node: Node | None = None

    def __str__(self) -> str:
        return f"{self.role} {self.label}" if self.role else self.label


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
    claim: "Claim | None" = None

    def record(self) -> Triple:
        triple = self.statement.triple
        ids = [self.subject.id, self.object.id if self.object else None]
        if self.statement.swapped:
            ids.reverse()
        extra = {k: v for k, v in triple.extra.items() if k not in ("conflict", "qualifier_ids")}
        if any(detail.node for detail in self.details):
            extra["qualifier_ids"] = [d.node.id if d.node else None for d in self.details]
        if self.claim and self.claim.conflicts:
            extra["conflict"] = True
        return replace(triple, subject_id=ids[0], object_id=ids[1], extra=extra)


@dataclass(slots=True, eq=False)
class Claim:
    """One distinct claim. `evidence` holds its records, the most confident first.

    `standard` is its standard relation, if it has one. `subject relation object` and
    `subject standard object` both read left to right.
    """

    id: str
    subject: Node
    relation: str
    object: Node | None
    wording: str
    evidence: Sequence[Triple]
    details: tuple[Detail, ...] = ()
    premises: Sequence["Claim"] = ()
    conflicts: Sequence["Claim"] = ()
    standard: str | None = None
    period: Period = ALWAYS

    @property
    def start(self) -> str | None:
        return self.period.start

    @property
    def end(self) -> str | None:
        return self.period.end

    @property
    def date(self) -> str | None:
        return self.period.date

    @property
    def ended(self) -> bool:
        return self.period.ended

    @property
    def negated(self) -> bool:
        return self.evidence[0].negated

    @property
    def modality(self) -> Modality:
        return self.evidence[0].modality

    @property
    def context(self) -> str | None:
        return self.evidence[0].context

    @property
    def fact(self) -> bool:
        return self.evidence[0].fact

    @property
    def inferred(self) -> bool:
        return self.evidence[0].inferred

    @property
    def confidence(self) -> float:
        return self.evidence[0].confidence

    @property
    def entailment(self) -> float | None:
        """The best of its records' scores: one sentence that entails a claim is enough."""
        return max((t.entailment for t in self.evidence if t.entailment is not None), default=None)

    @property
    def lang(self) -> str:
        source = self.evidence[0].source
        return source.lang if source else "en"

    @property
    def hedges(self) -> list[str]:
        """What keeps it from being a fact."""
        hedges: list[str] = [] if self.modality == "asserted" else [self.modality]
        return [*hedges, "negated"] if self.negated else hedges

    def nodes(self) -> Iterator[Node]:
        """Its two ends, and the entities in its qualifiers."""
        yield from filter(None, (self.subject, self.object, *(d.node for d in self.details)))

    def quotations(self) -> list[tuple[Source, Triple]]:
        """Each sentence that states it, with its best record."""
        found: dict[tuple[str, int, int, str], tuple[Source, Triple]] = {}
        for triple in self.evidence:
            if source := triple.source:
                key = source.doc, source.start, source.end, source.text
                found.setdefault(key, (source, triple))
        return list(found.values())

    def label(self, detail: Detail | None = None) -> str:
        """The words on its edge, or on its edge to the entity in a qualifier."""
        parts = [self.wording]
        if detail:
            parts += [self.object.label if self.object else "", detail.role or ""]
        if hedges := self.hedges:
            parts.append(f"[{', '.join(hedges)}]")
        return " ".join(filter(None, parts))

    def __str__(self) -> str:
        target = [self.object.label] if self.object else []
        return " ".join([self.subject.label, self.wording, *target, *map(str, self.details)])


class Edge(NamedTuple):
    """A claim's edge to its object, or with `detail` to an entity in one of its qualifiers."""

    id: str
    target: Node
    claim: Claim
    detail: Detail | None = None

    @property
    def label(self) -> str:
        return self.claim.label(self.detail)

    @property
    def relation(self) -> str:
        """A qualifier's edge has a key of its own, since "Ilse sell Orlin" would be false."""
        if self.detail is None:
            return self.claim.relation
        return f"{self.claim.relation}/{self.detail.role or 'with'}"

    @property
    def standard(self) -> str | None:
        return None if self.detail else self.claim.standard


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
        }
