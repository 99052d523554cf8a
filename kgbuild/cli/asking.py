"""What `why`, `ask`, `timeline`, `query` and `mcp` share: flags, the graph and the output."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from kgbuild.cli.terminal import complain, destination, printable, say
from kgbuild.graph.options import as_of_date
from kgbuild.runtime.cache import cache_folder

if TYPE_CHECKING:
    from kgbuild.graph.model import Node
    from kgbuild.query.explanation import Line
    from kgbuild.query.index import Index

_COLOURS = {"heading": "1;4", "claim": "1", "hedge": "1;33", "note": "2"}

File = Annotated[
    str, typer.Argument(metavar="FILE", help="Triple records or an RDF export; - for stdin.")
]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Leave out what had not begun, or had ended, by then."),
]
Unclear = Annotated[
    bool, typer.Option("--unclear", help='Keep claims with an unclear end, such as "it".')
]
FactsOnly = Annotated[
    bool, typer.Option("--facts-only", help="Leave out what is denied, hedged or reported.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
UseIndex = Annotated[
    bool,
    typer.Option(
        "--cache/--no-cache",
        help="Keep an index of the file (the default), or not.",
        show_default=False,
    ),
]


@contextmanager
def opened(
    file: str, *, cache: bool, unclear: bool, as_of: str | None = None, facts_only: bool = False
) -> Iterator[Index]:
    """The file's index. Unusable lines are named, and end the command with status 3."""
    from kgbuild.query.opening import open_index

    date = None if as_of is None else as_of_date(as_of)
    index = open_index(file, cache_folder() if cache else None, unclear=unclear)
    for failure in (failures := index.note("failures")):
        complain(failure)
    yield index.narrowed(date, facts_only)
    if failures:
        raise typer.Exit(3)


def named(index: Index, name: str, file: str) -> list[Node]:
    """The nodes that a name means. A guess is announced."""
    from kgbuild.query.entity_search import Fit, Names

    names = Names(index)
    nodes = names.resolve(name, "standard input" if file == "-" else file)
    if not names.find(name, Fit.EXACT) and nodes[0].id != name:
        say(f'"{name}" is taken to be {nodes[0].label}.')
    return nodes


def show(lines: Iterable[Line]) -> None:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    colours = _COLOURS if sys.stdout.isatty() and not plain else {}
    with destination(None) as out:
        for depth, kind, text in lines:
            shown = printable(text)
            if shown and kind in colours:
                shown = f"\x1b[{colours[kind]}m{shown}\x1b[0m"
            out.write(f"{'  ' * depth}{shown}\n".encode())


def show_json(value: object) -> None:
    with destination(None) as out:
        text = json.dumps(value, ensure_ascii=False, default=str)
        out.write(text.encode(errors="backslashreplace") + b"\n")
