"""Writes a graph in each export format."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from kgbuild.core.errors import UsageError
from kgbuild.core.files import atomic, check_output

if TYPE_CHECKING:
    import rdflib

    from kgbuild.graph.model import KnowledgeGraph

__all__ = ["FORMATS", "check", "format_of", "save", "save_suggestions", "to_rdflib", "write"]

AnyPath: TypeAlias = str | os.PathLike[str]

# Each format's module, which has a function `write_FORMAT(graph, file)`.
_MODULES = {
    "jsonl": "records",
    "ttl": "rdf_files",
    "nt": "rdf_files",
    "jsonld": "rdf_files",
    "graphml": "networks",
    "gexf": "networks",
    "csv": "tables",
    "neo4j": "tables",
    "html": "viewer",
}
_OTHER_EXTENSIONS = {"ndjson": "jsonl", "turtle": "ttl", "json-ld": "jsonld", "htm": "html"}

FORMATS = tuple(_MODULES)


def format_of(path: AnyPath) -> str | None:
    """The format that a file's extension names."""
    extension = Path(path).suffix.lower().removeprefix(".")
    return extension if extension in FORMATS else _OTHER_EXTENSIONS.get(extension)


def check(path: AnyPath | None, format: str) -> None:
    """Refuse a destination before any work is spent on it. None is standard output."""
    if format not in FORMATS:
        raise UsageError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format != "neo4j":
        if path is not None:
            check_output(path)
    elif path is None:
        raise UsageError("neo4j is two files, so it needs a folder: -f neo4j -o FOLDER")
    elif Path(path).is_dir():
        check_output(Path(path, "nodes.csv"))
    elif Path(path).exists():
        raise UsageError(f"cannot write {path}: neo4j is a folder of two files, and this is a file")
    else:
        check_output(path)


def write(graph: KnowledgeGraph, format: str, file: BinaryIO) -> None:
    check(None, format)
    getattr(import_module(f"kgbuild.export.{_MODULES[format]}"), f"write_{format}")(graph, file)


def save(graph: KnowledgeGraph, path: AnyPath, format: str | None = None) -> None:
    """Write a file, or for neo4j a folder. Earlier contents stay until the new ones are whole."""
    format = format or format_of(path)
    if format is None:
        raise UsageError(f"{path}: its extension names no format; use one of {', '.join(FORMATS)}")
    check(path, format)
    if format == "neo4j":
        from kgbuild.export.tables import save_neo4j

        save_neo4j(graph, Path(path))
    else:
        with atomic(path) as file:
            write(graph, format, file)


def to_rdflib(graph: KnowledgeGraph) -> rdflib.Graph:
    """The triples of the RDF exports, with their prefixes bound."""
    from kgbuild.export.rdf_files import as_rdflib

    return as_rdflib(graph)


def save_suggestions(graph: KnowledgeGraph, path: AnyPath) -> int:
    """Add the doubtful pairs to the alias file at `path`, and say how many were new to it."""
    from kgbuild.graph.aliases import rules_text
    from kgbuild.graph.suggestions import with_suggestions

    earlier = rules_text(str(path)) if Path(path).is_file() else ""
    text, added = with_suggestions(graph, earlier, str(path))
    with atomic(path) as file:
        file.write(text.encode(errors="replace"))
    return added
