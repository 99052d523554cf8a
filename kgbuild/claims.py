"""What passes between the engines: units of text go in, and claims come out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from kgbuild.records import Modality

if TYPE_CHECKING:
    from kgbuild.outcome import Result
    from kgbuild.syntax.analysis import Analysis, Sentence
    from kgbuild.syntax.phrase import Phrase
    from kgbuild.syntax.tree import Word


@dataclass(frozen=True, slots=True)
class Stance:
    """How far the text commits itself to a clause."""

    negated: bool = False
    modality: Modality = "asserted"
    context: str | None = None

    @property
    def fact(self) -> bool:
        return self.modality == "asserted" and not self.negated

    @property
    def hedge(self) -> Stance:
        """The modality alone."""
        if not self.negated:
            return self
        return Stance(False, self.modality, self.context if self.modality != "asserted" else None)

    def negate(self) -> Stance:
        return Stance(True, self.modality, self.context)

    def over(self, inner: Stance) -> Stance:
        """Both together: the outermost hedge gives the modality, and two negations cancel."""
        if inner is ASSERTED:
            return self
        if self is ASSERTED:
            return inner
        contexts = [part for c in (self.context, inner.context) if c for part in c.split("; ")]
        modality = inner.modality if self.modality == "asserted" else self.modality
        if modality == "asserted" and self.negated and inner.negated:
            modality = "possible"  # "refused not to buy" is short of "bought"
        context = "; ".join(dict.fromkeys(contexts)) or None
        return Stance(self.negated != inner.negated, modality, context)


ASSERTED = Stance()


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
    traits: Mapping[str, float] | None = None  # what the rules worked its confidence out from

    @property
    def arguments(self) -> tuple[Argument, ...]:
        ends = (self.subject,) if self.object is None else (self.subject, self.object)
        return (*ends, *self.qualifiers)


class Propositioner(Protocol):
    name: str

    def atomize(self, jobs: Sequence[tuple[Analysis, Result]], depth: int) -> list[list[Unit]]:
        """Each document's propositions, with those that are not stable at `depth` marked."""


class Extractor(Protocol):
    """Built from the run's `Options`."""

    name: str

    def extract(self, units: Sequence[Unit]) -> list[list[Claim]]:
        """Each unit's claims."""
