"""The options of the graph stage, and its filters."""

import re
from dataclasses import dataclass

from kgbuild.core.errors import UsageError
from kgbuild.core.records import UNNAMED_TYPES, Triple

DEFAULT_BASE = "urn:kgbuild:"


@dataclass(frozen=True, slots=True, kw_only=True)
class GraphOptions:
    facts_only: bool = False
    entities_only: bool = False
    standard_only: bool = False
    min_confidence: float | None = None  # `extract` has a default of its own
    closure: bool = False
    transitive: tuple[str, ...] = ()
    closure_limit: int = 500_000
    aliases: str | None = None
    base: str = DEFAULT_BASE
    schema: str | None = None

    def __post_init__(self) -> None:
        if self.base != DEFAULT_BASE:
            _check_base(self.base)

    @property
    def infers(self) -> bool:
        return self.closure or bool(self.transitive)


def _check_base(base: str) -> None:
    from pyoxigraph import NamedNode

    try:
        NamedNode(f"{base}entity/x")
    except ValueError as error:
        raise UsageError(
            f"--base {base!r} is not an absolute IRI ({error}); "
            "give one such as https://example.org/kg/"
        ) from error
    if re.fullmatch(r"\w+://[^/#?]*", base):
        raise UsageError(f"--base {base!r} would run into the names after it; end it with / or #")


def keep(triple: Triple, options: GraphOptions) -> bool:
    """Whether a triple passes the filters."""
    if options.facts_only and not triple.fact:
        return False
    if options.standard_only and not triple.standard:
        return False
    if options.entities_only and (
        triple.object is None
        or not UNNAMED_TYPES.isdisjoint({triple.subject_type, triple.object_type})
    ):
        return False
    return triple.confidence >= (options.min_confidence or 0)
