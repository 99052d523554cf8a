"""Runs the relation model on a text: one pass of the encoder, then the heads."""

from bisect import insort
from dataclasses import dataclass, field

import numpy as np

from kgbuild.extractors.standard import heads, tokens
from kgbuild.extractors.standard.boundaries import mended
from kgbuild.extractors.standard.heads import MARKS, ROLES, SAME, Heads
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
    """A relation that the model sees between two mentions.

    `marks` are probabilities too. So are `doubts`: that a name's edges or a particular are wrong.
    """

    subject: Span
    relation: str
    object: Span
    probability: float
    particulars: list[tuple[str, Span]] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    doubts: dict[str, float] = field(default_factory=dict)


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
        tags = heads.tag_scores(self._weights, states)
        found = mended(tokens.decode(tags, pieces), pieces)
        spans = tokens.with_implicit(pieces, found, lang)
        mentions = [pieces.characters(span) for span in spans]
        proposals = self._proposals(states, spans, mentions) if found else []
        if proposals:
            _add_doubts(proposals, dict(zip(mentions, found, strict=False)), tags)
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
        proposals = [
            Proposal(
                mentions[pairs[row, 0]],
                self.relations[relation],
                mentions[pairs[row, 1]],
                float(chances[row, relation]),
                marks=dict(zip(MARKS, marks, strict=True)),
            )
            for row, relation, marks in zip(
                rows, relations, _sigmoid(scorer.marks(facts)).tolist(), strict=True
            )
        ]
        _add_particulars(proposals, scorer, facts, pairs[rows], mentions)
        return proposals


def _add_particulars(
    proposals: list[Proposal],
    scorer: Heads,
    facts: np.ndarray,
    ends: np.ndarray,
    mentions: list[Span],
) -> None:
    """Each mention's likeliest role, if it has one. A fact has one date or amount of each role."""
    candidates = [
        (number, other)
        for number, proposal in enumerate(proposals)
        for other, mention in enumerate(mentions)
        if _may_have_a_role(mention, proposal)
    ]
    if not candidates:
        return
    numbers, others = np.array(candidates).T
    scores = scorer.roles(facts[numbers], ends[numbers], others)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    roleless = chances[:, 0] / chances.sum(axis=1)
    for row in np.argsort(roleless, kind="stable")[: (roleless <= 0.5).sum()]:
        role, mention = str(ROLES[1 + chances[row, 1:].argmax()]), mentions[others[row]]
        found = proposals[numbers[row]].particulars
        if mention.kind in _KINDS_OF_ROLE[role] and not (role in _SINGLE and role in dict(found)):
            insort(found, (role, mention), key=lambda particular: particular[1])
            proposals[numbers[row]].doubts["particular"] = float(roleless[row])  # the last is worst


def _add_doubts(proposals: list[Proposal], pieces_of: dict[Span, Span], tags: np.ndarray) -> None:
    """How unsure the tagger was of the pieces in each end, and of those beside it."""
    unsure = (1 - 1 / np.exp(tags - tags.max(axis=1, keepdims=True)).sum(axis=1)).tolist()
    for proposal in proposals:
        for side, end in (("subject", proposal.subject), ("object", proposal.object)):
            if span := pieces_of.get(end):
                proposal.doubts[side] = max(unsure[max(span.start - 1, 0) : span.end + 1])


def _may_have_a_role(mention: Span, proposal: Proposal) -> bool:
    if proposal.relation == SAME or mention in (proposal.subject, proposal.object):
        return False
    seller = proposal.relation == "acquired" and mention.kind in _KINDS_OF_ROLE["from"]
    return seller or mention.kind in ("TITLE", "DATE", "MONEY", "SHARE")


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(scores / 2)
