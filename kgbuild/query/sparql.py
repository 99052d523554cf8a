"""SPARQL over a graph's RDF form, with its prefixes declared."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pyoxigraph as ox

from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.export.rdf import prefixes

_POSITION = re.compile(r"error at (\d+):(\d+): ")


@dataclass(frozen=True, slots=True)
class Answer:
    """A table of RDF terms. An ASK gives one cell, and a CONSTRUCT or DESCRIBE three columns."""

    columns: list[str]
    rows: Iterator[list[Any]]


def declared(base: str) -> dict[str, str]:
    names = prefixes(base)
    return names | {"rel": names["relation"], "owl": "http://www.w3.org/2002/07/owl#"}


def ask(store: ox.Store, query: str, names: Mapping[str, str]) -> Answer:
    try:
        result = store.query(query, prefixes=dict(names))
    except (SyntaxError, UnicodeError) as error:
        raise UsageError(_syntax_error(query, str(error), names)) from error
    except (OSError, RuntimeError, ValueError) as error:
        raise KgbuildError(f"the query failed: {error}") from error
    if isinstance(result, ox.QueryBoolean):
        return Answer([], iter([[ox.Literal(bool(result))]]))
    if isinstance(result, ox.QueryTriples):
        return Answer(["subject", "predicate", "object"], _rows(result))
    return Answer([variable.value for variable in result.variables], _rows(result))


def _rows(results: Any) -> Iterator[list[Any]]:
    try:
        yield from map(list, results)
    except (OSError, RuntimeError, ValueError) as error:
        raise KgbuildError(f"the query failed: {error}") from error


def _syntax_error(query: str, message: str, names: Mapping[str, str]) -> str:
    if re.match(r"\s*(insert|delete|load|clear|drop)\b", query, re.IGNORECASE):
        return "line 1 of the query is an update; only SELECT, ASK, CONSTRUCT and DESCRIBE are run"
    if not (found := _POSITION.match(message)):
        return f"the query is not valid SPARQL: {message}"
    line, column = int(found[1]), int(found[2])
    cause = message[found.end() :]
    if "Prefix not found" in cause:
        cause = f"a prefix is not declared; these are: {', '.join(sorted(names))}"
    elif len(cause) > 120:  # the parser lists every character that may come next
        cause = "the text here, or just before, is not expected"
    text = "".join(query.split("\n")[line - 1 : line]).expandtabs(1).rstrip()
    return (
        f"the query is not valid SPARQL at line {line}, column {column}: {cause}\n"
        f"  {text}\n  {' ' * (column - 1)}^"
    )
