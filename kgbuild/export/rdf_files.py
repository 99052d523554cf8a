"""The RDF form of a graph as Turtle, N-Triples or JSON-LD, or as an RDFLib graph."""

import io
import re
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from pyoxigraph import RdfFormat, serialize

from kgbuild.export.rdf import prefixes, triples
from kgbuild.graph.model import KnowledgeGraph

if TYPE_CHECKING:
    import rdflib

# DEL and the C1 controls in UTF-8. The serialiser leaves them raw, and a terminal obeys them.
_CONTROLS = re.compile(rb"\x7f|\xc2[\x80-\x9f]")


class _Escaping(io.RawIOBase):
    """Writes those controls as escapes, which the strings of all three formats share."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._held = file, b""

    def write(self, chunk: bytes) -> int:  # type: ignore[override]
        data = self._held + chunk
        # A chunk may end in the middle of a character.
        data, self._held = (data[:-1], data[-1:]) if data.endswith(b"\xc2") else (data, b"")
        self._file.write(_CONTROLS.sub(lambda found: b"\\u%04X" % found[0][-1], data))
        return len(chunk)


def _write(graph: KnowledgeGraph, file: BinaryIO, format: RdfFormat, **options: Any) -> None:
    serialize(triples(graph), cast(BinaryIO, _Escaping(file)), format, **options)


def write_ttl(graph: KnowledgeGraph, file: BinaryIO) -> None:
    _write(graph, file, RdfFormat.TURTLE, prefixes=prefixes(graph.vocabulary.base))


def write_nt(graph: KnowledgeGraph, file: BinaryIO) -> None:
    _write(graph, file, RdfFormat.N_TRIPLES)


def write_jsonld(graph: KnowledgeGraph, file: BinaryIO) -> None:
    _write(graph, file, RdfFormat.JSON_LD)
    file.write(b"\n")


def as_rdflib(graph: KnowledgeGraph) -> "rdflib.Graph":
    import rdflib

    found = rdflib.Graph(bind_namespaces="none")
    for name, iri in prefixes(graph.vocabulary.base).items():
        found.bind(name, iri)
    return found.parse(data=serialize(triples(graph), format=RdfFormat.N_TRIPLES), format="nt")
