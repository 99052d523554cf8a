"""A graph as RDF. Facts are plain triples; every claim is an `rdf:Statement`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import TypeAlias

from pyoxigraph import Literal, NamedNode, Triple

from kgbuild.core.records import VALUE_TYPES, Source, digest
from kgbuild.core.records import Triple as Record
from kgbuild.graph.literals import Value, amount, date_literal, number_literal, read_value
from kgbuild.graph.model import Claim, Detail, KnowledgeGraph, Node
from kgbuild.graph.vocabulary import Vocabulary
from kgbuild.schema import general_schema
from kgbuild.schema.standard import EITHER_ORDER, WIKIDATA

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PROV = "http://www.w3.org/ns/prov#"
SCHEMA = "https://schema.org/"
OWL = "http://www.w3.org/2002/07/owl#"
WDT = "http://www.wikidata.org/prop/direct/"

TYPE, STATEMENT, VALUE = (NamedNode(RDF + name) for name in ("type", "Statement", "value"))
SUBJECT, PREDICATE, OBJECT = (NamedNode(RDF + name) for name in ("subject", "predicate", "object"))
LABEL, ALT_LABEL = NamedNode(RDFS + "label"), NamedNode(SKOS + "altLabel")
ENTITY, DERIVED_FROM, TEXT = (NamedNode(PROV + n) for n in ("Entity", "wasDerivedFrom", "value"))

_CLASSES = {
    "PERSON": "Person",
    "ORG": "Organization",
    "PLACE": "Place",
    "EVENT": "Event",
    "WORK": "CreativeWork",
    "PRODUCT": "Product",
    "OTHER": "Thing",
}
_SURROGATES = re.compile("[\ud800-\udfff]")
# All but ASCII's unreserved characters and the letters of the scripts that any IRI may hold.
_UNSAFE = re.compile("[^A-Za-z0-9_~\u00c0-\u167f-]")
_DECIMAL = NamedNode(XSD + "decimal")
_BOOLEANS = {True: Literal(True), False: Literal(False)}

Term: TypeAlias = NamedNode | Literal
Pairs: TypeAlias = Iterator[tuple[NamedNode, Term]]


def prefixes(base: str) -> dict[str, str]:
    own = {name: f"{base}{name}/" for name in ("entity", "relation", "claim", "evidence")}
    common = {"rdf": RDF, "rdfs": RDFS, "xsd": XSD, "skos": SKOS, "prov": PROV, "schema": SCHEMA}
    return {**own, "kg": f"{base}vocab/", **common, "owl": OWL, "wdt": WDT}


def triples(graph: KnowledgeGraph) -> Iterator[Triple]:
    """Each node with its facts, the relations, then each claim with the evidence that is new."""
    terms = _Terms(graph.vocabulary)
    claims = [said for claim in graph.claims for said in (claim, *claim.wordings)]
    facts: dict[Node, list[tuple[NamedNode, Term]]] = {n: [] for n in graph.members.values()}
    for claim in claims:
        facts.update((node, []) for node in claim.nodes() if node not in facts)
        if claim.fact:
            for node, pair in terms.of_fact(claim):
                facts[node].append(pair)
    subjects = {claim.subject for claim in claims}
    for node, pairs in facts.items():
        if node.type not in VALUE_TYPES or node in subjects:
            yield from _about(terms.entity(node), chain(terms.of_node(node), dict.fromkeys(pairs)))
    standard = {claim.standard for claim in claims}
    for key in sorted({claim.standard or claim.relation for claim in claims}):
        yield from _about(terms.relation(key), terms.of_relation(key, key in standard))
    quoted: set[NamedNode] = set()
    for edge in graph.claims:
        for claim in (edge, *edge.wordings):
            yield from _statement(claim, edge, terms, quoted)


def _statement(
    claim: Claim, edge: Claim, terms: "_Terms", quoted: set[NamedNode]
) -> Iterator[Triple]:
    """`claim` is the `edge` itself, or an open claim that words it."""
    sources = {terms.evidence(source): source for source, _ in claim.quotations()}
    own = claim.evidence[: len(claim.evidence) - sum(len(w.evidence) for w in claim.wordings)]
    records = {terms.claim(claim, f"-r{n}"): t for n, t in enumerate(own, 1) if not t.inferred}
    details = {terms.claim(claim, f"-{n}"): d for n, d in enumerate(claim.details, 1)}
    links = (
        *([] if claim is edge else [(terms.kg("words"), terms.claim(edge))]),
        *((terms.kg("conflictsWith"), terms.claim(other)) for other in edge.conflicts),
        *((terms.kg("qualifier"), iri) for iri in details),
        *((terms.kg("record"), iri) for iri in records),
        *((DERIVED_FROM, iri) for iri in sources),
    )
    yield from _about(terms.claim(claim), chain(terms.of_claim(claim), links))
    for iri, detail in details.items():
        yield from _about(iri, terms.of_detail(detail, claim.lang))
    for iri, record in records.items():
        yield from _about(iri, terms.of_record(record))
    for iri, source in sources.items():
        if iri not in quoted:
            quoted.add(iri)
            yield from _about(iri, terms.of_source(source))


def _about(subject: NamedNode, pairs: Pairs) -> list[Triple]:
    return [Triple(subject, predicate, value) for predicate, value in pairs]


def _text(text: str) -> Literal:
    return Literal(text if text.isascii() else _SURROGATES.sub("\ufffd", text))


def _decimal(number: float) -> Literal:
    digits = f"{number:.10f}".rstrip("0")
    return Literal(digits + "0" if digits.endswith(".") else digits, datatype=_DECIMAL)


def _escaped(name: str) -> str:
    return _UNSAFE.sub(lambda c: "".join(f"%{b:02X}" for b in c[0].encode(errors="replace")), name)


class _Terms:
    """The IRIs under one base, and what is said of each kind of resource."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._base = vocabulary, vocabulary.base
        self.kg = cache(lambda name: NamedNode(f"{self._base}vocab/{_escaped(name)}"))
        self.relation = cache(self._relation)

    def _relation(self, key: str) -> NamedNode:
        own = f"{self._base}relation/{_escaped(key)}"
        return NamedNode(self._vocabulary.relation_iris.get(key, own))

    def entity(self, node: Node) -> NamedNode:
        return NamedNode(f"{self._base}entity/{_escaped(node.id)}")

    def claim(self, claim: Claim, part: str = "") -> NamedNode:
        return NamedNode(f"{self._base}claim/{claim.id}{part}")

    def evidence(self, source: Source) -> NamedNode:
        id_ = digest(source.doc, source.start, source.end, source.text, source.before)
        return NamedNode(f"{self._base}evidence/{id_}")

    def _class(self, type_: str) -> NamedNode:
        if iri := self._vocabulary.type_iris.get(type_):
            return NamedNode(iri)
        if type_ in _CLASSES:
            return NamedNode(SCHEMA + _CLASSES[type_])
        return self.kg(type_.title() if type_.isupper() else type_)

    def _literal(self, value: Value) -> Literal:
        own = value.kind in ("period", "quantity")
        datatype = self.kg(value.kind) if own else NamedNode(XSD + value.kind)
        return Literal(_text(value.text).value, datatype=datatype)

    def _object(self, claim: Claim) -> NamedNode | Literal:
        if claim.object is None:
            return _BOOLEANS[True]
        if claim.object.type in VALUE_TYPES:
            return self._literal(read_value(claim.object.label, claim.object.type, claim.lang))
        return self.entity(claim.object)

    def _present(self, **texts: str | None) -> Pairs:
        return ((self.kg(name), _text(text)) for name, text in texts.items() if text)

    def of_node(self, node: Node) -> Pairs:
        yield TYPE, self._class(node.type)
        yield LABEL, _text(node.label)
        yield from ((ALT_LABEL, _text(alias)) for alias in node.aliases)
        yield self.kg("type"), _text(node.type)
        yield self.kg("mentions"), Literal(node.mentions)

    def of_fact(self, claim: Claim) -> Iterator[tuple[Node, tuple[NamedNode, Term]]]:
        """A symmetric relation is stated both ways, since few stores infer the other."""
        predicate = self.relation(claim.standard or claim.relation)
        yield claim.subject, (predicate, self._object(claim))
        if claim.standard in EITHER_ORDER and claim.object and claim.object.named:
            yield claim.object, (predicate, self.entity(claim.subject))

    def of_relation(self, key: str, standard: bool) -> Pairs:
        if key in self._vocabulary.relation_iris:
            yield self.kg("key"), _text(key)
        if not standard:
            return
        if key in EITHER_ORDER:
            yield TYPE, NamedNode(OWL + "SymmetricProperty")
        same = NamedNode(OWL + "equivalentProperty")
        for relation in general_schema().relations:
            if relation.name == key and relation.iri not in (None, self.relation(key).value):
                yield same, NamedNode(relation.iri or "")
        if found := WIKIDATA.get(key):
            link = NamedNode(OWL + "inverseOf") if found.startswith("~") else same
            yield link, NamedNode(WDT + found.removeprefix("~"))

    def of_claim(self, claim: Claim) -> Pairs:
        kg, best, target = self.kg, claim.evidence[0], claim.object
        yield TYPE, STATEMENT
        yield SUBJECT, self.entity(claim.subject)
        yield PREDICATE, self.relation(claim.standard or claim.relation)
        yield OBJECT, self._object(claim)
        yield kg("wording"), _text(claim.wording)
        if target and target.type in VALUE_TYPES:
            yield kg("text"), _text(target.label)
            if target.type == "NUMBER" and (value := amount(target.label, claim.lang)):
                yield kg("amount"), self._literal(value)
        yield kg("fact"), _BOOLEANS[best.fact]
        yield kg("negated"), _BOOLEANS[best.negated]
        yield kg("modality"), Literal(best.modality)
        yield from self._present(context=best.context)
        yield kg("confidence"), _decimal(claim.confidence)
        if (entailment := claim.entailment) is not None:
            yield kg("entailment"), _decimal(entailment)
        flags = {"standard": claim.standard, "ended": claim.ended, "inferred": best.inferred}
        yield from ((kg(name), _BOOLEANS[True]) for name, flag in flags.items() if flag)
        if not claim.clear:
            yield kg("clear"), _BOOLEANS[False]
        dates = {"startDate": claim.start, "endDate": claim.end, "date": claim.date}
        for name, date in (dates | {"endedBy": claim.period.written}).items():
            if date:
                yield kg(name), self._literal(date_literal(date))
        yield from ((kg("premise"), self.claim(premise)) for premise in claim.premises)

    def of_detail(self, detail: Detail, lang: str) -> Pairs:
        yield from self._present(role=detail.role)
        if detail.node:
            yield VALUE, self.entity(detail.node)
        elif detail.type in VALUE_TYPES:
            yield VALUE, self._literal(read_value(detail.label, detail.type, lang))
            yield from self._present(text=detail.label, unit=detail.unit)
            if isinstance(detail.value, str):
                yield self.kg("date"), self._literal(date_literal(detail.value))
            elif detail.value is not None:
                yield self.kg("amount"), self._literal(number_literal(Decimal(str(detail.value))))
        else:
            yield VALUE, _text(detail.label)

    def of_record(self, record: Record) -> Pairs:
        yield from self._present(id=record.id, proposition=record.proposition)
        yield from self._present(subjectText=record.subject_text, objectText=record.object_text)
        yield self.kg("recordConfidence"), _decimal(record.confidence)
        if record.source:
            yield self.kg("evidence"), self.evidence(record.source)

    def of_source(self, source: Source) -> Pairs:
        yield TYPE, ENTITY
        yield TEXT, _text(source.text)
        yield self.kg("document"), _text(source.doc)
        if source.page is not None:
            yield self.kg("page"), Literal(source.page)
        yield self.kg("start"), Literal(source.start)
        yield self.kg("end"), Literal(source.end)
        yield from self._present(
            before=source.before, language=source.lang, documentDate=source.date
        )
