"""Per-item scores, which can be summed over bootstrap resamples."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

RESAMPLES = 1000


class Scores(Protocol):
    def __len__(self) -> int:
        """The number of items: sentences, documents or pronouns."""

    def figures(self, weights: np.ndarray | None = None) -> dict[str, float]:
        """The metrics in percent, with each item counted `weights` times."""


def percent(part: float, whole: float) -> float:
    return 100 * float(part / whole) if whole else 0.0


def precision_recall(right: float, predicted: float, gold: float) -> dict[str, float]:
    return {
        "precision": percent(right, predicted),
        "recall": percent(right, gold),
        "f1": percent(2 * right, predicted + gold),
    }


@dataclass(frozen=True, slots=True)
class Counts:
    """Named counts for each item, and the formula that turns their totals into metrics."""

    items: int
    columns: Mapping[str, np.ndarray]
    formula: Callable[[Mapping[str, float]], dict[str, float]]

    @classmethod
    def of(
        cls,
        rows: Sequence[Mapping[str, float]],
        formula: Callable[[Mapping[str, float]], dict[str, float]],
    ) -> "Counts":
        columns = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
        return cls(len(rows), columns, formula)

    def __len__(self) -> int:
        return self.items

    def figures(self, weights: np.ndarray | None = None) -> dict[str, float]:
        weights = np.ones(self.items) if weights is None else weights
        return self.formula({name: float(c @ weights) for name, c in self.columns.items()})


class Step(NamedTuple):
    """What an item's predictions of one confidence add to its three sums."""

    confidence: float
    kept: float
    precision: float
    recall: float


class Ranking:
    """Scores at every confidence threshold. The figures are at the best one, or keep everything."""

    def __init__(
        self,
        steps: Sequence[Sequence[Step]],
        gold: Sequence[int],
        *,
        best_threshold: bool,
        further: Counts | None = None,
    ) -> None:
        rows = [(*step, item) for item, own in enumerate(steps) for step in own]
        table = np.array(sorted(rows, reverse=True), float).reshape(-1, 5)
        self._gains = table[:, 1:4]
        self._item = table[:, 4].astype(int)
        self._last_of_threshold = np.flatnonzero(np.diff(table[:, 0], append=-np.inf))
        self._gold = np.array(gold, float)
        self._best_threshold = best_threshold
        self._further = further

    def __len__(self) -> int:
        return len(self._gold)

    def curve(self, weights: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Recall and precision from 0 to 1, from the highest threshold down."""
        weights = np.ones(len(self)) if weights is None else weights
        sums = np.cumsum(self._gains * weights[self._item, None], axis=0)[self._last_of_threshold]
        kept, precision, recall = sums[sums[:, 0] > 0].T
        return recall / max(self._gold @ weights, 1), precision / kept

    def figures(self, weights: np.ndarray | None = None) -> dict[str, float]:
        further = self._further.figures(weights) if self._further else {}
        return self._on_curve(*self.curve(weights)) | further

    def _on_curve(self, recall: np.ndarray, precision: np.ndarray) -> dict[str, float]:
        if not len(recall):
            return dict.fromkeys(("precision", "recall", "f1", "auc"), 0.0)
        f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
        at = int(f1.argmax()) if self._best_threshold else -1
        heights = np.concatenate(([1.0], precision))
        area = np.diff(recall, prepend=0.0) @ ((heights[1:] + heights[:-1]) / 2)
        found = {"precision": precision[at], "recall": recall[at], "f1": f1[at], "auc": area}
        return {name: 100 * float(value) for name, value in found.items()}


class Comparison(NamedTuple):
    """One system's lead over another, its 95% interval, and the two-sided p-value."""

    difference: float
    low: float
    high: float
    p: float


def paired_bootstrap(system: Scores, baseline: Scores, metric: str) -> Comparison:
    """Score both on the same seeded resamplings of the items."""

    def lead(weights: np.ndarray | None) -> float:
        return round(system.figures(weights)[metric] - baseline.figures(weights)[metric], 9)

    size = len(system)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    leads = np.array([lead(weights) for weights in draws])
    rarer_sign = min(int((leads <= 0).sum()), int((leads >= 0).sum()))
    low, high = np.percentile(leads, [2.5, 97.5])
    p = min(1.0, 2 * (rarer_sign + 1) / (RESAMPLES + 1))
    return Comparison(lead(None), float(low), float(high), p)
