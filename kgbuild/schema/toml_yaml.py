"""Schemas in TOML and YAML. Both give the same tables, which are checked here."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kgbuild.schema.model import EntityType, Relation, Schema, SchemaError, in_words

# Each key, with the other spellings that mean it.
_SECTIONS = {
    "relations": ("relation",),
    "types": ("type", "entity_types", "entities"),
    "name": ("title",),
    "description": (),
    "version": (),
}
_RELATION_KEYS = {
    "name": ("label",),
    "description": (),
    "examples": ("example", "phrases"),
    "subject_types": ("subject", "subject_type", "domain"),
    "object_types": ("object", "object_type", "range"),
    "iri": ("uri",),
    "transitive": (),
}
_TYPE_KEYS = {"name": ("label",), "description": (), "parent": (), "iri": ("uri",)}
_IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>\"{}|\\^`]+")


def read_toml(text: str, file: str) -> Schema:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        at = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        line = int(at[1]) if at and at[1] else len(text.splitlines())
        cause = str(error)[: at.start()] if at else error
        raise SchemaError(file, line, f"not valid TOML: {cause}") from error
    except ValueError as error:  # a number of thousands of digits
        raise SchemaError(file, None, f"not valid TOML: {error}") from error
    return _schema(tables, _Place(file, text))


def read_yaml(text: str, file: str) -> Schema:
    import yaml

    try:
        # The base loader keeps every value a string, so a relation may be called "on" or "no".
        _refuse_repeated_keys(yaml.compose(text, yaml.BaseLoader), file, set())
        tables = yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise SchemaError(file, line, f"not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise SchemaError(file, None, f"not valid YAML: {str(error).splitlines()[0]}") from error
    return _schema(tables, _Place(file, text))


def _refuse_repeated_keys(node: Any, file: str, seen: set[int]) -> None:
    """PyYAML would keep the last of two relations with one name, and say nothing."""
    if node is None or node.id == "scalar" or id(node) in seen:
        return
    seen.add(id(node))
    keys = set()
    for child in node.value:
        if node.id == "mapping":
            key, child = child
            if key.id == "scalar":
                if key.value in keys:
                    line = key.start_mark.line + 1
                    raise SchemaError(file, line, f"'{key.value}' is given twice")
                keys.add(key.value)
        _refuse_repeated_keys(child, file, seen)


@dataclass(frozen=True, slots=True)
class _Place:
    """A place in the file. `tomllib` keeps no lines, so keys are found again in the text."""

    file: str
    text: str
    offset: int = 0

    def at(self, word: str) -> "_Place":
        """The next place where `word` is a key, a name or an item, else this one."""
        pattern = rf"""(?m)(?:^|[\[{{,.=:-])[ \t"']*({re.escape(word)})[ \t"']*(?:$|[\]}},.=:#])"""
        found = re.compile(pattern).search(self.text, self.offset)
        return _Place(self.file, self.text, found.end(1)) if found else self

    def error(self, cause: str) -> SchemaError:
        return SchemaError(self.file, self.text.count("\n", 0, self.offset) + 1, cause)


@dataclass(frozen=True, slots=True)
class _Entry:
    """A table whose keys are all known. Each value is kept with its place."""

    what: str
    values: Mapping[str, tuple[Any, _Place]]

    @classmethod
    def of(
        cls, table: Mapping[Any, Any], keys: Mapping[str, tuple[str, ...]], what: str, place: _Place
    ) -> "_Entry":
        spellings = {other: key for key, others in keys.items() for other in (key, *others)}
        values = {}
        for given, value in table.items():
            here = place.at(str(given))
            key = spellings.get(in_words(str(given)).replace(" ", "_"))
            if key is None:
                close = difflib.get_close_matches(str(given), keys, n=1)
                hint = f"did you mean '{close[0]}'?" if close else f"use {', '.join(keys)}"
                raise here.error(f"{what} has the unknown key '{given}': {hint}")
            if key in values:
                raise here.error(f"{what} gives '{key}' twice")
            values[key] = (value, here)
        return cls(what, values)

    def wrong(self, key: str, expected: str) -> SchemaError:
        return self.values[key][1].error(f"'{key}' of {self.what} must be {expected}")

    def get(self, key: str) -> Any:
        return self.values[key][0] if key in self.values else ""

    def text(self, key: str) -> str:
        if not isinstance(value := self.get(key), str):
            raise self.wrong(key, "a string")
        return _tidy(value)

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.get(key)
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.wrong(key, "a list of strings")
        return tuple(dict.fromkeys(_tidy(item) for item in items if item.strip()))

    def flag(self, key: str) -> bool:
        value = self.get(key)
        word = str(value).lower() if isinstance(value, str | bool) else None
        if word not in ("true", "yes", "false", "no", ""):
            raise self.wrong(key, "true or false")
        return word in ("true", "yes")

    def iri(self) -> str | None:
        if (iri := self.text("iri")) and not _IRI.fullmatch(iri):
            raise self.wrong("iri", "an absolute IRI, such as https://schema.org/founder")
        return iri or None


def _schema(tables: Any, start: _Place) -> Schema:
    if isinstance(tables, list):
        tables = {"relations": tables}
    if not isinstance(tables, dict):
        raise start.error("the schema has no relations: list them under 'relations'")
    top = _Entry.of(tables, _SECTIONS, "the schema", start)
    relations = tuple(
        Relation(
            name,
            entry.text("description"),
            entry.texts("examples"),
            entry.texts("subject_types"),
            entry.texts("object_types"),
            entry.iri(),
            entry.flag("transitive"),
        )
        for name, entry in _entries(top, "relation", _RELATION_KEYS)
    )
    if not relations:
        raise start.error("the schema has no relations: list them under 'relations'")
    types = tuple(
        EntityType(name, entry.text("description"), entry.text("parent") or None, entry.iri())
        for name, entry in _entries(top, "type", _TYPE_KEYS)
    )
    return Schema(relations, types)


def _entries(
    top: _Entry, kind: str, keys: Mapping[str, tuple[str, ...]]
) -> Iterator[tuple[str, _Entry]]:
    """A section's entries: a table by name, or a list of names or of tables with a `name`."""
    section = f"{kind}s"
    if not top.get(section):
        return
    content, place = top.values[section]
    if not isinstance(content, dict | list):
        raise top.wrong(section, "a list or a table")
    items = content.items() if isinstance(content, dict) else [_named(item) for item in content]
    seen: set[str] = set()
    for name, body in items:
        if not isinstance(name, str) or not any(letter.isalnum() for letter in name):
            raise place.error(f"{kind} number {len(seen) + 1} needs a 'name' that is a word")
        place = place.at(name)
        name = _tidy(name)
        if name in seen:
            raise place.error(f"the {kind} '{name}' is given twice")
        seen.add(name)
        if isinstance(body, str):
            body = {"description": body}
        if not isinstance(body, dict):
            raise place.error(f"the {kind} '{name}' must be a table or a description")
        yield name, _Entry.of(body, keys, f"the {kind} '{name}'", place)


def _tidy(text: str) -> str:
    """On one line, and fit to write: PyYAML leaves an escaped surrogate pair in halves."""
    return " ".join(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())


def _named(item: Any) -> tuple[Any, Any]:
    if not isinstance(item, dict):
        return item, {}
    name = item.get("name", item.get("label"))
    if name is None and len(item) == 1 and next(iter(item)) not in _RELATION_KEYS:
        return next(iter(item.items()))
    return name, item
