"""Negation and modality: whether the text states a clause as a fact."""

from __future__ import annotations

from dataclasses import dataclass

from kgbuild.core.records import Modality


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
