"""kgbuild query: SPARQL over triple records or an RDF export."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kgbuild.cli import asking
from kgbuild.cli.common import complain, destination, printable
from kgbuild.core.errors import InputError
from kgbuild.graph.options import DEFAULT_BASE, GraphOptions

if TYPE_CHECKING:
    from kgbuild.query.sparql import Answer


def command(
    file: asking.File,
    sparql: Annotated[
        str, typer.Argument(metavar="SPARQL", help="The query, or @FILE to read it from a file.")
    ],
    base: Annotated[
        str, typer.Option(metavar="IRI", help="For triple records: what their IRIs start with.")
    ] = DEFAULT_BASE,
    schema: Annotated[
        str | None, typer.Option(metavar="FILE", help="For triple records: a schema with IRIs.")
    ] = None,
    as_of: asking.AsOf = None,
    unclear: asking.Unclear = False,
) -> None:
    """Run a SPARQL query: a table on a terminal, CSV when piped.

    These prefixes are declared: entity, relation (or rel), claim, evidence, kg, rdf, rdfs, skos,
    schema, prov, xsd and owl. A SERVICE clause sends requests to the address that it names.
    """
    from pyoxigraph import Store

    from kgbuild.export.graph_file import GraphFile
    from kgbuild.query.sparql import ask, declared

    query, options = (
        _query(sparql),
        GraphOptions(base=base, schema=schema, as_of=as_of, unclear=unclear),
    )
    ask(Store(), query, declared(base))  # a slip in the query should not wait for a large file
    source = GraphFile(file)
    store, base = source.store(options)
    for failure in source.failures:
        complain(str(failure))
    answer = ask(store, query, declared(base))
    if sys.stdout.isatty():
        _table(answer, declared(base))
    else:
        _csv(answer)
    if source.failures:
        raise typer.Exit(3)


def _query(argument: str) -> str:
    from kgbuild.core.decoding import decode

    if not argument.startswith("@"):
        return argument
    try:
        return decode(Path(argument[1:]).read_bytes())
    except OSError as error:
        raise InputError(f"{argument[1:]} cannot be read: {error.strerror}") from error


def _csv(answer: Answer) -> None:
    from kgbuild.export.tables import cell, inert, write_rows
    from kgbuild.query.sparql import plain

    with destination(None) as out:
        write_rows([answer.columns] if answer.columns else [], out, "\n")
        write_rows(
            ([inert(cell(plain(term) or "")) for term in row] for row in answer.rows), out, "\n"
        )


def _table(answer: Answer, prefixes: Mapping[str, str]) -> None:
    from pyoxigraph import NamedNode
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from kgbuild.query.sparql import plain

    def shown(term: Any) -> Text:
        text = plain(term) or ""
        for prefix, iri in prefixes.items() if isinstance(term, NamedNode) else ():
            if text.startswith(iri):
                return Text(f"{prefix}:{text.removeprefix(iri)}", style="cyan")
        return Text(printable(" ".join(text.split())))

    columns = [Column(Text(name), overflow="fold") for name in answer.columns]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_header=bool(columns))
    for row in answer.rows:
        table.add_row(*map(shown, row))
    if columns:
        table.caption = f"{table.row_count:,} row{'' if table.row_count == 1 else 's'}"
    Console().print(table)
