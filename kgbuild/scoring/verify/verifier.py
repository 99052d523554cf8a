"""The verification stage: records in, the same records with `entailment` out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from kgbuild.core import jsonl
from kgbuild.core.errors import require
from kgbuild.core.outcome import Reject
from kgbuild.core.records import Proposition, Triple, digest
from kgbuild.models import hub
from kgbuild.scoring.verify.direction import runs_backwards
from kgbuild.scoring.verify.hypotheses import evidence, language, pair_of
from kgbuild.scoring.verify.nli_pairs import ENTAILMENT, Pair

if TYPE_CHECKING:
    from kgbuild.scoring.verify.classifier import Classifier

DEFAULT_MODEL = "facebook/bart-large-mnli"
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
CHUNK = 64  # records read ahead, so that their pairs can be batched by length
DIGITS = 3  # beyond these a score depends on its batch
BACKWARDS = 0.25  # what is left of the score of a triple that runs against its sentence

Claim = TypeVar("Claim", bound=Triple | Proposition)


def _ignore(_: Any) -> None:
    pass


class Verifier:
    """Scores records with one model, which is loaded when the first pair needs it.

    `cache` keeps scores between runs. `counts` has the records that were `scored`, `dropped`,
    `inferred` or of an `other_language`, and the `pairs` that went through the model.
    """

    def __init__(
        self,
        model: str | None = None,
        offline: bool = False,
        *,
        notify: Callable[[str], None] = _ignore,
        warn: Callable[[str], None] = _ignore,
        cache: MutableMapping[str, str] | None = None,
    ) -> None:
        self.model = str(model or DEFAULT_MODEL)
        self.counts: Counter[str] = Counter()
        self._offline, self._notify, self._warn = offline, notify, warn
        self._cache = {} if cache is None else cache
        self._classifier: Classifier | None = None
        self._revision = hub.revision(self.model)
        self._warned: set[str] = set()

    def load(self) -> Classifier:
        """Load the model now, to learn early that it cannot be used."""
        if self._classifier is None:
            require("torch", "neural")
            require("transformers", "neural")
            from kgbuild.scoring.verify.loading import load_classifier

            self._classifier = load_classifier(self.model, self._offline, self._notify)
            self._revision = hub.revision(self.model)
        return self._classifier

    def verify(
        self,
        records: Iterable[Claim],
        minimum: float | None = None,
        reject: Callable[[Reject], None] = _ignore,
    ) -> Iterator[Claim]:
        """The records in order, scored. Those below `minimum` go to `reject` instead.

        An inferred triple has no sentence: it gets no score, and falls with any of its premises.
        """
        dropped: set[str] = set()
        stream = iter(records)
        while chunk := list(islice(stream, CHUNK)):
            for record in self._scored(chunk):
                if (refusal := _refusal(record, minimum, dropped)) is None:
                    yield record
                    continue
                dropped.add(record.id)
                self.counts["dropped"] += 1
                reject(refusal)

    def _scored(self, records: Sequence[Claim]) -> list[Claim]:
        pairs = [pair_of(record) if self._can_score(record) else None for record in records]
        scores = self.scores([pair for pair in pairs if pair])
        self.counts["scored"] += sum(pair is not None for pair in pairs)
        return [
            _with_score(record, scores[pair]) if pair else record
            for record, pair in zip(records, pairs, strict=True)
        ]

    def _can_score(self, record: Triple | Proposition) -> bool:
        if isinstance(record, Triple) and record.inferred:
            self.counts["inferred"] += 1
            return False
        lang = language(evidence(record))
        if lang == "en" or DEFAULT_MODEL.split("/")[1] not in self.model:
            return True
        self.counts["other_language"] += 1
        if lang not in self._warned:
            self._warned.add(lang)
            self._warn(
                f"{self.model} knows English only, so records in '{lang}' are kept with no score. "
                f"To verify them, name a multilingual model: --verifier-model {MULTILINGUAL_MODEL}"
            )
        return False

    def scores(self, pairs: Sequence[Pair]) -> dict[Pair, float]:
        """The model's probability of entailment for each pair."""
        known = {pair: self._cache.get(self._key(pair)) for pair in dict.fromkeys(pairs)}
        scores = {pair: float(text) for pair, text in known.items() if text is not None}
        if new := [pair for pair in known if pair not in scores]:
            for pair, classes in zip(new, self.load().probabilities(new), strict=True):
                scores[pair] = round(classes[ENTAILMENT], DIGITS)
                self._cache[self._key(pair)] = repr(scores[pair])
            self.counts["pairs"] += len(new)
        return scores

    def _key(self, pair: Pair) -> str:
        return "entailment/" + digest(self.model, self._revision, pair.premise, pair.hypothesis)


def _with_score(record: Any, score: float) -> Any:
    if isinstance(record, Triple) and runs_backwards(record):
        score = round(score * BACKWARDS, DIGITS)
    return replace(record, entailment=score)


def _refusal(
    record: Triple | Proposition, minimum: float | None, dropped: set[str]
) -> Reject | None:
    if isinstance(record, Triple) and not dropped.isdisjoint(record.premises):
        reason = "inferred from a triple that was dropped"
    elif minimum is not None and record.entailment is not None and record.entailment < minimum:
        reason = f"entailment below {minimum:g}"
    else:
        return None
    doc = record.source.doc if record.source else ""
    return Reject(doc, "verify", reason, jsonl.to_json(record))
