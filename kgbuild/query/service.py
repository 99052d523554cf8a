"""The questions that the Python API and the MCP server put to a graph."""

import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kgbuild.core.records import Document
from kgbuild.graph.model import Claim, KnowledgeGraph, Node
from kgbuild.graph.options import GraphOptions, as_of_date
from kgbuild.query import results
from kgbuild.query.entity_search import Names
from kgbuild.query.index import Index
from kgbuild.query.paths import claims_about, connect
from kgbuild.query.questions.answering import answer
from kgbuild.query.results import Json
from kgbuild.query.retrieval import nearest
from kgbuild.query.timeline import timeline

if TYPE_CHECKING:
    from pyoxigraph import Store


class Service:
    """`rdf` gives the graph as RDF with the base of its IRIs, when SPARQL is first asked."""

    def __init__(self, index: Index, name: str, rdf: Callable[[], tuple["Store", str]]) -> None:
        self._index, self._name, self._load_rdf = index, name, rdf
        self._names = Names(index)

    @classmethod
    def of_file(cls, path: str, index: Index, unclear: bool = False) -> "Service":
        from kgbuild.export.graph_file import GraphFile

        return cls(index, path, lambda: GraphFile(path).store(GraphOptions(unclear=unclear)))

    @classmethod
    def of_graph(cls, graph: KnowledgeGraph) -> "Service":
        """It does not keep the graph alive."""
        from pyoxigraph import Quad, Store

        from kgbuild.export.rdf import triples

        whole: Any = weakref.proxy(graph)

        def rdf() -> tuple[Store, str]:
            store = Store()
            store.extend(Quad(*triple) for triple in triples(whole))
            return store, whole.vocabulary.base

        return cls(Index(Index.of(graph).connection), "the graph", rdf)

    def search(self, text: str) -> list[Node]:
        return self._names.search(text)

    def facts(self, name: str, as_of: str | None, facts_only: bool) -> list[Claim]:
        return claims_about(self._view(as_of, facts_only), self._nodes(name))

    def paths(
        self, name: str, other: str, as_of: str | None, facts_only: bool, most: int
    ) -> list[Json]:
        view = self._view(as_of, facts_only)
        return results.paths(connect(view, self._nodes(name), self._nodes(other), most))

    def timeline(self, name: str | None, facts_only: bool) -> list[Claim]:
        return timeline(self._view(None, facts_only), self._nodes(name) if name else ())

    def ask(self, question: str, as_of: str | None, documents: Iterable[Document] = ()) -> Json:
        view = self._view(as_of, False)
        outcome = answer(view, question)
        return results.outcome(outcome, nearest(view, outcome, documents))

    def sparql(self, query: str) -> Iterator[dict[str, Any]]:
        """Each row by its columns' names. It makes no network request."""
        from kgbuild.query import sparql

        store, base = self._rdf
        prefixes = sparql.declared(base)
        sparql.refuse_service(query, prefixes)
        table = sparql.ask(store, query, prefixes)
        columns = table.columns or ["answer"]
        return (dict(zip(columns, map(sparql.plain, row), strict=True)) for row in table.rows)

    @cached_property
    def _rdf(self) -> tuple["Store", str]:
        return self._load_rdf()

    def _nodes(self, name: str) -> list[Node]:
        return self._names.resolve(name, self._name)

    def _view(self, as_of: str | None, facts_only: bool) -> Index:
        return self._index.narrowed(as_of_date(as_of) if as_of else None, facts_only)
