"""What passes between the engines: units of text go in, and claims come out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeAlias

from kgbuild.core.stance import Stance

if TYPE_CHECKING:
    from kgbuild.core.outcome import Result
    from kgbuild.syntax.analysis import Analysis, Sentence
    from kgbuild.syntax.phrase import Phrase
    from kgbuild.syntax.tree import Word


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A proposition, or a stretch of the source, with the sentences that it comes from.

    `tree` is set when the unit is one source sentence, or was cut from one by the rules. `result`
    is its document's: an engine counts, rejects and reports failures there.
    """

    text: str
    analysis: Analysis
    sentences: tuple[Sentence, ...]
    result: Result
    tree: Phrase | None = None
    proposition: bool = False
    depth: int = 0
    atomic: bool = True
    stance: Stance | None = None


@dataclass(frozen=True, slots=True)
class Argument:
    """One end of a claim, or a qualifier. `word` is its head in the parse."""

    label: str
    type: str
    text: str
    role: str | None = None
    word: Word | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """A triple without its evidence. One with no `stance` has yet to be checked on the source."""

    subject: Argument
    predicate: str
    object: Argument | None
    relation: str
    confidence: float
    qualifiers: tuple[Argument, ...] = ()
    stance: Stance | None = None
    word: Word | None = None  # the head of the predicate in the parse
    rests_on: tuple[Word, ...] = ()  # the antecedents of its resolved references
    traits: Mapping[str, float] | None = None  # how it was read, for `scoring` to weigh
    lemma: str | None = None
    voice: str | None = None
    standard: bool = False
    ended: bool = False
    clear: bool = True

    @property
    def arguments(self) -> tuple[Argument, ...]:
        ends = (self.subject,) if self.object is None else (self.subject, self.object)
        return (*ends, *self.qualifiers)


Found: TypeAlias = tuple[Unit, Claim]


class Propositioner(Protocol):
    name: str

    def atomize(self, jobs: Sequence[tuple[Analysis, Result]], depth: int) -> list[list[Unit]]:
        """Each document's propositions, with those that are not stable at `depth` marked."""


class Extractor(Protocol):
    """Built from the run's `Options`."""

    name: str

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        """Each unit's claims."""
