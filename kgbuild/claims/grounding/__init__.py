"""Trusting no model: what one says is looked up in the source, whose parse says how sure it is."""

from kgbuild.claims.grounding.claim_check import ground
from kgbuild.claims.grounding.propositions import align, invented, misattributed, stance_of

__all__ = ["align", "ground", "invented", "misattributed", "stance_of"]
