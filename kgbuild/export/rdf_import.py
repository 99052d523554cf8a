"""Rebuilds a graph from the `rdf:Statement`s of an RDF export."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

import pyoxigraph as ox

from kgbuild.core.records import Qualifier, Source, Triple
from kgbuild.export import rdf
from kgbuild.graph.folding import absorb
from kgbuild.graph.model import Claim, Detail, KnowledgeGraph, Node, Placed, Statement, Term
from kgbuild.graph.time import ALWAYS, Period, period_of
from kgbuild.graph.vocabulary import Vocabulary
from kgbuild.values import value_of


def graph_of(quads: Iterable[ox.Quad], base: str) -> KnowledgeGraph:
    """Raises LookupError or ValueError for a claim that lacks a part."""
    reader = _Reader(quads, base)
    claims = {iri: reader.claim(iri) for iri in reader.statements}
    edges, placed = [], []
    for iri, claim in claims.items():
        hosts = [claims[other] for other in reader.all(iri, "words")]
        placed += _rows(claim, next(iter(hosts), claim))
        claim.premises = _chained(claim, [claims[other] for other in reader.all(iri, "premise")])
        if claim.premises:
            ids = tuple(premise.evidence[0].id for premise in claim.premises)
            claim.evidence = [replace(claim.evidence[0], premises=ids)]
        if not hosts:
            claim.conflicts = [claims[other] for other in reader.all(iri, "conflictsWith")]
            edges.append(claim)
    for iri, claim in claims.items():
        for other in reader.all(iri, "words")[:1]:
            absorb(claims[other], claim)
    graph = KnowledgeGraph.of(edges)
    graph.placed, graph.vocabulary = placed, Vocabulary(base, relation_iris=reader.relation_iris)
    return graph


def _rows(claim: Claim, edge: Claim) -> list[Placed]:
    """So that a graph read from RDF can be written as JSONL."""
    head = Term(claim.subject.label, claim.subject.type, claim.subject.label)
    target = claim.object
    tail = Term(target.label, target.type, target.label) if target else None
    statements = (Statement(t, claim.relation, False, head, tail) for t in claim.evidence)
    rows = [Placed(s, claim.subject, claim.object, claim.details, edge) for s in statements]
    return [] if claim.inferred else rows


def _chained(claim: Claim, premises: list[Claim]) -> list[Claim]:
    """RDF keeps no order, but each premise starts where the last one ends."""
    onward: dict[Node | None, Claim] = {premise.subject: premise for premise in premises}
    chain: list[Claim] = []
    while premise := onward.pop(chain[-1].object if chain else claim.subject, None):
        chain.append(premise)
    return [*chain, *(premise for premise in premises if premise not in chain)]


def _in_order(iris: Iterable[Any]) -> list[Any]:
    """A claim's qualifiers and records are numbered."""
    return sorted(iris, key=lambda iri: (len(iri.value), iri.value))


class _Reader:
    def __init__(self, quads: Iterable[ox.Quad], base: str) -> None:
        self._base = base
        self._values: dict[tuple[Any, str], list[Any]] = defaultdict(list)
        self._nodes: dict[Any, Node] = {}
        self.statements: dict[Any, None] = {}
        self.relation_iris: dict[str, str] = {}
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

    def _number(self, subject: Any, predicate: str) -> float | None:
        text = self._text(subject, predicate)
        return None if text is None else float(text)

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

    def _relation(self, iri: Any) -> str:
        if key := self._text(iri, "key"):
            self.relation_iris[key] = iri.value
        return key or self._local(iri, "relation")

    def claim(self, iri: Any) -> Claim:
        id_, subject = self._local(iri, "claim"), self._node(self._one(iri, rdf.SUBJECT))
        target, relation = self._object(iri, id_), self._relation(self._one(iri, rdf.PREDICATE))
        wording = self._text(iri, "wording", relation)
        details = tuple(map(self._detail, _in_order(self.all(iri, "qualifier"))))
        start, end, date = (self._text(iri, name) for name in ("startDate", "endDate", "date"))
        ended = self._text(iri, "ended") == "true"
        period = Period(start, end, date, ended, self._text(iri, "endedBy"))
        shared = Triple(
            id=id_,
            subject=subject.label,
            predicate=wording,
            object=target.label if target else None,
            relation=relation,
            subject_type=subject.type,
            object_type=target.type if target else None,
            subject_text=subject.label,
            object_text=target.label if target else None,
            source=None,
            confidence=float(self._one(iri, "confidence").value),
            qualifiers=tuple(
                Qualifier(d.role, d.label, d.type, d.label, value=d.value, unit=d.unit)
                for d in details
            ),
            negated=self._one(iri, "negated").value == "true",
            modality=self._one(iri, "modality").value,
            context=self._text(iri, "context"),
            via=None,
            entailment=self._number(iri, "entailment"),
            subject_id=subject.id,
            object_id=target.id if target else None,
            inferred=self._text(iri, "inferred") == "true",
            standard=self._text(iri, "standard") == "true",
            clear=self._text(iri, "clear") != "false",
            ended=ended,
        )
        evidence = self._evidence(iri, shared)
        claim = Claim(id_, subject, relation, target, wording, evidence, details)
        claim.standard = relation if shared.standard else None
        claim.period = period_of(evidence) if period == ALWAYS else period
        return claim

    def _evidence(self, claim: Any, shared: Triple) -> list[Triple]:
        """An older export has only the sentences, and an inferred claim has neither."""
        records = [
            replace(
                shared,
                id=self._one(iri, "id").value,
                source=next(map(self._source, self.all(iri, "evidence")), None),
                proposition=self._text(iri, "proposition"),
                confidence=float(self._text(iri, "recordConfidence", shared.confidence)),
                subject_text=self._text(iri, "subjectText", shared.subject_text),
                object_text=self._text(iri, "objectText", shared.object_text),
            )
            for iri in _in_order(self.all(claim, "record"))
        ]
        sources = map(self._source, self.all(claim, rdf.DERIVED_FROM))
        return records or [replace(shared, source=source) for source in sources] or [shared]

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
        if (text := self._text(iri, "text")) is None:
            return Detail(role, value.value, "CONCEPT")
        if (kind := _value_type(value)) == "DATE":
            date = self._text(iri, "date") or value_of(text, kind, "en")[0]
            return Detail(role, text, kind, None, date)
        amount = self._number(iri, "amount")
        exact = int(amount) if amount is not None and amount.is_integer() else amount
        return Detail(role, text, kind, None, exact, self._text(iri, "unit"))

    def _source(self, iri: Any) -> Source:
        page = self._text(iri, "page")
        return Source(
            doc=self._one(iri, "document").value,
            start=int(self._text(iri, "start", 0)),
            end=int(self._text(iri, "end", 0)),
            text=self._one(iri, rdf.TEXT).value,
            lang=self._text(iri, "language", "en"),
            page=None if page is None else int(page),
            before=self._text(iri, "before"),
            date=self._text(iri, "documentDate"),
        )


def _value_type(value: ox.Literal) -> str:
    return "NUMBER" if value.datatype.value.endswith(("integer", "decimal", "quantity")) else "DATE"
