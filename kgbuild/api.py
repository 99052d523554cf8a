"""The stages, and the questions to a graph, as Python functions.

Their keywords are the command line's flags.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from kgbuild import export, graph
from kgbuild.core.errors import InputError
from kgbuild.core.options import Options, ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.core.records import Document, Proposition, Triple
from kgbuild.documents import described
from kgbuild.graph import GraphOptions
from kgbuild.pipeline.stages import Stage
from kgbuild.runtime.cache import cache_folder
from kgbuild.runtime.intake import Given
from kgbuild.runtime.options import RunOptions
from kgbuild.runtime.portion import Portion
from kgbuild.runtime.run import Run
from kgbuild.scoring.verify import Verifier

if TYPE_CHECKING:
    import rdflib

    from kgbuild.graph.model import KnowledgeGraph
    from kgbuild.query.results import Json
    from kgbuild.query.service import Service

Inputs: TypeAlias = Given | Iterable[Given]
OnFailure: TypeAlias = Callable[[Failure], object] | None
Queried: TypeAlias = "KnowledgeGraph | str | os.PathLike[str]"
Claim = TypeVar("Claim", bound=Triple | Proposition)

_FILTERS = ("facts_only", "entities_only", "standard_only", "min_confidence")
_log = logging.getLogger("kgbuild")
_services: WeakKeyDictionary[KnowledgeGraph, Service] = WeakKeyDictionary()


def read(
    inputs: Inputs, *, lang: str | None = None, on_failure: OnFailure = None, **options: Any
) -> Iterator[Document]:
    """The documents in files and folders.

    An input that cannot be used raises `InputError`, unless `on_failure` is there to be told.
    """
    reading, running = _sorted({"workers": 1} | options, ReadOptions, RunOptions)

    def documents() -> Iterator[Document]:
        with Run(reading, running, _log.info, _log.warning) as run:
            for item in run.documents(_each(inputs)):
                if isinstance(item, Document):
                    yield described(item, lang)
                elif isinstance(item, Failure):
                    _fail(item, on_failure)

    return documents()


def atomize(
    inputs: Inputs, *, unstable: bool = False, on_failure: OnFailure = None, **options: Any
) -> Iterator[Proposition]:
    """The atomic propositions of paths or documents; with `unstable`, the others as well."""
    groups = _sorted({"workers": 1} | options, Options, ReadOptions, RunOptions)
    records = _records(inputs, "propositions", on_failure, *groups)
    return (record for record in records if unstable or record.atomic)


def extract(inputs: Inputs, *, on_failure: OnFailure = None, **options: Any) -> Iterator[Triple]:
    """The triples of paths, documents or propositions, in their order."""
    filters = {name: options.pop(name) for name in _FILTERS if name in options}
    shaping = GraphOptions(**filters)
    engines, reading, running = _sorted({"workers": 1} | options, Options, ReadOptions, RunOptions)
    doubtful = shaping.min_confidence is not None
    records = _records(
        inputs, "triples", on_failure, engines, reading, running, keep_doubtful=doubtful
    )
    return (triple for triple in records if graph.keep(triple, shaping))


def verify_records(
    records: Iterable[Claim],
    *,
    verifier_model: str | None = None,
    min_entailment: float | None = None,
    offline: bool = False,
) -> Iterator[Claim]:
    """The triples or propositions, each with its `entailment`."""
    verifier = Verifier(verifier_model, offline, notify=_log.info, warn=_log.warning)
    return verifier.verify(records, min_entailment)


def build_graph(triples: Iterable[Triple], **options: Any) -> KnowledgeGraph:
    """A NetworkX `MultiDiGraph` with one node for each entity and one edge for each claim."""
    [shaping] = _sorted(options, GraphOptions)
    built = graph.build(triples, shaping)
    for warning in built.warnings:
        _log.warning(warning)
    return built


def save(built: KnowledgeGraph, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Write a graph, atomically, in `format` or in the one that the path's extension names."""
    export.save(built, path, format)


