"""kgbuild why: an entity's facts, or the paths between two entities."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgbuild.cli import asking
from kgbuild.cli.asking import named, opened, show, show_json
from kgbuild.cli.overwriting import check_paths
from kgbuild.cli.terminal import say
from kgbuild.core.errors import KgbuildError, UsageError

if TYPE_CHECKING:
    from kgbuild.graph.model import Claim, Node
    from kgbuild.query.index import Index


def command(
    file: asking.File,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="An entity's name, part of it, an alias or an id.")
    ],
    other: Annotated[
        str | None, typer.Argument(metavar="OTHER", help="A second entity, to find paths to.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most paths, and claims for each step.")
    ] = 5,
    facts_only: asking.FactsOnly = False,
    as_of: asking.AsOf = None,
    unclear: asking.Unclear = False,
    as_json: asking.Json = False,
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Also save what is shown as a graph, by its extension. Repeatable.",
        ),
    ] = None,
    cache: asking.UseIndex = True,
) -> None:
    """Show an entity's facts, or the paths between two entities, with their evidence."""
    if output:
        _check(output, file)
    with opened(
        file, cache=cache and not output, unclear=unclear, as_of=as_of, facts_only=facts_only
    ) as index:
        nodes = named(index, name, file)
        if other is None:
            claims = _entity(index, nodes, as_json)
        else:
            claims = _paths(index, nodes, named(index, other, file), limit, as_json)
        if output:
            _save(index, claims, output)


def _entity(index: Index, nodes: Sequence[Node], as_json: bool) -> list[Claim]:
    from kgbuild.query import explanation, results
    from kgbuild.query.paths import claims_about

    claims = claims_about(index, nodes)
    if as_json:
        entities = list(map(results.entity, nodes))
        show_json({"entities": entities, "claims": list(map(results.claim, claims))})
        return claims
    for number, node in enumerate(nodes):
        show([explanation.GAP] if number else [])
        show(explanation.about(node, claims_about(index, [node])))
    return claims


def _paths(
    index: Index, starts: Sequence[Node], ends: Sequence[Node], limit: int, as_json: bool
) -> list[Claim]:
    from kgbuild.query import explanation, results
    from kgbuild.query.paths import connect

    found = connect(index, starts, ends, limit + 1)
    shown = found._replace(paths=found.paths[:limit], of_facts=(found.of_facts or [])[:limit])
    if as_json:
        entities = list(map(results.entity, dict.fromkeys([*starts, *ends])))
        show_json({"entities": entities, "paths": results.paths(shown)})
    else:
        show(explanation.between(starts[0], ends[0], found, limit))
    paths = [*shown.paths, *(shown.of_facts or ())]
    return [claim for path in paths for step in path for claim in step.claims[:limit]]


def _check(paths: Sequence[Path], file: str) -> None:
    from kgbuild import export

    for path in paths:
        if not (format := export.format_of(path)):
            raise UsageError(
                f"cannot tell a format from the name {path}. End it in one of these: "
                + ", ".join(export.FORMATS)
            )
        export.check(path, format)
    check_paths(paths, [file])


def _save(index: Index, claims: Sequence[Claim], paths: Sequence[Path]) -> None:
    from kgbuild import export
    from kgbuild.graph.selection import subgraph

    if not claims or not index.graph:
        raise KgbuildError(f"there is nothing to save in {paths[0]}")
    ids = {claim.id for claim in claims}
    graph = subgraph(index.graph, [claim for claim in index.graph.claims if claim.id in ids])
    for path in paths:
        export.save(graph, path)
    say(f"Saved {len(graph.claims):,} of the graph's claims in {', '.join(map(str, paths))}")
