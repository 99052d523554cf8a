"""The flat attributes of nodes and edges, shared by GraphML, GEXF and Neo4j."""

from collections.abc import Iterable
from typing import TypeAlias

from kgbuild.core.records import Source
from kgbuild.graph.model import Claim, Edge, KnowledgeGraph, Node, citation

Scalar: TypeAlias = str | int | float | bool | None

NODE_COLUMNS = {
    "label": "string",
    "type": "string",
    "aliases": "string",
    "mentions": "int",
    "attributes": "string",
    "attribute_offsets": "string",
    "attribute_propositions": "string",
}
EDGE_COLUMNS = {
    "label": "string",
    "relation": "string",
    "claim": "string",
    "fact": "boolean",
    "negated": "boolean",
    "modality": "string",
    "context": "string",
    "qualifiers": "string",
    "confidence": "double",
    "entailment": "double",
    "conflict": "boolean",
    "inferred": "boolean",
    "premises": "string",
    "evidence_count": "int",
    "evidence": "string",
    "documents": "string",
    "triples": "string",
    "offsets": "string",
    "propositions": "string",
    "standard": "string",
    "open_relations": "string",
    "start_date": "string",
    "end_date": "string",
    "date": "string",
    "ended": "boolean",
    "clear": "boolean",
}


def node_values(graph: KnowledgeGraph, node: Node) -> tuple[Scalar, ...]:
    """In the order of `NODE_COLUMNS`."""
    claims = graph.nodes[node.id]["attributes"]
    return (
        *(node.label, node.type, _joined(node.aliases), node.mentions),
        _joined(map(_attribute, claims)),
        _joined(" ".join(_offsets(source) for source, _ in c.quotations()) for c in claims),
        _joined(filter(None, map(_propositions, claims))),
    )


def edge_values(edge: Edge) -> tuple[Scalar, ...]:
    """In the order of `EDGE_COLUMNS`."""
    claim, best = edge.claim, edge.claim.evidence[0]
    sources = [source for source, _ in claim.quotations()]
    return (
        edge.label,
        edge.relation,
        claim.id,
        best.fact,
        best.negated,
        best.modality,
        best.context,
        _joined(map(str, claim.details)),
        claim.confidence,
        claim.entailment,
        bool(claim.conflicts),
        best.inferred,
        " ".join(best.premises) or None,
        len(sources),
        _joined(source.text for source in sources),
        _joined(map(citation, sources)),
        " ".join(triple.id for triple in claim.evidence),
        _joined(map(_offsets, sources)),
        _propositions(claim),
        edge.standard,
        open_relations(claim) if edge.standard else None,
        *(claim.start, claim.end, claim.date, claim.ended, claim.clear),
    )


def open_relations(claim: Claim) -> str | None:
    """The keys of the open claims that word a standard one."""
    return _joined(dict.fromkeys(wording.relation for wording in claim.wordings))


def _offsets(source: Source) -> str:
    return f"{source.start}-{source.end}"


def _propositions(claim: Claim) -> str | None:
    return _joined(dict.fromkeys(t.proposition for t in claim.evidence if t.proposition))


def _attribute(claim: Claim) -> str:
    """ "closed in 2019 [reported] (notes.md)" """
    text = " ".join([claim.wording, *map(str, claim.details)])
    notes = [*claim.hedges, *(["conflict"] if claim.conflicts else [])]
    if claim.entailment is not None:
        notes.append(f"entailment {claim.entailment}")
    places = ", ".join(dict.fromkeys(citation(source) for source, _ in claim.quotations()))
    return text + (f" [{', '.join(notes)}]" if notes else "") + (f" ({places})" if places else "")


def _joined(texts: Iterable[str]) -> str | None:
    return " | ".join(texts) or None