def load(
    path: str | os.PathLike[str], *, on_failure: OnFailure = None, **options: Any
) -> KnowledgeGraph:
    """The graph in a file of triple records or an RDF export, with its merges as saved."""
    from kgbuild.export.graph_file import GraphFile

    source = GraphFile(os.fspath(path))
    built = source.graph(*_sorted(options, GraphOptions))
    for failure in source.failures:
        _fail(failure, on_failure)
    return built


def to_rdflib(built: KnowledgeGraph) -> rdflib.Graph:
    """The triples of the RDF exports, with their prefixes bound."""
    return export.to_rdflib(built)


def search(queried: Queried, text: str) -> list[Json]:
    """The entities that a name, part of one or a near spelling may mean, the likeliest first."""
    from kgbuild.query import results

    return list(map(results.entity, _service(queried).search(text)))


def facts(
    queried: Queried, name: str, *, as_of: str | None = None, facts_only: bool = False
) -> list[Json]:
    """The claims about an entity with their evidence, facts first."""
    from kgbuild.query import results

    return list(map(results.claim, _service(queried).facts(name, as_of, facts_only)))


def paths(
    queried: Queried,
    name: str,
    other: str,
    *,
    as_of: str | None = None,
    facts_only: bool = False,
    limit: int = 5,
) -> list[Json]:
    """The shortest paths between two entities."""
    return _service(queried).paths(name, other, as_of, facts_only, limit)


def ask(
    queried: Queried, question: str, *, as_of: str | None = None, documents: Inputs | None = None
) -> Json:
    """The object that `kgbuild ask --json` prints."""
    return _service(queried).ask(question, as_of, () if documents is None else read(documents))


def timeline(queried: Queried, name: str | None = None, *, facts_only: bool = False) -> list[Json]:
    """Dated claims in order: those about an entity, or all."""
    from kgbuild.query import results

    return list(map(results.claim, _service(queried).timeline(name, facts_only)))


def sparql(queried: Queried, query: str) -> list[Json]:
    """Each row by its columns' names. A query with SERVICE is refused."""
    return list(_service(queried).sparql(query))


def _service(queried: Queried) -> Service:
    """A file has its index in the cache folder; a graph has one for as long as it lives."""
    from kgbuild.query.opening import open_index
    from kgbuild.query.service import Service

    if isinstance(queried, str | os.PathLike):
        index = open_index(os.fspath(queried), cache_folder())
        for failure in index.note("failures"):
            _log.warning(failure)
        return Service.of_file(os.fspath(queried), index)
    if queried not in _services:
        _services[queried] = Service.of_graph(queried)
    return _services[queried]


def _records(
    inputs: Inputs,
    stage: Stage,
    on_failure: OnFailure,
    options: Options,
    reading: ReadOptions,
    running: RunOptions,
    keep_doubtful: bool = False,
) -> Iterator[Any]:
    with Run(reading, running, _log.info, _log.warning) as run:
        for item in run.portions(_each(inputs), options, stage, keep_doubtful=keep_doubtful):
            if isinstance(item, Failure):
                _fail(item, on_failure)
            elif isinstance(item, Portion):
                for warning in item.warnings:
                    _log.warning(warning)
                for failure in item.failures:
                    _fail(failure, on_failure)
                yield from item.records()


def _each(inputs: Inputs) -> Iterable[Given]:
    return [inputs] if isinstance(inputs, str | os.PathLike | Document | Proposition) else inputs


def _fail(failure: Failure, on_failure: OnFailure) -> None:
    if on_failure is None:
        raise InputError(str(failure))
    on_failure(failure)


def _sorted(options: dict[str, Any], *records: type) -> list[Any]:
    """One of each record, from the keywords that are its fields."""
    known = [{field.name: field.default for field in fields(record)} for record in records]
    if unknown := set(options).difference(*known):
        raise TypeError(f"unknown option '{min(unknown)}'")
    return [
        record(**{name: _plain(options[name], own[name]) for name in own if name in options})
        for record, own in zip(records, known, strict=True)
    ]


def _plain(value: Any, default: Any) -> Any:
    if default == ():
        return (value,) if isinstance(value, str) else tuple(value)
    return os.fspath(value) if isinstance(value, os.PathLike) else value
