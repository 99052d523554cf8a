"""The layers on top of the encoder: mentions, relations between them, and a fact's particulars.

They are written once for two array libraries: torch in training, and NumPy in use.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kgbuild.extractors.standard.tokens import KINDS, OWNER, SHAPES, TAGS, UNSPOKEN, Span

# Two names for one thing. It is learned beside the relations.
SAME = "same"
ROLES = (None, "title", "date", "start", "end", "amount", "share", "from")
MARKS = ("hedged", "negated", "ended")
_VALUES = ("MONEY", "SHARE", "TITLE")
_WIDTH, _ATTENTION, _LOOKS = 256, 64, 2
_DISTANCES = np.array([0, 1, 2, 3, 4, 6, 9, 13, 19, 28, 42])
# The sizes of the tables that `_Layout.between` indexes.
_GEOMETRY = (2 * len(_DISTANCES) + 2, 6, 3, 3, len(KINDS), len(KINDS))
_FIRST_ROWS = np.cumsum((0, *_GEOMETRY[:-1]))

Array = Any


def shapes(encoder_width: int, relations: int) -> dict[str, tuple[int, ...]]:
    """The shape of each weight."""
    attention = _LOOKS * _ATTENTION
    dense = {
        "tagging": (encoder_width, 128),
        "tags": (128, TAGS),
        "mention": (3 * encoder_width, _WIDTH),
        "ends": (_WIDTH, 4 * _WIDTH),
        "tokens": (encoder_width, _WIDTH + 2 * attention),
        "query": (_WIDTH, attention + 4 * _LOOKS),
        "pair": (_WIDTH + attention, _WIDTH),
        "relations": (_WIDTH, relations),
        "fact": (_WIDTH, _WIDTH),
        "marks": (_WIDTH, len(MARKS)),
        "particular": (3 * _WIDTH, _WIDTH),
        "roles": (_WIDTH, len(ROLES)),
    }
    tables = {
        "shape": (SHAPES, encoder_width),
        "kind": (len(KINDS), _WIDTH),
        "geometry": (sum(_GEOMETRY), _WIDTH),
        "relation": (relations, _WIDTH),
    }
    biases = {f"{name}.bias": shape[1:] for name, shape in dense.items()}
    return {**dense, **biases, **{f"{name}.table": shape for name, shape in tables.items()}}


def pairs_of(spans: Sequence[Span]) -> np.ndarray:
    """The subject and object of each pair whose kinds allow a relation."""
    implicit = (OWNER, UNSPOKEN)
    pairs = [
        (s, o)
        for s, subject in enumerate(spans)
        if subject.kind not in (*_VALUES, "DATE", "DEMONYM")
        for o, target in enumerate(spans)
        if s != o
        and target.kind not in _VALUES
        and not (subject.kind in implicit and target.kind in implicit)
    ]
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def tag_scores(weights: Mapping[str, Array], states: Array) -> Array:
    return _dense(weights, "tags", _dense(weights, "tagging", states).clip(0))


class Heads:
    """Scores for one text's mentions. `xp` is the module `numpy` or `torch`."""

    def __init__(
        self, xp: Any, weights: Mapping[str, Array], states: Array, spans: Sequence[Span]
    ) -> None:
        self._xp, self._weights = xp, weights
        self._layout = layout = _Layout(spans, len(states))
        inside = self._array(layout.mean(layout.starts, layout.ends), states) @ states
        edges = [states[layout.starts], states[layout.ends - 1], inside]
        mentions = _dense(weights, "mention", xp.concatenate(edges, 1))
        self._mentions = (mentions + weights["kind.table"][layout.kinds]).clip(0)
        self._ends = _dense(weights, "ends", self._mentions).reshape(-1, 4, _WIDTH)
        tokens = _dense(weights, "tokens", states)
        self._gaps = tokens[:, :_WIDTH]
        self._memory = tokens[:, _WIDTH:].reshape(len(states), 2, _LOOKS, _ATTENTION)

    def pairs(self, first: np.ndarray, second: np.ndarray) -> Array:
        """A vector for each pair, from its ends, what lies between them, and its own attention."""
        xp, weights = self._xp, self._weights
        pair = self._link(first, second)
        query = _dense(weights, "query", pair).reshape(len(first), _LOOKS, _ATTENTION + 4)
        zones = self._array(self._layout.zones(first, second), pair)
        seen = [pair]
        for look in range(_LOOKS):
            scores = query[:, look, :_ATTENTION] @ self._memory[:, 0, look].T / _ATTENTION**0.5
            scores = scores + (query[:, look, _ATTENTION:, None] * zones).sum(1)
            shares = xp.exp(scores - xp.amax(scores, 1)[:, None])
            seen.append(shares / shares.sum(1)[:, None] @ self._memory[:, 1, look])
        return pair + _dense(weights, "pair", xp.concatenate(seen, 1)).clip(0)

    def relations(self, pairs: Array) -> Array:
        return _dense(self._weights, "relations", pairs)

    def facts(self, pairs: Array, relations: np.ndarray) -> Array:
        """A vector for each pair in one of its relations."""
        chosen = self._weights["relation.table"][relations]
        return (_dense(self._weights, "fact", pairs) + chosen).clip(0)

    def marks(self, facts: Array) -> Array:
        return _dense(self._weights, "marks", facts)

    def roles(self, facts: Array, ends: np.ndarray, others: np.ndarray) -> Array:
        """Row by row: the score of a mention in each role, as a particular of a fact."""
        parts = [facts, self._link(ends[:, 0], others), self._link(ends[:, 1], others)]
        hidden = _dense(self._weights, "particular", self._xp.concatenate(parts, 1)).clip(0)
        return _dense(self._weights, "roles", hidden)

    def _link(self, first: np.ndarray, second: np.ndarray) -> Array:
        ends = self._ends
        gap, geometry = (self._array(a, ends) for a in self._layout.between(first, second))
        linked = ends[first, 0] + ends[second, 1] + ends[first, 2] * ends[second, 3]
        return (linked + gap @ self._gaps + geometry @ self._weights["geometry.table"]).clip(0)

    def _array(self, values: np.ndarray, like: Array) -> Array:
        return self._xp.asarray(values, dtype=like.dtype, device=like.device)


