"""Writes GraphML and GEXF, for Gephi and similar tools.

Both are streamed: NetworkX's writers hold the whole document in memory and repeat edge ids.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from kgbuild.export.attributes import EDGE_COLUMNS, NODE_COLUMNS, Scalar, edge_values, node_values
from kgbuild.graph.model import Edge, KnowledgeGraph

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_SPECIAL = re.compile('[&<>"\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ESCAPES |= {chr(code): f"&#{code};" for code in (*b"\t\n\r", *range(0x7F, 0xA0))}
_ESCAPES |= {"\v": " ", "\f": " "}


def _xml(value: Scalar) -> str:
    """A value as XML text. A character that XML forbids becomes U+FFFD."""
    if isinstance(value, str):
        return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], "\ufffd"), value)
    return str(value).lower()


def _filled(template: str, keys: Iterable[str], values: Iterable[Scalar]) -> str:
    pairs = zip(keys, values, strict=True)
    return "".join([template % (key, _xml(value)) for key, value in pairs if value is not None])


def write_graphml(graph: KnowledgeGraph, file: BinaryIO) -> None:
    file.writelines(line.encode() for line in _graphml(graph))


def _graphml(graph: KnowledgeGraph) -> Iterator[str]:
    # Gephi knows an edge's label by the key "edgelabel".
    edge_keys = ["edgelabel" if name == "label" else name for name in EDGE_COLUMNS]
    data = '<data key="%s">%s</data>'
    yield _DECLARATION
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for domain, keys, columns in (
        ("node", list(NODE_COLUMNS), NODE_COLUMNS),
        ("edge", edge_keys, EDGE_COLUMNS),
    ):
        for key, (name, kind) in zip(keys, columns.items(), strict=True):
            yield f'<key id="{key}" for="{domain}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph id="kgbuild" edgedefault="directed">\n'
    for node in graph.members.values():
        values = _filled(data, NODE_COLUMNS, node_values(graph, node))
        yield f'<node id="{_xml(node.id)}">{values}</node>\n'
    for edge in graph.links():
        ends = f'source="{_xml(edge.claim.subject.id)}" target="{_xml(edge.target.id)}"'
        yield f'<edge id="{edge.id}" {ends}>{_filled(data, edge_keys, edge_values(edge))}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _stance(edge: Edge) -> str:
    return " ".join(edge.claim.hedges) or "fact"


def _with_kinds(graph: KnowledgeGraph) -> Iterator[tuple[Edge, str]]:
    """Gephi merges parallel edges of one kind, so no two have the same: "fact", "fact 2"."""
    seen: Counter[tuple[object, ...]] = Counter()
    for edge in graph.links():
        key = edge.claim.subject, edge.target, (stance := _stance(edge))
        seen[key] += 1
        yield edge, stance if seen[key] == 1 else f"{stance} {seen[key]}"


def mixed_pairs(graph: KnowledgeGraph) -> int:
    """How many pairs of nodes have parallel edges of which only some are facts."""
    pairs = {(edge.claim.subject, edge.target, edge.claim.fact) for edge in graph.links()}
    return sum((start, end, False) in pairs for start, end, fact in pairs if fact)


def write_gexf(graph: KnowledgeGraph, file: BinaryIO) -> None:
    file.writelines(line.encode() for line in _gexf(graph))


def _gexf(graph: KnowledgeGraph) -> Iterator[str]:
    # The label is the first column, and GEXF has a place of its own for it.
    node_keys, edge_keys = list(NODE_COLUMNS)[1:], list(EDGE_COLUMNS)[1:]
    data = '<attvalue for="%s" value="%s"/>'
    yield _DECLARATION
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield "<meta><creator>kgbuild</creator></meta>\n"
    yield '<graph defaultedgetype="directed" mode="static">\n'
    for domain, keys, columns in (
        ("node", node_keys, NODE_COLUMNS),
        ("edge", edge_keys, EDGE_COLUMNS),
    ):
        yield f'<attributes class="{domain}" mode="static">\n'
        for key in keys:
            kind = "integer" if columns[key] == "int" else columns[key]
            yield f'<attribute id="{key}" title="{key}" type="{kind}"/>\n'
        yield "</attributes>\n"
    yield "<nodes>\n"
    for node in graph.members.values():
        label, *values = node_values(graph, node)
        yield f'<node id="{_xml(node.id)}" label="{_xml(label)}">'
        yield f"<attvalues>{_filled(data, node_keys, values)}</attvalues></node>\n"
    yield "</nodes>\n<edges>\n"
    for edge, kind in _with_kinds(graph):
        label, *values = edge_values(edge)
        ends = f'source="{_xml(edge.claim.subject.id)}" target="{_xml(edge.target.id)}"'
        yield f'<edge id="{edge.id}" {ends} label="{_xml(label)}" kind="{kind}">'
        yield f"<attvalues>{_filled(data, edge_keys, values)}</attvalues></edge>\n"
    yield "</edges>\n</graph>\n</gexf>\n"
