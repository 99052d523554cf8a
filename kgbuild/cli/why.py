"""kgbuild why: an entity's facts, or the paths between two entities."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from kgbuild.cli.common import complain, destination, printable
from kgbuild.core.errors import KgbuildError

if TYPE_CHECKING:
    from kgbuild.graph.model import KnowledgeGraph, Node
    from kgbuild.query.explanation import Line

_COLOURS = {"heading": "1;4", "claim": "1", "hedge": "1;33", "note": "2"}


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Triple records or an RDF export; - for stdin.")
    ],
    name: Annotated[str, typer.Argument(metavar="NAME", help="An entity's name, alias or id.")],
    other: Annotated[
        str | None, typer.Argument(metavar="OTHER", help="A second entity, to find paths to.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most paths, and claims for each step.")
    ] = 5,
    facts_only: Annotated[
        bool, typer.Option("--facts-only", help="Leave out what is denied, hedged or reported.")
    ] = False,
) -> None:
    """Show an entity's facts, or the paths between two entities, with their evidence."""
    from kgbuild.export.reading import GraphFile
    from kgbuild.graph import GraphOptions
    from kgbuild.query import explanation

    source = GraphFile(file)
    graph = source.graph(GraphOptions())
    for failure in source.failures:
        complain(str(failure))
    if facts_only:
        graph.claims = [claim for claim in graph.claims if claim.fact]
    nodes = _found(graph, name, source.name)
    if other is not None:
        _show(explanation.between(graph, nodes, _found(graph, other, source.name), limit))
    else:
        for number, node in enumerate(nodes):
            gap = [explanation.Line(0, "note", "")] if number else []
            _show([*gap, *explanation.about(graph, node)])
    if source.failures:
        raise typer.Exit(3)


def _found(graph: KnowledgeGraph, name: str, file: str) -> list[Node]:
    from kgbuild.query.paths import find, near_names

    if nodes := find(graph, name):
        return nodes
    near = near_names(graph, name)
    hint = f" Did you mean: {'; '.join(near)}?" if near else ""
    raise KgbuildError(printable(f'{file} has no entity named "{name}".{hint}'))


def _show(lines: Iterable[Line]) -> None:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    colours = _COLOURS if sys.stdout.isatty() and not plain else {}
    with destination(None) as out:
        for depth, kind, text in lines:
            shown = printable(text)
            if shown and kind in colours:
                shown = f"\x1b[{colours[kind]}m{shown}\x1b[0m"
            out.write(f"{'  ' * depth}{shown}\n".encode())
