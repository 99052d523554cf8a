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
        roles = scorer.roles(facts, *pairs[rows].T).argmax(axis=2).tolist()
        return [
            Proposal(
                mentions[pairs[row, 0]],
                self.relations[relation],
                mentions[pairs[row, 1]],
                float(chances[row, relation]),
                [
                    (name, mentions[other])
                    for other, role in enumerate(its_roles)
                    if (name := ROLES[role])
                    and mentions[other].kind in _KINDS_OF_ROLE[name]
                    and other not in pairs[row]
                ],
                dict(zip(MARKS, its_marks, strict=True)),
            )
            for row, relation, its_marks, its_roles in zip(
                rows, relations, marks, roles, strict=True
            )
        ]


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(scores / 2)
