"""kgbuild timeline: dated claims in order."""

from typing import Annotated

import typer

from kgbuild.cli import asking
from kgbuild.cli.asking import named, opened, show, show_json
from kgbuild.cli.terminal import say


def command(
    file: asking.File,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="An entity; by default, all of them.")
    ] = None,
    facts_only: asking.FactsOnly = False,
    unclear: asking.Unclear = False,
    as_json: asking.Json = False,
    cache: asking.UseIndex = True,
) -> None:
    """Show dated facts in order, with their evidence. What is no fact is marked."""
    from kgbuild.query import explanation, results
    from kgbuild.query.timeline import timeline

    with opened(file, cache=cache, unclear=unclear, facts_only=facts_only) as index:
        nodes = [] if name is None else named(index, name, file)
        claims = timeline(index, nodes)
        if as_json:
            entities = list(map(results.entity, nodes))
            show_json({"entities": entities, "claims": list(map(results.claim, claims))})
        elif claims:
            show(explanation.in_order(claims))
        else:
            say(f"No claim{f' about {nodes[0].label}' if nodes else ''} has a date.")
