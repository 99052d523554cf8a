"""Checks a model's output against the source, and gives it the source's labels and stance."""

from kgbuild.claims.grounding.claim_check import ground
from kgbuild.claims.grounding.propositions import align, invented, misattributed, stance_of

__all__ = ["align", "ground", "invented", "misattributed", "stance_of"]
