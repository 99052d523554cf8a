"""Reading a graph back, from triple records or from an RDF export."""

import io
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyoxigraph as ox

from kgbuild.core.errors import InputError
from kgbuild.core.jsonl import read_records
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Triple
from kgbuild.export import format_of, rdf
from kgbuild.export.rdf_import import graph_of
from kgbuild.graph.building import build_graph
from kgbuild.graph.model import KnowledgeGraph
from kgbuild.graph.options import GraphOptions
from kgbuild.graph.selection import narrowed, restricted

_RDF = {"ttl": ox.RdfFormat.TURTLE, "nt": ox.RdfFormat.N_TRIPLES, "jsonld": ox.RdfFormat.JSON_LD}


class GraphFile:
    """A file given to `why` or `query`. `failures` has the lines that could not be used."""

    def __init__(self, path: str) -> None:
        self.name = "standard input" if path == "-" else path
        self.failures: list[Failure] = []
        try:
            self._data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}") from error
        self._format = format_of(path) or _sniffed(self._data)
        if self._format != "jsonl" and self._format not in _RDF:
            raise InputError(
                f"{path}: a {self._format} export cannot be read back; "
                "give the triple records (.jsonl) or an RDF export (.ttl, .nt or .jsonld)"
            )

    def graph(self, options: GraphOptions) -> KnowledgeGraph:
        if self._format == "jsonl":
            return build_graph(self._records(), options, trust_ids=True)
        quads = list(self._quads())
        base = _base(quads)
        if quads and base is None:
            raise InputError(f"{self.name} has no claims with evidence: kgbuild did not write it")
        try:
            graph = graph_of(quads, base or options.base)
        except (LookupError, ValueError) as error:
            raise InputError(f"{self.name} has a claim that is incomplete ({error})") from error
        if not options.unclear and not all(claim.clear for claim in graph.claims):
            graph = restricted(graph, [claim for claim in graph.claims if claim.clear])
        return narrowed(graph, options)

    def store(self, options: GraphOptions) -> tuple[ox.Store, str]:
        """The graph as RDF, and the base of its IRIs."""
        store = ox.Store()
        if self._format == "jsonl" or options.as_of or options.around:
            graph = self.graph(options)
            store.extend(ox.Quad(*triple) for triple in rdf.triples(graph))
            return store, graph.vocabulary.base
        store.extend(self._quads())
        return store, _base(store.quads_for_pattern(None, rdf.TYPE, rdf.STATEMENT)) or options.base

    def _records(self) -> list[Triple]:
        triples = []
        for record in read_records(io.BytesIO(self._data), self.name):
            if isinstance(record, Failure):
                self.failures.append(record)
            elif isinstance(record, Triple):
                triples.append(record)
            else:
                raise InputError(
                    f"{self.name} holds {type(record).__name__.lower()} records, not triples; "
                    "run kgbuild extract on it first"
                )
        if self.failures and not triples:
            raise InputError(str(self.failures[0]))
        return triples

    def _quads(self) -> Iterator[ox.Quad]:
        try:
            yield from ox.parse(self._data.removeprefix(b"\xef\xbb\xbf"), _RDF[self._format])
        except SyntaxError as error:
            place = f"{self.name}:{error.lineno}" if error.lineno else self.name
            raise InputError(f"{place}: not valid {_RDF[self._format]}: {error.msg}") from error


def _sniffed(data: bytes) -> str:
    head = data[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    if head.startswith((b"@", b"<", b"#", b"PREFIX")):
        return "ttl"
    return "jsonld" if head.startswith(b"[") or b'"@' in head[:20] else "jsonl"


def _base(quads: Iterable[ox.Quad]) -> str | None:
    claims = (quad.subject for quad in quads if quad.object == rdf.STATEMENT)
    iris = (claim.value for claim in claims if isinstance(claim, ox.NamedNode))
    return next((iri.rpartition("claim/")[0] for iri in iris if "claim/" in iri), None)
