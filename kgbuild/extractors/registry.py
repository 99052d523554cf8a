"""Extractors by name. The built-in ones load through the same entry points as plug-ins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kgbuild.claims.types import Extractor
from kgbuild.core.errors import EngineError, UsageError
from kgbuild.models.setup import Setup

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "kgbuild.extractors"
BUILT_IN = ("rules", "llm", "glirel", "gliner")


def check(name: str) -> None:
    if name not in BUILT_IN:
        _entry_point(name)


def version(name: str) -> object:
    """What changes when a plug-in does: its release and, for one being written, its file."""
    if name in BUILT_IN:
        return None
    from importlib.util import find_spec
    from pathlib import Path

    entry = _entry_point(name)
    spec = find_spec(entry.module.partition(".")[0])
    files = [Path(spec.origin)] if spec and spec.origin else []
    for folder in (spec and spec.submodule_search_locations) or ():
        files += sorted(Path(folder).rglob("*.py"))
    stamps = [path.stat().st_mtime_ns for path in files if path.is_file()]
    return entry.value, entry.dist and entry.dist.version, stamps


def load(setup: Setup) -> Extractor:
    options = setup.options
    entry = _entry_point(options.extractor)
    if entry.name not in BUILT_IN:
        from kgbuild.extractors.plugin import PluginExtractor

        return PluginExtractor(entry, options)
    if entry.name != "rules":
        return entry.load()(setup)
    rules = entry.load()(options)
    if not (options.schema or options.relations):
        return rules
    from kgbuild.extractors.mapper import SchemaExtractor
    from kgbuild.schema import load_schema

    schema = load_schema(options)
    return SchemaExtractor(rules, schema, options, setup.notify) if schema else rules


def _entry_point(name: str) -> EntryPoint:
    from importlib.metadata import entry_points

    entries = entry_points(group=GROUP)
    for entry in entries.select(name=name):
        # A plug-in cannot take the place of a built-in extractor.
        if name not in BUILT_IN or entry.module.startswith("kgbuild."):
            return entry
    if name in BUILT_IN:
        raise EngineError("kgbuild is not installed. In its source folder, run: pip install .")
    known = ", ".join([*BUILT_IN, *sorted(entries.names.difference(BUILT_IN))])
    raise UsageError(f"there is no extractor named '{name}'. Choose from: {known}")
