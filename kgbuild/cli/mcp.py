"""kgbuild mcp: the graph as tools for a language model's client."""

from typing import Annotated

import typer

from kgbuild.cli import asking
from kgbuild.core.errors import UsageError, require


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Triple records or an RDF export.")],
    unclear: asking.Unclear = False,
    cache: asking.UseIndex = True,
) -> None:
    """Serve the graph to an MCP client, read-only, over standard input and output."""
    if file == "-":
        raise UsageError("standard input carries the protocol, so the graph must be in a file")
    require("mcp.server", "mcp")
    from kgbuild.mcp.server import build
    from kgbuild.query.service import Service

    with asking.opened(file, cache=cache, unclear=unclear) as index:
        build(Service.of_file(file, index, unclear)).run()
