"""Expands a dataclass of options into a command's flags, and rebuilds it from their values."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeAlias

Function: TypeAlias = Callable[..., None]

_COMMA_LISTS = frozenset({"entity_types", "relations", "transitive"})
_KEYWORD = inspect.Parameter.KEYWORD_ONLY


def commas(values: Iterable[str] | None) -> tuple[str, ...]:
    """`--flag a,b --flag c` gives a, b and c."""
    names = (name.strip() for value in values or () for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))


def expand(
    command: Function, groups: Mapping[type, Mapping[str, Any]], without: Collection[str]
) -> Function:
    """`groups` has each record's flags by field. Two records with one field share its flag."""
    parameters: dict[str, inspect.Parameter] = {}
    records: dict[str, tuple[type, list[str]]] = {}
    for name, parameter in inspect.signature(command, eval_str=True).parameters.items():
        record = parameter.annotation
        if isinstance(record, type) and record in groups:
            flags = {n: flag for n, flag in _flags(record, groups[record]) if n not in without}
            records[name] = record, list(flags)
            parameters |= {n: flag for n, flag in flags.items() if n not in parameters}
        else:
            parameters[name] = parameter.replace(kind=_KEYWORD)

    @functools.wraps(command)
    def call(**given: Any) -> None:
        spread = {field for _, fields in records.values() for field in fields}
        arguments = {name: value for name, value in given.items() if name not in spread}
        for name, (record, fields) in records.items():
            arguments[name] = record(**{field: _frozen(field, given[field]) for field in fields})
        command(**arguments)

    return signed(call, parameters.values())


def signed(function: Function, parameters: Iterable[inspect.Parameter]) -> Function:
    """`function`, which takes any keywords, as Typer is to see it."""
    signature = inspect.Signature([parameter.replace(kind=_KEYWORD) for parameter in parameters])
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}
    return function


def _flags(record: type, annotations: Mapping[str, Any]) -> Iterable[tuple[str, inspect.Parameter]]:
    defaults = {field.name: field.default for field in dataclasses.fields(record)}
    for name, annotation in annotations.items():
        default = [] if defaults[name] == () else defaults[name]
        yield name, inspect.Parameter(name, _KEYWORD, default=default, annotation=annotation)


def _frozen(name: str, value: Any) -> Any:
    if name in _COMMA_LISTS:
        return commas(value)
    return tuple(value) if isinstance(value, list) else value
