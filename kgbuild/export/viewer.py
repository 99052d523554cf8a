"""One HTML file that shows the graph offline. The page itself is in the folder `page`."""

import json
from collections.abc import Hashable
from importlib.resources import files
from string import Template
from typing import Any, BinaryIO

import networkx as nx

from kgbuild.core.records import Source
from kgbuild.graph.correcting import ADDED
from kgbuild.graph.model import Claim, KnowledgeGraph, Node

_STYLES = ("viewer", "picture", "claims", "narrow")
# They share one scope, and are run in this order.
_SCRIPTS = (
    *("elements", "data", "state", "filters", "search", "paths", "view", "marks"),
    *("overview", "layout", "colours", "drawing", "keyboard"),
    *("evidence", "panel", "lists", "saving", "finder", "picker", "controls", "main"),
)
# With these spelled as escapes, no text in the data can close its element or steer a terminal.
_UNSAFE = (*map(ord, "<>&\u2028\u2029\ufffe\uffff"), *range(0x7F, 0xA0))
_ESCAPES = {code: f"\\u{code:04x}" for code in _UNSAFE}


def write_html(graph: KnowledgeGraph, file: BinaryIO) -> None:
    data = json.dumps(_data(graph), ensure_ascii=False, separators=(",", ":"))
    page = Template(_part("viewer.html")).substitute(
        style="\n".join(_part(f"{name}.css") for name in _STYLES),
        data=data.translate(_ESCAPES),
        d3=files("xstatic.pkg.d3").joinpath("data/d3.js").read_text(encoding="utf-8"),
        script="\n".join(_part(f"{name}.js") for name in _SCRIPTS),
    )
    file.write(page.encode(errors="replace"))


def _part(name: str) -> str:
    return files("kgbuild.export").joinpath("page", name).read_text(encoding="utf-8")


def _data(graph: KnowledgeGraph) -> dict[str, Any]:
    """Nodes, claims and sentences refer to each other by their places in these lists."""
    nodes = {node: place for place, node in enumerate(graph.members.values())}
    claims = {claim: place for place, claim in enumerate(graph.claims)}
    sentences: dict[Hashable, int] = {}
    communities = _communities(graph, nodes)

    def of_claim(claim: Claim) -> dict[str, Any]:
        quotations = [
            [
                sentences.setdefault(
                    (s.doc, s.page, s.start, s.end, s.text, s.before), len(sentences)
                ),
                _proposition(claim, s),
                *(t.subject_text, t.object_text, *(q.text for q in t.qualifiers)),
            ]
            for s, t in claim.quotations()
        ]
        fields = {
            "key": claim.id,
            "subject": nodes[claim.subject],
            "object": nodes[claim.object] if claim.object else None,
            "relation": claim.relation,
            "standard": claim.standard,
            "keys": claim.keys if len(claim.keys) > 1 else None,
            "wording": claim.wording,
            "details": [
                [d.role, d.label, nodes[d.node] if d.node else None] for d in claim.details
            ],
            "start": claim.start,
            "end": claim.end,
            "date": claim.date,
            "ended": claim.ended or None,
            "added": all(triple.extractor == ADDED for triple in claim.evidence) or None,
            "hedges": claim.hedges,
            "context": claim.context,
            "confidence": claim.confidence,
            "entailment": claim.entailment,
            "quotations": quotations,
            "premises": [claims[premise] for premise in claim.premises],
            "conflicts": [claims[other] for other in claim.conflicts],
        }
        return {key: value for key, value in fields.items() if value not in (None, [])}

    return {
        "nodes": [
            [n.id, n.label, n.type, n.named, n.aliases, n.mentions, communities.get(place)]
            for n, place in nodes.items()
        ],
        "claims": [of_claim(claim) for claim in graph.claims],
        "sentences": list(sentences),
    }


def _proposition(claim: Claim, source: Source) -> str | None:
    """A standard record has none, but the open record of the same sentence may."""
    return next(
        (t.proposition for t in claim.evidence if t.proposition and t.source == source), None
    )


def _communities(graph: KnowledgeGraph, places: dict[Node, int]) -> dict[int, int]:
    """Each linked entity's community, numbered from the largest."""
    core = nx.Graph()
    for edge in graph.links():
        if edge.claim.subject.named and edge.target.named and not edge.claim.inferred:
            core.add_edge(places[edge.claim.subject], places[edge.target])
    found = nx.community.louvain_communities(core, seed=0) if core else []
    found.sort(key=lambda members: (-len(members), min(members)))
    return {place: number for number, members in enumerate(found) for place in members}
