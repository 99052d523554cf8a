"""Choosing a pair's relation, or none.

Embeddings rank every relation that the types allow, in both directions. In English an NLI model
then reads the best few. The winner's confidence is a logistic function of the same evidence.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import exp

import numpy as np

from kgbuild.extractors.mapper.models import Encoder, Entailer
from kgbuild.extractors.mapper.pairs import Pair
from kgbuild.extractors.mapper.wordings import Wording, gloss, title
from kgbuild.schema import Relation, Schema
from kgbuild.syntax.lexicon import words_for

SHORTLIST = 4
# A relation further than this behind the best one is not worth the NLI model's time.
_REACH = 3.0
_TYPE_WORDS = {"ORG": "organization", "OTHER": "thing", "CONCEPT": "thing", "UNRESOLVED": "thing"}
_CERTAIN = {"entailed": 1.0, "log entailed": 0.0, "log contradicted": -9.0}


@dataclass(slots=True)
class Choice:
    """`subject` is the index of the end that is the subject. `wording` is the relation's name."""

    relation: Relation
    subject: int
    wording: Wording
    closest: Wording
    evidence: dict[str, float] = field(default_factory=dict)
    confidence: float = 0.0


@cache
def weights() -> dict[str, dict[str, float]]:
    """Refitted by `benchmarks/fit_mapper.py`."""
    return json.loads((files(__package__) / "weights.json").read_text("utf-8"))


def weigh(evidence: Mapping[str, float], model: str) -> float:
    return sum(weight * evidence.get(name, 0.0) for name, weight in weights()[model].items())


def _logistic(score: float) -> float:
    return 1 / (1 + exp(-score))


