"""Choosing a pair's relations, or none.

Embeddings rank every relation that the types allow, in both directions. In English an NLI model
then reads the best few. Each step is a small linear model over named kinds of evidence.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp, log
from typing import Any

import numpy as np

from kgbuild.extractors.mapper.argument_pairs import Pair
from kgbuild.extractors.mapper.features import Vocabulary, traits, views
from kgbuild.extractors.mapper.models import Entailer
from kgbuild.extractors.mapper.paraphrases import Wording
from kgbuild.schema import Relation
from kgbuild.syntax.lexicon import words_for

_SHORTLIST = 8
# The NLI model is most of the cost. It reads only so many relations for a pair, and only those with
# this chance on the embeddings alone or, where one must be chosen, those within reach of the best.
_MOST_READ = 4
_PROSPECT = 0.06
_REACH = 3.0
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


def chance(choice: Choice, model: str) -> float:
    return 1 / (1 + exp(-weigh(choice.evidence, model)))


def rank(choices: list[Choice], model: str) -> None:
    """Put the best first, and note how far behind it each other one is."""
    choices.sort(key=lambda choice: -weigh(choice.evidence, model))
    for place, choice in enumerate(choices):
        choice.evidence["behind"] = weigh(choices[0].evidence, model) - weigh(
            choice.evidence, model
        )
        choice.evidence["runner-up"] = place > 0


def worth_reading(shortlist: Sequence[Choice], threshold: float) -> list[Choice]:
    if not threshold:
        return [choice for choice in shortlist if choice.evidence["behind"] <= _REACH][:_MOST_READ]
    least = min(threshold, _PROSPECT)
    return [choice for choice in shortlist if chance(choice, "prospect") >= least][:_MOST_READ]


class Scorer:
    """Without an `entailer`, it goes by the embeddings alone."""

    def __init__(self, vocabulary: Vocabulary, entailer: Entailer | None) -> None:
        self.vocabulary = vocabulary
        self._entail = entailer

    def choose(self, pairs: Sequence[Pair], threshold: float) -> list[list[Choice]]:
        """Each pair's relations that reach the threshold, the best first."""
        found = self.shortlists(pairs)
        if self._entail is not None:
            found = [worth_reading(some, threshold) for some in found]
            self.add_entailment(pairs, found)
        else:
            self.add_sentences(pairs, found)
        for pair, some in zip(pairs, found, strict=True):
            self._settle(pair, some)
        return [[choice for choice in some if choice.confidence >= threshold] for some in found]

    def _settle(self, pair: Pair, choices: list[Choice]) -> None:
        """One relation at most is taken as stated. The rest, however likely, stay below it."""
        stated = likely = "stated, by embeddings"
        if self._entail is not None:
            rank(choices, "rank")
            stated, likely = "stated", "likely"
        sure = [c for c in choices if chance(c, stated) >= STATED and not _is_barred(pair, c)]
        best = max(sure, key=lambda choice: chance(choice, stated), default=None)
        choices.sort(key=lambda choice: choice is not best)
        most = STATED
        for choice in choices:
            if choice is best:
                choice.confidence = round(chance(choice, stated), 2)
            else:
                choice.confidence = most = round(
                    max(min(chance(choice, likely), most - 0.01), 0), 2
                )

    def shortlists(self, pairs: Sequence[Pair]) -> list[list[Choice]]:
        # One batch now, after which the encoder remembers them.
        self.vocabulary.encode(
            [text for p in pairs for n in self.vocabulary.directions(p) for text in views(p, n)]
        )
        return [self._shortlist(pair) for pair in pairs]

    def _shortlist(self, pair: Pair) -> list[Choice]:
        vocabulary = self.vocabulary
        choices = []
        for subject in vocabulary.directions(pair):
            evidence, closest = vocabulary.evidence(pair, subject)
            allowed = vocabulary.allowed(pair, subject)
            scores = weigh(evidence, "shortlist")[allowed]
            for n in allowed[np.argsort(-scores, kind="stable")[:_SHORTLIST]]:
                relation, own = vocabulary.relations[n], vocabulary.wordings[n]
                known = {name: float(values[n]) for name, values in evidence.items()}
                known |= traits(pair, subject, relation)
                choices.append(Choice(relation, subject, own[0], own[closest[n]], known))
        rank(choices, "shortlist")
        return choices[:_SHORTLIST]

    def add_sentences(self, pairs: Sequence[Pair], found: Sequence[list[Choice]]) -> None:
        for pair, some in zip(pairs, found, strict=True):
            for choice in some:
                choice.evidence |= self.vocabulary.as_sentence(
                    pair, choice.subject, choice.relation
                )
            best = max((choice.evidence["sentence"] for choice in some), default=0.0)
            for choice in some:
                choice.evidence["sentence behind"] = best - choice.evidence["sentence"]

    def add_entailment(self, pairs: Sequence[Pair], found: Sequence[list[Choice]]) -> None:
        asked = [(pair, choice) for pair, some in zip(pairs, found, strict=True) for choice in some]
        self._ask([(pair, choice, choice.closest) for pair, choice in asked])
        # "is the son of" is the closest example to "father of", and false of a daughter.
        self._ask(
            [
                (pair, choice, choice.wording)
                for pair, choice in asked
                if choice.evidence["entailed"] < 0.5 and choice.evidence["close wording"] > 0.1
            ]
        )

    def _ask(self, asked: Sequence[tuple[Pair, Choice, Wording]]) -> None:
        """Note on each choice the best answer that any of its wordings has had."""
        assert self._entail is not None
        answers = self._entail([_question(*question) for question in asked]).tolist()
        for (_, choice, _), (entailed, contradicted) in zip(asked, answers, strict=True):
            if exp(entailed) >= choice.evidence.get("entailed", 0.0):
                choice.evidence["entailed"] = exp(entailed)
                choice.evidence["log entailed"] = entailed
                choice.evidence["log contradicted"] = contradicted
                # It gives 0.98 to much that is merely plausible, and 0.999 to a paraphrase.
                choice.evidence["certain"] = max(-log(max(1 - exp(entailed), 1e-4)) - 3, 0)


def _question(pair: Pair, choice: Choice, wording: Wording) -> tuple[str, str]:
    labels = [end.argument.label for end in pair.ends]
    hypothesis = wording.sentence(labels[choice.subject], labels[1 - choice.subject])
    return f"{pair.link.text(*labels)}.", f"{hypothesis}."


def _is_barred(pair: Pair, choice: Choice) -> bool:
    """The NLI model can miss that "Ada employs Tom" is not "Tom employs Ada"."""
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
