"""Closed vocabularies, from `--schema FILE` and `--relations a,b,c`."""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.schema.model import EntityType, Relation, Schema, SchemaError
from kgbuild.schema.toml_yaml import read_toml, read_yaml

__all__ = ["EntityType", "Relation", "Schema", "general_schema", "load_schema", "read_schema"]

GENERAL = "general"


def load_schema(options: Options) -> Schema | None:
    """The run's schema, or None for open extraction. Given both, the names pick from the file."""
    names = list(dict.fromkeys(" ".join(n.split()) for n in options.relations if n.strip()))
    if options.relations and not names:
        raise UsageError("--relations names no relation: give a list such as founded_by,born_in")
    if options.schema is None:
        return Schema(tuple(map(Relation, names))) if names else None
    schema = read_schema(options.schema)
    return _pick(schema, names, options.schema) if names else schema


@cache
def general_schema() -> Schema:
    """The shipped schema, for engines that need labels and for `--schema general`."""
    return read_schema(Path(__file__).with_name("general.toml"))


def read_schema(path: str | Path) -> Schema:
    """Read a schema file, in the format that its extension names."""
    file, suffix = str(path), Path(path).suffix.lower()
    if file == GENERAL:
        return general_schema()
    text = _text(file)
    if suffix in (".toml", ".yaml", ".yml", ".json"):
        # Not chained: a cluster's worker could not pickle so deep a traceback.
        with suppress(RecursionError):
            return read_toml(text, file) if suffix == ".toml" else read_yaml(text, file)
        raise SchemaError(file, None, "it is nested too deeply to be a schema")
    if suffix not in (".ttl", ".owl", ".nt", ".n3"):
        raise SchemaError(file, None, "a schema's name must end in .toml, .yaml, .yml or .ttl")
    if text.lstrip().startswith(("<?xml", "<rdf:RDF")):
        raise SchemaError(file, 1, "this is RDF/XML: save the ontology as Turtle")
    from kgbuild.schema.ontology import read_turtle

    return read_turtle(text, file)


def _text(file: str) -> str:
    try:
        data = Path(file).read_bytes()
    except OSError as error:
        raise SchemaError(file, None, f"the schema cannot be read: {error.strerror}") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SchemaError(file, line, "not UTF-8 text: save the schema as UTF-8") from error


def _pick(schema: Schema, names: Sequence[str], file: str) -> Schema:
    known = {relation.name: relation for relation in schema.relations}
    if missing := [name for name in names if name not in known]:
        raise UsageError(
            f"--relations names {', '.join(missing)}, which {file} lacks. It has {', '.join(known)}"
        )
    return Schema(tuple(known[name] for name in names), schema.types)
