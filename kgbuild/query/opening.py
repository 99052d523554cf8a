"""Opens a stored graph through its index, which is kept in the cache folder."""

import hashlib
import os
import sqlite3
from contextlib import suppress
from functools import cache
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import atomic, is_stream
from kgbuild.core.records import digest
from kgbuild.graph.options import GraphOptions
from kgbuild.query.index import Index

# `kgbuild cache` counts and clears the files whose names start like its own.
_PREFIX = "cache.sqlite3.index-"
_MOST_FILES = 16


def open_index(path: str, folder: Path | None, *, unclear: bool = False) -> Index:
    """The index of triple records or an RDF export. Its note `failures` has the unusable lines.

    One kept in `folder` serves while the file's content and kgbuild's code stay the same.
    """
    if folder is None or path == "-" or not os.path.isfile(path) or is_stream(Path(path)):
        return _built(path, unclear, "")
    kept, version = folder / f"{_PREFIX}{digest(os.path.realpath(path), unclear)}", ""
    with suppress(OSError, sqlite3.Error, KgbuildError, LookupError, ValueError):
        with open(path, "rb") as file:
            version = digest(hashlib.file_digest(file, "sha256").hexdigest(), _code(), path)
        address = f"{kept.absolute().as_uri()}?mode=ro&immutable=1"
        index = Index(sqlite3.connect(address, uri=True, check_same_thread=False))
        if index.note("version") == version:
            return index
        index.connection.close()
    index = _built(path, unclear, version)
    with suppress(OSError, KgbuildError):  # a cache that cannot be written only costs time
        _keep(index, kept)
    return index


def _built(path: str, unclear: bool, version: str) -> Index:
    from kgbuild.export.graph_file import GraphFile

    source = GraphFile(path)
    graph = source.graph(GraphOptions(unclear=unclear))
    return Index.of(graph, version=version, failures=list(map(str, source.failures)))


def _keep(index: Index, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as file:
        file.write(index.connection.serialize())
    files = sorted(path.parent.glob(f"{_PREFIX}*"), key=os.path.getmtime)
    for old in files[:-_MOST_FILES]:
        old.unlink()


@cache
def _code() -> str:
    """A hash of the packages that shape a graph."""
    root, total = Path(__file__).parents[1], hashlib.sha256()
    for package in ("core", "lang", "values", "schema", "graph", "export", "query"):
        for path in sorted((root / package).rglob("*")):
            if path.suffix in (".py", ".toml"):
                total.update(path.read_bytes())
    return total.hexdigest()
