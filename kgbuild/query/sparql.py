"""SPARQL over a graph's RDF form, with its prefixes declared."""

import re
import secrets
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pyoxigraph as ox

from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.export.rdf import prefixes

_POSITION = re.compile(r"error at (\d+):(\d+): ")
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([4-7][0-9A-Fa-f])")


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


def refuse_service(query: str, names: Mapping[str, str]) -> None:
    """Refuse a query that would make a network request, without running it.

    The parser decides: with other letters in place of the word, a query stays valid only if the
    word is in a string, a name or a comment.
    """
    spelt = _ESCAPED_LETTER.sub(lambda found: chr(int(found[1], 16)), query)
    letters = "".join(secrets.choice(string.ascii_lowercase) for _ in "service")
    masked, count = re.subn("service", letters, spelt, flags=re.IGNORECASE)
    try:
        if count:
            ask(ox.Store(), masked, names)
    except UsageError as error:
        raise UsageError(
            "SERVICE is refused here, since it makes network requests. If the query has no "
            f"such clause: {str(error).splitlines()[0]}"
        ) from error


def plain(term: Any) -> str | None:
    return None if term is None else getattr(term, "value", str(term))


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
