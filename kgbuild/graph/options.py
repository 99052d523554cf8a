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
    as_of: str | None = None
    corrections: str | None = None
    around: str | None = None
    hops: int = 1
    unclear: bool = False

    def __post_init__(self) -> None:
        if self.base != DEFAULT_BASE:
            _check_base(self.base)
        if self.as_of is not None:
            object.__setattr__(self, "as_of", as_of_date(self.as_of))
        if self.hops < 1:
            raise UsageError(f"--hops must be 1 or more, not {self.hops}")

    @property
    def infers(self) -> bool:
        return self.closure or bool(self.transitive)

    @property
    def needs_whole_graph(self) -> bool:
        """Whether the records cannot be written before all of them are known."""
        return self.infers or any((self.aliases, self.corrections, self.as_of, self.around))


def as_of_date(text: object) -> str:
    """ "May 2019" -> 2019-05"""
    from kgbuild.values.dates import exact_date

    if date := exact_date(str(text).strip(), "en"):
        return date
    raise UsageError(f"--as-of '{text}' is not a date; write 2019, 2019-05 or 2019-05-03")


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