class _Layout:
    """Where the mentions lie, as the masks and indicators that the layers multiply by."""

    def __init__(self, spans: Sequence[Span], tokens: int) -> None:
        self.starts = np.array([span.start for span in spans])
        self.ends = np.array([span.end for span in spans])
        self.kinds = np.array([KINDS.index(span.kind) for span in spans])
        self._at = np.arange(tokens)

    def mean(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        inside = (self._at >= starts[:, None]) & (self._at < ends[:, None])
        return inside / np.maximum(ends - starts, 1)[:, None]

    def between(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tokens between two mentions; and their order, distance, kinds and rivals between."""
        starts, ends = self._gap(first, second)
        inside = (self.starts >= starts[:, None]) & (self.ends <= ends[:, None])
        forward = self.starts[first] < self.starts[second]
        rivals = [(inside & (self.kinds == self.kinds[e, None])).sum(1) for e in (first, second)]
        rows = [
            2 * np.searchsorted(_DISTANCES, ends - starts) + forward,
            np.minimum(inside.sum(1), 5),
            *np.minimum(rivals, 2),
            self.kinds[first],
            self.kinds[second],
        ]
        geometry = np.zeros((len(first), sum(_GEOMETRY)), np.float32)
        geometry[np.arange(len(first)), np.array(rows) + _FIRST_ROWS[:, None]] = 1
        return self.mean(starts, ends), geometry

    def zones(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """By pair, zone and token: between the two, after both, and nearness to each."""
        starts, ends = (edge[:, None] for edge in self._gap(first, second))
        at = self._at
        away = np.maximum(self.starts[:, None] - at, at + 1 - self.ends[:, None]).clip(0)
        near = np.exp(-away / 4)
        return np.stack([(at >= starts) & (at < ends), at >= ends, near[first], near[second]], 1)

    def _gap(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (
            np.minimum(self.ends[first], self.ends[second]),
            np.maximum(self.starts[first], self.starts[second]),
        )


def _dense(weights: Mapping[str, Array], name: str, x: Array) -> Array:
    return x @ weights[name] + weights[f"{name}.bias"]
