"""From triple records to a graph: entities, claims, time, inference and corrections."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kgbuild.core.records import Triple
from kgbuild.graph.options import GraphOptions, keep

if TYPE_CHECKING:
    from kgbuild.graph.model import KnowledgeGraph

__all__ = ["GraphOptions", "build", "check", "keep"]


def build(triples: Iterable[Triple], options: GraphOptions | None = None) -> KnowledgeGraph:
    """The graph of the triples that pass the filters, whatever their order and duplicates."""
    from kgbuild.graph.building import build_graph

    return build_graph(triples, options or GraphOptions())


def check(options: GraphOptions) -> None:
    """Refuse a faulty alias file, corrections file or schema before any documents are read."""
    from kgbuild.graph.aliases import read_aliases
    from kgbuild.graph.corrections import read_corrections
    from kgbuild.graph.vocabulary import Vocabulary

    read_aliases(options.aliases)
    read_corrections(options.corrections)
    Vocabulary.of(options)
