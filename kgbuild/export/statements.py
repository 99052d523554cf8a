"""The claims of an RDF export, turned back into a graph."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

import pyoxigraph as ox

from kgbuild.core.records import Source, Triple
from kgbuild.export import rdf
from kgbuild.graph.model import Claim, Detail, KnowledgeGraph, Node


def graph_of(quads: Iterable[ox.Quad], base: str) -> KnowledgeGraph:
    """Raises LookupError or ValueError for a claim that lacks a part."""
    reader = _Reader(quads, base)
    claims = {iri: reader.claim(iri) for iri in reader.statements}
    for iri, claim in claims.items():
        claim.conflicts = [claims[other] for other in reader.all(iri, "conflictsWith")]
        claim.premises = _chained(claim, [claims[other] for other in reader.all(iri, "premise")])
    return KnowledgeGraph.of(claims.values())


def _chained(claim: Claim, premises: list[Claim]) -> list[Claim]:
    """RDF keeps no order, but each premise starts where the last one ends."""
    onward: dict[Node | None, Claim] = {premise.subject: premise for premise in premises}
    chain: list[Claim] = []
    while premise := onward.pop(chain[-1].object if chain else claim.subject, None):
        chain.append(premise)
    return [*chain, *onward.values()]


class _Reader:
    def __init__(self, quads: Iterable[ox.Quad], base: str) -> None:
        self._base = base
        self._values: dict[tuple[Any, str], list[Any]] = defaultdict(list)
        self._nodes: dict[Any, Node] = {}
        self.statements: dict[Any, None] = {}
        for subject, predicate, value, _ in quads:
            self._values[subject, predicate.value].append(value)
            if value == rdf.STATEMENT:
                self.statements[subject] = None

    def all(self, subject: Any, predicate: ox.NamedNode | str) -> list[Any]:
        iri = f"{self._base}vocab/{predicate}" if isinstance(predicate, str) else predicate.value
        return self._values.get((subject, iri), [])

    def _one(self, subject: Any, predicate: ox.NamedNode | str) -> Any:
        if not (found := self.all(subject, predicate)):
            raise LookupError(f"{subject} has no {predicate}")
        return found[0]

    def _text(self, subject: Any, predicate: ox.NamedNode | str, default: Any = None) -> Any:
        found = self.all(subject, predicate)
        return found[0].value if found else default

    def _local(self, iri: Any, kind: str) -> str:
        return unquote(iri.value.removeprefix(f"{self._base}{kind}/"))

    def _node(self, iri: Any) -> Node:
        if iri not in self._nodes:
            self._nodes[iri] = Node(
                self._local(iri, "entity"),
                self._one(iri, rdf.LABEL).value,
                self._text(iri, "type", "OTHER"),
                tuple(sorted(alias.value for alias in self.all(iri, rdf.ALT_LABEL))),
                int(self._text(iri, "mentions", 0)),
            )
        return self._nodes[iri]

    def claim(self, iri: Any) -> Claim:
        id_, subject = self._local(iri, "claim"), self._node(self._one(iri, rdf.SUBJECT))
        target = self._object(iri, id_)
        relation = self._local(self._one(iri, rdf.PREDICATE), "relation")
        wording, entailment = self._text(iri, "wording", relation), self._text(iri, "entailment")
        sources: list[Source | None] = list(map(self._source, self.all(iri, rdf.DERIVED_FROM)))
        evidence = [
            Triple(
                id=id_,
                subject=subject.label,
                predicate=wording,
                object=target.label if target else None,
                relation=relation,
                subject_type=subject.type,
                object_type=target.type if target else None,
                subject_text=subject.label,
                object_text=target.label if target else None,
                source=source,
                confidence=float(self._one(iri, "confidence").value),
                negated=self._one(iri, "negated").value == "true",
                modality=self._one(iri, "modality").value,
                context=self._text(iri, "context"),
                entailment=None if entailment is None else float(entailment),
                inferred=self._text(iri, "inferred") == "true",
            )
            for source in sources or [None]
        ]
        qualifiers = sorted(self.all(iri, "qualifier"), key=lambda q: (len(q.value), q.value))
        details = tuple(map(self._detail, qualifiers))
        return Claim(id_, subject, relation, target, wording, evidence, details)

    def _object(self, claim: Any, id_: str) -> Node | None:
        value = self._one(claim, rdf.OBJECT)
        if not isinstance(value, ox.Literal):
            return self._node(value)
        text = self._text(claim, "text")
        return None if text is None else Node(f"value_{id_}", text, _value_type(value), mentions=1)

    def _detail(self, iri: Any) -> Detail:
        role, value = self._text(iri, "role"), self._one(iri, rdf.VALUE)
        if not isinstance(value, ox.Literal):
            node = self._node(value)
            return Detail(role, node.label, node.type, node)
        text = self._text(iri, "text")
        return Detail(role, text or value.value, _value_type(value) if text else "CONCEPT")

    def _source(self, iri: Any) -> Source:
        page = self._text(iri, "page")
        return Source(
            doc=self._one(iri, "document").value,
            start=int(self._text(iri, "start", 0)),
            end=int(self._text(iri, "end", 0)),
            text=self._one(iri, rdf.TEXT).value,
            page=None if page is None else int(page),
            before=self._text(iri, "before"),
        )


def _value_type(value: ox.Literal) -> str:
    return "NUMBER" if value.datatype.value.endswith(("integer", "decimal", "quantity")) else "DATE"
