"""An NLI model with its tokenizer: pairs of texts in, class probabilities out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from kgbuild.scoring.verify.mgrn import HYPOTHESIS, PREMISE, Mgrn
from kgbuild.scoring.verify.nli_pairs import ENTAILMENT, Pair

MAX_TOKENS = 512  # NLI models are trained on far shorter pairs, whatever their position tables
BATCH_TOKENS = 1024  # a CPU gains nothing from larger batches, and pads more
GPU_BATCH_TOKENS = 16384

Encoded = dict[str, list[int]]


@dataclass(slots=True)
class Classifier:
    """`labels` are kgbuild's names for the model's outputs, in the model's order."""

    model: Any
    tokenizer: Any
    labels: tuple[str, ...]

    @property
    def device(self) -> Any:
        return next(self.model.parameters()).device

    @property
    def max_tokens(self) -> int:
        config = self.model.encoder.config if isinstance(self.model, Mgrn) else self.model.config
        # RoBERTa's family keeps two of its positions for padding.
        positions = getattr(config, "max_position_embeddings", MAX_TOKENS + 2) - 2
        return min(MAX_TOKENS, positions, self.tokenizer.model_max_length)

    def windows(self, pair: Pair) -> list[Encoded]:
        """The pair as model input: several, overlapping by half, if the premise is too long."""
        premise, hypothesis = self._plain(pair.premise), self._plain(pair.hypothesis)
        whole = self._encode(premise, hypothesis)
        if len(whole["input_ids"]) <= self.max_tokens:
            return [whole]
        first = [i for i, side in enumerate(whole["sides"]) if side == PREMISE]
        second = [i for i, side in enumerate(whole["sides"]) if side == HYPOTHESIS]
        special = [i for i, side in enumerate(whole["sides"]) if not side]
        room = self.max_tokens - len(special)
        # A claim too long to leave its premise any room is judged by its beginning.
        second = second[: max(room // 2, room - len(first))]
        kept = [sorted([*special, *part, *second]) for part in _slide(first, room - len(second))]
        return [{key: [row[i] for i in keep] for key, row in whole.items()} for keep in kept]

    def _plain(self, text: str) -> str:
        """Text that the tokenizer takes as text: a literal "</s>" would split the pair."""
        for token in self.tokenizer.all_special_tokens:
            text = text.replace(token, " ")
        return " ".join(text.encode(errors="replace").decode().split())

    def _encode(self, premise: str, hypothesis: str) -> Encoded:
        encoding = self.tokenizer([premise], [hypothesis], truncation=False, verbose=False)
        sides = [{0: PREMISE, 1: HYPOTHESIS}.get(side, 0) for side in encoding.sequence_ids(0)]
        encoded = {key: rows[0] for key, rows in encoding.items()}
        return {**encoded, "attention_mask": [1] * len(sides), "sides": sides}

    def logits(self, batch: Sequence[Encoded]) -> Tensor:
        length = max(len(item["input_ids"]) for item in batch)
        inputs = {}
        for key in batch[0]:
            pad = (self.tokenizer.pad_token_id or 0) if key == "input_ids" else 0
            rows = [item[key] + [pad] * (length - len(item[key])) for item in batch]
            inputs[key] = torch.tensor(rows, device=self.device)
        sides = inputs.pop("sides")
        if isinstance(self.model, Mgrn):
            return self.model(sides, **inputs)
        return self.model(**inputs).logits

    def probabilities(
        self, pairs: Sequence[Pair], advance: Callable[[float], None] = lambda pairs: None
    ) -> list[dict[str, float]]:
        """Each pair's class probabilities, from the window that supports it best."""
        windows = [self.windows(pair) for pair in pairs]
        jobs = [(index, item) for index, items in enumerate(windows) for item in items]
        best: dict[int, dict[str, float]] = {}
        self.model.eval()
        for batch in self._batches(jobs):
            with torch.inference_mode():
                rows = self.logits([item for _, item in batch]).float().softmax(dim=-1).tolist()
            for (index, _), row in zip(batch, rows, strict=True):
                scores = dict(zip(self.labels, row, strict=True))
                if index not in best or scores[ENTAILMENT] > best[index][ENTAILMENT]:
                    best[index] = scores
            advance(sum(1 / len(windows[index]) for index, _ in batch))
        return [best[index] for index in range(len(pairs))]

    def _batches(self, jobs: list[tuple[int, Encoded]]) -> Iterator[list[tuple[int, Encoded]]]:
        budget = BATCH_TOKENS if self.device.type == "cpu" else GPU_BATCH_TOKENS
        batch: list[tuple[int, Encoded]] = []
        for job in sorted(jobs, key=lambda job: len(job[1]["input_ids"])):
            if batch and (len(batch) + 1) * len(job[1]["input_ids"]) > budget:
                yield batch
                batch = []
            batch.append(job)
        if batch:
            yield batch


def _slide(tokens: list[int], size: int) -> list[list[int]]:
    last = max(0, len(tokens) - size)
    return [tokens[start : start + size] for start in (*range(0, last, max(1, size // 2)), last)]
