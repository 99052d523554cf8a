"""Nodes, the claims between them, and a claim's edges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.core.records import UNNAMED_TYPES, Modality, Source, Triple
from kgbuild.graph.time import ALWAYS, Period


def citation(source: Source) -> str:
    return source.doc if source.page is None else f"{source.doc}, page {source.page}"


@dataclass(slots=True, eq=False)
class Node:
    """`mentions` counts the sentences that name it. A `chosen` label is the analyst's."""

    id: str
    label: str
    type: str
    aliases: tuple[str, ...] = ()
    mentions: int = 0
    chosen: bool = False

    @property
    def named(self) -> bool:
        return self.type not in UNNAMED_TYPES


class Detail(NamedTuple):
    """A claim's qualifier. It has a `node` when it names an entity, and a date or an amount has a
    `value`."""

    role: str | None
    label: str
    type: str
    node: Node | None = None
    value: str | int | float | None = None
    unit: str | None = None

    def __str__(self) -> str:
        return f"{self.role} {self.label}" if self.role else self.label


@dataclass(slots=True, eq=False)
class Claim:
    """One distinct claim. `evidence` holds its records, the most confident first.

    `standard` is its standard relation, if it has one. `subject relation object` and
    `subject standard object` both read left to right. `wordings` are the open claims that word a
    standard one, each with its own ends and key; their records follow its own in `evidence`.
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
    wordings: Sequence["Claim"] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        """Its standard key and its open ones, whichever way they run."""
        keys = (self.standard, self.relation, *(claim.relation for claim in self.wordings))
        return tuple(dict.fromkeys(filter(None, keys)))

    @property
    def clear(self) -> bool:
        return any(triple.clear for triple in self.evidence)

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
        return max(said.evidence[0].confidence for said in (self, *self.wordings))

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
