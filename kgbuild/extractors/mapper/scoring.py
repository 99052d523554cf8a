"""Choosing a pair's relations, or none.

In English, a glance at the link's content words passes over most pairs. For the rest, embeddings
shortlist the relations that the types allow, and then compare those as whole sentences.
Each step is a small linear model over named kinds of evidence.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp, inf
from typing import Any

from kgbuild.extractors.mapper.argument_pairs import Pair
from kgbuild.extractors.mapper.features import Vocabulary, traits
from kgbuild.extractors.mapper.paraphrases import Wording
from kgbuild.schema import Relation
from kgbuild.syntax.lexicon import words_for

_SHORTLIST = 5
# A pair is read in full if, at a glance, it has this share of the threshold as its chance.
_PROSPECT = 0.2
# So far behind the best, a relation is never stated.
_REACH = 2.0
# From this confidence up, the sentence is taken to state the relation; below, only to suggest it.
STATED = 0.5
# Two words this alike are forms of one word.
_SAME_WORD = 0.85


@dataclass(slots=True)
class Choice:
    """`subject` indexes the pair's ends. `wording` is the name's; `closest` is the text's."""

    relation: Relation
    subject: int
    wording: Wording
    closest: Wording
    evidence: dict[str, float]
    confidence: float = 0.0


@cache
def weights() -> dict[str, dict[str, float]]:
    """Refitted by `benchmarks/fit_mapper.py`."""
    return json.loads((files(__package__) / "weights.json").read_text("utf-8"))


def weigh(evidence: Mapping[str, Any], model: str) -> Any:
    return sum(weight * evidence.get(name, 0.0) for name, weight in weights()[model].items())


def chance(evidence: Mapping[str, float], model: str) -> float:
    return 1 / (1 + exp(-weigh(evidence, model)))


def rank(choices: list[Choice], model: str) -> None:
    """Put the best first, and note how far behind it each other one is."""
    scored = sorted(((weigh(c.evidence, model), c) for c in choices), key=lambda pair: -pair[0])
    choices[:] = [choice for _, choice in scored]
    for place, (score, choice) in enumerate(scored):
        choice.evidence["behind"] = scored[0][0] - score
        choice.evidence["runner-up"] = place > 0


class Scorer:
    """English has an encoder of its own, and so weights of its own."""

    def __init__(self, vocabulary: Vocabulary, english: bool) -> None:
        self.vocabulary = vocabulary
        self._english = english

    def choose(self, pair: Pair, threshold: float) -> list[Choice]:
        """The pair's relations that reach the threshold, the best first."""
        if not self.vocabulary.directions(pair):
            return []
        # The glance is fitted to what is stated. A low threshold also wants what is suggested.
        if self._english and threshold > STATED / 2:
            prospect = chance(self.vocabulary.glance(pair), "prospect")
            if prospect < _PROSPECT * min(threshold, STATED):
                return []
        choices = self.settled(pair, _REACH if threshold >= STATED else inf)
        return [choice for choice in choices if choice.confidence >= threshold]

    def settled(self, pair: Pair, reach: float = inf) -> list[Choice]:
        """One relation at most is taken as stated. The rest, however likely, stay below it."""
        choices = self.shortlist(pair, reach)
        stated = likely = "stated, multilingual"
        if self._english:
            rank(choices, "rank")
            stated, likely = "stated", "likely"
        sure = [
            c for c in choices if chance(c.evidence, stated) >= STATED and not _is_barred(pair, c)
        ]
        best = max(sure, key=lambda choice: chance(choice.evidence, stated), default=None)
        choices.sort(key=lambda choice: choice is not best)
        most = STATED
        for choice in choices:
            if choice is best:
                choice.confidence = round(chance(choice.evidence, stated), 2)
            else:
                most = round(max(min(chance(choice.evidence, likely), most - 0.01), 0), 2)
                choice.confidence = most
        return choices

    def shortlist(self, pair: Pair, reach: float = inf) -> list[Choice]:
        """The likeliest relations, each with all its evidence."""
        vocabulary = self.vocabulary
        seen = {n: vocabulary.evidence(pair, n) for n in vocabulary.directions(pair)}
        scores = {subject: weigh(evidence, "shortlist") for subject, (evidence, _) in seen.items()}
        allowed = [(subject, n) for subject in seen for n in vocabulary.allowed(pair, subject)]
        ranked = sorted(((scores[s][n], s, n) for s, n in allowed), key=lambda row: -row[0])
        choices = []
        for score, subject, n in ranked[:_SHORTLIST]:
            if score < ranked[0][0] - reach:
                break
            evidence, closest = seen[subject]
            relation, own = vocabulary.relations[n], vocabulary.wordings[n]
            known = {name: float(values[n]) for name, values in evidence.items()}
            # Only the English encoder can tell the closest wording from its words alone.
            compared = [own[closest[n]]] if self._english else own
            known |= traits(pair, subject, relation)
            known |= vocabulary.as_sentence(pair, subject, compared)
            choices.append(Choice(relation, subject, own[0], own[closest[n]], known))
        rank(choices, "shortlist")
        best = max((choice.evidence["sentence"] for choice in choices), default=0.0)
        for choice in choices:
            choice.evidence["sentence behind"] = best - choice.evidence["sentence"]
        return choices


def _is_barred(pair: Pair, choice: Choice) -> bool:
    """Embeddings hardly see that "Ada employs Tom" is not "Tom employs Ada"."""
    turned = choice.evidence["voice"] < -(_SAME_WORD**2)
    # In "Orlin was founded as Basko", Orlin leads, but founded nothing.
    undergoes = pair.link.ends[1 - choice.subject].dep == "nsubj:pass"
    no_doer = undergoes and choice.closest.names_a_doer and choice.evidence["trigger"] > _SAME_WORD
    return turned or no_doer or _is_undone(pair, choice)


def _is_undone(pair: Pair, choice: Choice) -> bool:
    """A "former chair" is no chair, unless the schema asks for former chairs."""
    privative = words_for(pair.link.top.word).privative
    asked = f"{choice.relation.words} {choice.closest.predicate}".split()
    modifiers = [p.word for p in pair.link.words if p.dep in ("amod", "compound")]
    return any(w.entity is None and w in privative and w.lower not in asked for w in modifiers)
