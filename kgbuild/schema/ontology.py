"""Schemas as OWL or RDFS ontologies in Turtle."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from kgbuild.schema.model import EntityType, Relation, Schema, SchemaError, built_in_type

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SCHEMA_ORG = ("https://schema.org/", "http://schema.org/")

_KINDS = ("Object", "Datatype", "Transitive", "Symmetric", "Functional", "InverseFunctional")
_PROPERTIES = {f"{RDF}Property", *(f"{OWL}{kind}Property" for kind in _KINDS)}
_CLASSES = {f"{OWL}Class", f"{RDFS}Class"}
_LABEL = (f"{RDFS}label", f"{SKOS}prefLabel")
_DESCRIPTION = (f"{RDFS}comment", f"{SKOS}definition", "http://purl.org/dc/terms/description")
_EXAMPLES = (f"{SKOS}altLabel", f"{SKOS}example")
_DOMAIN = (f"{RDFS}domain", *(f"{base}domainIncludes" for base in SCHEMA_ORG))
_RANGE = (f"{RDFS}range", *(f"{base}rangeIncludes" for base in SCHEMA_ORG))
_ANYTHING = {f"{OWL}Thing", f"{RDFS}Resource", f"{RDFS}Literal", f"{XSD}string"} | {
    f"{base}{name}" for base in SCHEMA_ORG for name in ("Thing", "Text")
}


def read_turtle(text: str, file: str) -> Schema:
    ontology = _Ontology(text, file)
    properties = [node for node in ontology.named if ontology.is_property(node)]
    if not properties:
        cause = "the ontology has no relations: declare each as an owl:ObjectProperty"
        raise SchemaError(file, None, f"{cause} or an rdf:Property")
    names = _distinct_names(ontology, properties)
    relations = tuple(ontology.relation(node, names[node]) for node in properties)
    types = tuple(ontology.type(node) for node in ontology.named if ontology.kinds(node) & _CLASSES)
    return Schema(relations, types)


def _distinct_names(ontology: "_Ontology", nodes: list[NamedNode]) -> dict[NamedNode, str]:
    """Each property's label; where two share one, the end of its IRI, or else all of it."""
    names = {node: ontology.name(node) for node in nodes}
    for fallback in (_local_name, lambda node: node.value):
        uses = Counter(names.values())
        names = {node: name if uses[name] == 1 else fallback(node) for node, name in names.items()}
    return names


def _local_name(node: NamedNode) -> str:
    return unquote(re.split(r"[#/:]", node.value.rstrip("#/:"))[-1])


class _Ontology:
    """A file's statements by subject, in the file's order."""

    def __init__(self, text: str, file: str) -> None:
        self.about: dict[object, list[tuple[str, object]]] = defaultdict(list)
        try:
            for quad in parse(text, RdfFormat.TURTLE, base_iri="urn:kgbuild:schema"):
                self.about[quad.subject].append((quad.predicate.value, quad.object))
        except SyntaxError as error:
            cause = re.sub(r"^Parser error .*?\d: ", "", error.msg)
            raise SchemaError(file, error.lineno, f"not valid Turtle: {cause}") from error
        self.named = [node for node in self.about if isinstance(node, NamedNode)]

    def values(self, node: object, *predicates: str) -> list[object]:
        return [value for predicate, value in self.about.get(node, ()) if predicate in predicates]

    def kinds(self, node: object) -> set[str]:
        return {v.value for v in self.values(node, f"{RDF}type") if isinstance(v, NamedNode)}

    def is_property(self, node: NamedNode) -> bool:
        kinds = self.kinds(node)
        undeclared = not kinds and bool(self.values(node, *_DOMAIN, *_RANGE))
        return undeclared or bool(kinds & _PROPERTIES)

    def texts(self, node: object, *predicates: str) -> list[str]:
        """The literals, with English and untagged ones first."""
        literals = [v for v in self.values(node, *predicates) if isinstance(v, Literal)]
        literals.sort(key=lambda literal: (literal.language or "en").split("-")[0] != "en")
        return [" ".join(literal.value.split()) for literal in literals if literal.value.strip()]

    def name(self, node: NamedNode) -> str:
        return next(iter(self.texts(node, *_LABEL)), None) or _local_name(node)

    def description(self, node: NamedNode) -> str:
        return next(iter(self.texts(node, *_DESCRIPTION)), "")

    def classes(self, node: object, *predicates: str) -> Iterator[NamedNode]:
        """The classes named, also inside an `owl:unionOf`."""
        pending, seen = self.values(node, *predicates), set()
        for value in pending:
            if isinstance(value, BlankNode) and value not in seen:
                seen.add(value)
                pending += self.values(value, f"{OWL}unionOf", f"{RDF}first", f"{RDF}rest")
            elif isinstance(value, NamedNode) and value.value != f"{RDF}nil":
                yield value

    def type_names(self, node: NamedNode, *predicates: str) -> tuple[str, ...]:
        classes = list(self.classes(node, *predicates))
        if any(found.value in _ANYTHING for found in classes):
            return ()
        return tuple(dict.fromkeys(map(self.name, classes)))

    def relation(self, node: NamedNode, name: str) -> Relation:
        other_labels = self.texts(node, *_LABEL)[1:]
        return Relation(
            name,
            self.description(node),
            tuple(dict.fromkeys(self.texts(node, *_EXAMPLES) + other_labels)),
            self.type_names(node, *_DOMAIN),
            self.type_names(node, *_RANGE),
            node.value,
            f"{OWL}TransitiveProperty" in self.kinds(node),
        )

    def type(self, node: NamedNode) -> EntityType:
        above = self.classes(node, f"{RDFS}subClassOf", f"{OWL}equivalentClass")
        parents = [self.name(parent) for parent in above if parent.value not in _ANYTHING]
        parents.sort(key=lambda name: built_in_type(name) is None)
        parent = next(iter(parents), None)
        return EntityType(self.name(node), self.description(node), parent, node.value)
