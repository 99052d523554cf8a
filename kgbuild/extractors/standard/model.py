"""Runs the relation model on a text: one pass of the encoder, then the heads."""

from dataclasses import dataclass, field

import numpy as np

from kgbuild.extractors.standard import heads, tokens
from kgbuild.extractors.standard.boundaries import mended
from kgbuild.extractors.standard.heads import MARKS, ROLES, Heads
from kgbuild.extractors.standard.stored import Trained
from kgbuild.extractors.standard.tokens import Span
from kgbuild.models.encoder import Checkpoint, Encoder

# A pair is given its relations down to this probability.
FLOOR = 0.2
# The pairs grow with the square of the mentions, so in a long list only the nearer ones are scored.
_FARTHEST = 160
_SINGLE = ("date", "amount", "share")
_KINDS_OF_ROLE = {
    "title": ("TITLE",),
    **dict.fromkeys(("date", "start", "end"), ("DATE",)),
    "amount": ("MONEY",),
    "share": ("SHARE",),
    "from": ("PERSON", "ORG", "REFERENCE", "PRONOUN"),
}


@dataclass(slots=True)
class Proposal:
    """A relation that the model sees between two mentions. `marks` are probabilities too."""

    subject: Span
    relation: str
    object: Span
    probability: float
    particulars: list[tuple[str, Span]] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True)
class Reading:
    """What the model found in `text`. Offsets count its characters."""

    text: str
    mentions: list[Span]
    proposals: list[Proposal]


class RelationModel:
    def __init__(self, trained: Trained, checkpoint: Checkpoint) -> None:
        self.relations = trained.relations
        self._weights = trained.heads
        self._encoder = Encoder(checkpoint, trained.changes, trained.layers)

    def read(self, text: str, lang: str) -> Reading:
        checkpoint = self._encoder.checkpoint
        pieces = tokens.cut(checkpoint.tokenizer, text)
        embedded = checkpoint.embedded(pieces.ids) + self._weights["shape.table"][pieces.shapes]
        states = self._encoder.states(embedded)
        found = mended(tokens.decode(heads.tag_scores(self._weights, states), pieces), pieces)
        spans = tokens.with_implicit(pieces, found, lang)
        mentions = [pieces.characters(span) for span in spans]
        proposals = self._proposals(states, spans, mentions) if found else []
        return Reading(text, mentions[: len(found)], proposals)

    def _proposals(
        self, states: np.ndarray, spans: list[Span], mentions: list[Span]
    ) -> list[Proposal]:
        pairs = heads.pairs_of(spans)
        starts = np.array([span.start for span in spans])[pairs]
        pairs = pairs[np.abs(starts[:, 0] - starts[:, 1]) <= _FARTHEST]
        if not len(pairs):
            return []
        scorer = Heads(np, self._weights, states, spans)
        vectors = scorer.pairs(pairs[:, 0], pairs[:, 1])
        chances = _sigmoid(scorer.relations(vectors))
        rows, relations = np.nonzero(chances >= FLOOR)
        if not len(rows):
            return []
        facts = scorer.facts(vectors[rows], relations)
        marks = _sigmoid(scorer.marks(facts)).tolist()
        roles = scorer.roles(facts, *pairs[rows].T)
        roles = np.exp(roles - roles.max(axis=2, keepdims=True))
        return [
            Proposal(
                mentions[pairs[row, 0]],
                self.relations[relation],
                mentions[pairs[row, 1]],
                float(chances[row, relation]),
                _particulars(
                    its_roles / its_roles.sum(axis=1, keepdims=True), mentions, pairs[row]
                ),
                dict(zip(MARKS, its_marks, strict=True)),
            )
            for row, relation, its_marks, its_roles in zip(
                rows, relations, marks, roles, strict=True
            )
        ]


def _particulars(
    chances: np.ndarray, mentions: list[Span], ends: np.ndarray
) -> list[tuple[str, Span]]:
    """Each mention's likeliest role, if it has one. A fact has one date or amount of each role."""
    found: dict[object, tuple[str, Span]] = {}
    for other in np.argsort(chances[:, 0], kind="stable").tolist():
        if chances[other, 0] > 0.5:
            break
        role, mention = str(ROLES[1 + chances[other, 1:].argmax()]), mentions[other]
        if mention.kind in _KINDS_OF_ROLE[role] and other not in ends:
            found.setdefault(role if role in _SINGLE else other, (role, mention))
    return sorted(found.values(), key=lambda particular: particular[1])


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(scores / 2)
