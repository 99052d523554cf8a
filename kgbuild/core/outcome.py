"""The result for one input: its records, counts, rejects and failures."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kgbuild.core.records import Proposition, Triple


@dataclass(frozen=True, slots=True)
class Failure:
    """An input that could not be used. `name` is its file, with the line where there is one."""

    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Reject:
    """Something that an engine produced and kgbuild set aside: one line of `--rejects`."""

    doc: str
    stage: str
    reason: str
    item: Mapping[str, Any]


@dataclass(slots=True)
class Result:
    """One document's work. With `failures` it is incomplete, and must not be cached."""

    doc: str
    lang: str | None = None
    propositions: list[Proposition] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    doubtful: list[int] = field(default_factory=list)  # the places of triples left out by default
    counts: Counter[str] = field(default_factory=Counter)
