"""Turtle, N-Triples and JSON-LD. Facts are plain triples; every claim is an `rdf:Statement`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import BinaryIO

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from kgbuild.core.records import VALUE_TYPES, Source, digest
from kgbuild.graph.literals import Value, amount, read_value
from kgbuild.graph.model import Claim, Detail, KnowledgeGraph, Node
from kgbuild.graph.vocabulary import Vocabulary

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PROV = "http://www.w3.org/ns/prov#"
SCHEMA = "https://schema.org/"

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

Pairs = Iterator[tuple[NamedNode, NamedNode | Literal]]


def prefixes(base: str) -> dict[str, str]:
    own = {name: f"{base}{name}/" for name in ("entity", "relation", "claim", "evidence")}
    common = {"rdf": RDF, "rdfs": RDFS, "xsd": XSD, "skos": SKOS, "prov": PROV, "schema": SCHEMA}
    return {**own, "kg": f"{base}vocab/", **common}


def write_ttl(graph: KnowledgeGraph, file: BinaryIO) -> None:
    serialize(triples(graph), file, RdfFormat.TURTLE, prefixes=prefixes(graph.vocabulary.base))


def write_nt(graph: KnowledgeGraph, file: BinaryIO) -> None:
    serialize(triples(graph), file, RdfFormat.N_TRIPLES)


def write_jsonld(graph: KnowledgeGraph, file: BinaryIO) -> None:
    serialize(triples(graph), file, RdfFormat.JSON_LD)
    file.write(b"\n")


def triples(graph: KnowledgeGraph) -> Iterator[Triple]:
    """Each node with its facts, then the claims, each followed by the evidence that is new."""
    terms = _Terms(graph.vocabulary)
    facts: dict[Node, list[Claim]] = {}
    for claim in graph.claims:
        facts.setdefault(claim.subject, []).append(claim)
    for node in graph.members.values():
        if node.type not in VALUE_TYPES or node in facts:
            yield from _about(terms.entity(node), terms.of_node(node, facts.get(node, [])))
    quoted: set[NamedNode] = set()
    for claim in graph.claims:
        sources = {terms.evidence(source): source for source, _ in claim.quotations()}
        yield from _about(terms.claim(claim), terms.of_claim(claim, list(sources)))
        for number, detail in enumerate(claim.details, 1):
            yield from _about(terms.claim(claim, number), terms.of_detail(detail, claim.lang))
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

    def claim(self, claim: Claim, qualifier: int = 0) -> NamedNode:
        return NamedNode(f"{self._base}claim/{claim.id}{f'-{qualifier}' if qualifier else ''}")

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

    def _amount(self, label: str, type_: str, lang: str) -> Pairs:
        if type_ == "NUMBER" and (value := amount(label, lang)):
            yield self.kg("amount"), self._literal(value)

    def of_node(self, node: Node, claims: list[Claim]) -> Pairs:
        yield TYPE, self._class(node.type)
        yield LABEL, _text(node.label)
        yield from ((ALT_LABEL, _text(alias)) for alias in node.aliases)
        yield self.kg("type"), _text(node.type)
        yield self.kg("mentions"), Literal(node.mentions)
        yield from dict.fromkeys(
            (self.relation(c.relation), self._object(c)) for c in claims if c.fact
        )

    def of_claim(self, claim: Claim, evidence: list[NamedNode]) -> Pairs:
        kg, best = self.kg, claim.evidence[0]
        yield TYPE, STATEMENT
        yield SUBJECT, self.entity(claim.subject)
        yield PREDICATE, self.relation(claim.relation)
        yield OBJECT, self._object(claim)
        yield kg("wording"), _text(claim.wording)
        if claim.object and claim.object.type in VALUE_TYPES:
            yield kg("text"), _text(claim.object.label)
            yield from self._amount(claim.object.label, claim.object.type, claim.lang)
        yield kg("fact"), _BOOLEANS[best.fact]
        yield kg("negated"), _BOOLEANS[best.negated]
        yield kg("modality"), Literal(best.modality)
        if best.context:
            yield kg("context"), _text(best.context)
        yield kg("confidence"), _decimal(best.confidence)
        if (entailment := claim.entailment) is not None:
            yield kg("entailment"), _decimal(entailment)
        if best.inferred:
            yield kg("inferred"), _BOOLEANS[True]
            yield from ((kg("premise"), self.claim(premise)) for premise in claim.premises)
        yield from ((kg("conflictsWith"), self.claim(other)) for other in claim.conflicts)
        yield from ((kg("qualifier"), self.claim(claim, n + 1)) for n in range(len(claim.details)))
        yield from ((DERIVED_FROM, iri) for iri in evidence)

    def of_detail(self, detail: Detail, lang: str) -> Pairs:
        if detail.role:
            yield self.kg("role"), _text(detail.role)
        if detail.node:
            yield VALUE, self.entity(detail.node)
        elif detail.type in VALUE_TYPES:
            yield VALUE, self._literal(read_value(detail.label, detail.type, lang))
            yield self.kg("text"), _text(detail.label)
            yield from self._amount(detail.label, detail.type, lang)
        else:
            yield VALUE, _text(detail.label)

    def of_source(self, source: Source) -> Pairs:
        yield TYPE, ENTITY
        yield TEXT, _text(source.text)
        yield self.kg("document"), _text(source.doc)
        if source.page is not None:
            yield self.kg("page"), Literal(source.page)
        yield self.kg("start"), Literal(source.start)
        yield self.kg("end"), Literal(source.end)
        if source.before:
            yield self.kg("before"), _text(source.before)
