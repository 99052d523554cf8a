"""Sets each claim's `confidence` and `clear`, by logistic models over its features.

`benchmarks/fit_confidence.py` fits the weights to judged facts from real documents.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from math import tanh

from kgbuild.claims.types import Claim, Found, Unit
from kgbuild.scoring.features import Features, features
from kgbuild.syntax import cues

# A right claim is clear if the chance that it is so is at least this.
LEAST_CLARITY = 0.75
# The rules rarely misread a sentence this short, so its triples are never set aside, and
# are clear if they are more likely so than not.
_PLAIN_WORDS, _PLAIN_CHANCE = 14, 0.5


def scored(found: Sequence[Found], others: Sequence[Found] = ()) -> list[Found]:
    """`others` are the document's claims of the other kind, open or standard."""
    beside = defaultdict(list)
    for unit, claim in others:
        beside[unit.sentences[0]].append(claim)
    return [(unit, _scored(unit, claim, beside[unit.sentences[0]])) for unit, claim in found]


def _scored(unit: Unit, claim: Claim, others: Sequence[Claim]) -> Claim:
    """A claim without traits comes from an engine that has a confidence of its own."""
    terms = unit.analysis.terms
    clear = not any(
        end.type == "UNRESOLVED" or end.label in terms
        for end in claim.arguments[: 2 if claim.object else 1]
    )
    if claim.traits is None:
        return replace(claim, clear=clear)
    evidence = features(unit, claim, others)
    model = weights()["standard" if claim.standard else "open"]
    right = chance(model["right"], evidence)
    if not claim.standard:
        plain = _is_plain(unit)
        right = max(right, _PLAIN_CHANCE * plain) * claim.confidence  # less if it left the source
        least = _PLAIN_CHANCE if plain else LEAST_CLARITY
        between_names = "both ends named" in evidence and not claim.qualifiers
        clear = clear and (between_names or chance(model["clear"], evidence) >= least)
    return replace(claim, confidence=right, clear=clear)


def _is_plain(unit: Unit) -> bool:
    sentence = unit.sentences[0]
    words = [word for word in sentence.tree.words if word.pos != "PUNCT"]
    return len(words) <= _PLAIN_WORDS and cues.is_finite(sentence.tree.root)


def chance(model: Mapping[str, float], evidence: Features) -> float:
    score = sum(model.get(name, 0.0) * value for name, value in evidence.items())
    return 0.5 + 0.5 * tanh(score / 2)


@cache
def weights() -> dict[str, dict[str, dict[str, float]]]:
    return json.loads((files(__package__) / "weights.json").read_text("utf-8"))