class Scorer:
    """Without an `entailer`, it goes by the embeddings alone."""

    def __init__(
        self,
        schema: Schema,
        wordings: Sequence[Sequence[Wording]],
        encoder: Encoder,
        entailer: Entailer | None,
    ) -> None:
        self._schema = schema
        self._encode = encoder
        self._entail = entailer
        self._model = "confidence with entailment" if entailer else "confidence"
        self._wordings = [wording for own in wordings for wording in own]
        self._starts = np.cumsum([0, *map(len, wordings)])
        self._titles = encoder([title(relation) for relation in schema.relations])
        self._glosses = encoder([gloss(relation) for relation in schema.relations])
        self._phrases = encoder([w.noun or w.predicate for w in self._wordings])
        self._leads = np.array([1 if w.subject_leads else -1 for w in self._wordings])
        self._allowed: Callable[[str, str], np.ndarray] = cache(self._allowed_for)

    def choose(self, pairs: Sequence[Pair], threshold: float) -> list[Choice | None]:
        chosen: list[Choice | None] = []
        for shortlist in self.shortlists(pairs, threshold):
            best = max(shortlist, key=lambda choice: weigh(choice.evidence, "rank"), default=None)
            if best is not None:
                best.confidence = round(_logistic(weigh(best.evidence, self._model)), 2)
            chosen.append(best if best and best.confidence >= threshold else None)
        return chosen

    def shortlists(self, pairs: Sequence[Pair], threshold: float) -> list[list[Choice]]:
        """Each pair's likeliest relations with their evidence; none if none could be accepted."""
        open_pairs = [(pair, self._directions(pair)) for pair in pairs]
        # One batch now, after which the encoder remembers them.
        self._encode([t for pair, some in open_pairs for n in some for t in _views(pair, n)])
        found = [self._shortlist(pair, directions) for pair, directions in open_pairs]
        if self._entail is None:
            return found
        found = [some if self._has_hope(some, threshold) else [] for some in found]
        asked = [(pair, choice) for pair, some in zip(pairs, found, strict=True) for choice in some]
        answers = self._entail([_question(pair, choice) for pair, choice in asked])
        for (_, choice), (entailed, contradicted) in zip(asked, answers.tolist(), strict=True):
            choice.evidence |= {
                "entailed": exp(entailed),
                "log entailed": entailed,
                "log contradicted": contradicted,
            }
        return found

    def _has_hope(self, shortlist: Sequence[Choice], threshold: float) -> bool:
        scores = (weigh(choice.evidence | _CERTAIN, self._model) for choice in shortlist)
        return any(_logistic(score) >= threshold for score in scores)

    def _allowed_for(self, subject_type: str, object_type: str) -> np.ndarray:
        allows = self._schema.allows
        return np.flatnonzero(
            [
                allows(r.subject_types, subject_type) and allows(r.object_types, object_type)
                for r in self._schema.relations
            ]
        )

    def _candidates(self, pair: Pair, subject: int) -> np.ndarray:
        return self._allowed(pair.ends[subject].argument.type, pair.ends[1 - subject].argument.type)

    def _directions(self, pair: Pair) -> list[int]:
        return [subject for subject in pair.directions if len(self._candidates(pair, subject))]

    def _shortlist(self, pair: Pair, directions: Sequence[int]) -> list[Choice]:
        ranked = []
        for subject in directions:
            evidence, closest = self._evidence(pair, subject)
            scores = np.zeros(len(closest)) + weigh(evidence, "shortlist")  # type: ignore[arg-type]
            allowed = self._candidates(pair, subject)
            for n in allowed[np.argsort(-scores[allowed], kind="stable")[:SHORTLIST]]:
                choice = Choice(
                    self._schema.relations[n],
                    subject,
                    self._wordings[self._starts[n]],
                    self._wordings[closest[n]],
                    {name: float(values[n]) for name, values in evidence.items()},
                )
                choice.evidence |= _traits(pair, choice)
                ranked.append((scores[n], choice))
        ranked.sort(key=lambda found: -found[0])
        return [choice for score, choice in ranked[:SHORTLIST] if score >= ranked[0][0] - _REACH]

    def _evidence(self, pair: Pair, subject: int) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Each kind of evidence for every relation, and the index of its closest wording."""
        vectors = self._encode(_views(pair, subject))
        bare, towards, target, source, target_type = vectors[:5]
        phrase = self._phrases @ bare
        # Who does what to whom tells the more, the closer the link is to the wording.
        voice = pair.link.lead * (-1 if subject else 1) * self._leads * np.maximum(phrase, 0) ** 2
        fit = phrase + 0.25 * voice
        spans = zip(self._starts, self._starts[1:], strict=False)
        closest = np.array([start + fit[start:end].argmax() for start, end in spans])
        evidence = {
            "wording": phrase[closest],
            "voice": voice[closest],
            "link to gloss": self._glosses @ towards,
            "link to name": self._titles @ towards,
            "object to gloss": self._glosses @ target,
            "object to name": self._titles @ target,
            "subject to gloss": self._glosses @ source,
            "type to gloss": self._glosses @ target_type,
            "topic to gloss": (vectors[5:] @ self._glosses.T).max(0),
        }
        return evidence, closest


def _views(pair: Pair, subject: int) -> list[str]:
    """The bare link, the link with its object, the two ends, the object's type, and the topics."""
    source, target = pair.ends[subject], pair.ends[1 - subject]
    names = ["it", target.argument.label]
    bare = pair.link.text("", "") or "of"
    return [
        bare,
        pair.link.text(*(names[::-1] if subject else names)),
        target.described,
        source.described,
        _TYPE_WORDS.get(target.argument.type, target.argument.type.lower()),
        *(pair.topics or [bare]),
    ]


def _traits(pair: Pair, choice: Choice) -> dict[str, float]:
    link = pair.link
    privative = words_for(link.top.word).privative
    said = f"{choice.relation.words} {choice.closest.predicate}".split()
    undone = [p.word for p in link.words if p.word.entity is None and p.word in privative]
    return {
        "bias": 1.0,
        "steps": len(link.steps),
        "no step": not link.steps,
        "one claim": pair.claim is not None,
        "privative": any(word.lower not in said for word in undone),
        "typed": bool(choice.relation.subject_types) + bool(choice.relation.object_types),
        "names between": sum(step.word.name is not None for step in link.steps),
    }


def _question(pair: Pair, choice: Choice) -> tuple[str, str]:
    labels = [end.argument.label for end in pair.ends]
    hypothesis = choice.closest.sentence(labels[choice.subject], labels[1 - choice.subject])
    return f"{pair.link.text(*labels)}.", f"{hypothesis}."
