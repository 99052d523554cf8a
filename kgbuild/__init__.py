"""Turn documents into a knowledge graph whose every edge is traced to its sentence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kgbuild.api import (
        ask,
        atomize,
        build_graph,
        extract,
        facts,
        load,
        paths,
        read,
        save,
        search,
        sparql,
        timeline,
        to_rdflib,
        verify_records,
    )
    from kgbuild.core.errors import KgbuildError
    from kgbuild.core.records import Document, Proposition, Triple

__version__ = "0.1.0"
__all__ = [
    "Document",
    "KgbuildError",
    "Proposition",
    "Triple",
    "ask",
    "atomize",
    "build_graph",
    "extract",
    "facts",
    "load",
    "paths",
    "read",
    "save",
    "search",
    "sparql",
    "timeline",
    "to_rdflib",
    "verify_records",
]

_HOMES = {"KgbuildError": "core.errors"} | dict.fromkeys(
    ("Document", "Proposition", "Triple"), "core.records"
)


def __getattr__(name: str) -> Any:
    """Import on first use: every command and worker imports this package."""
    if name not in __all__:
        raise AttributeError(f"module 'kgbuild' has no attribute '{name}'")
    return getattr(import_module(f"kgbuild.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
