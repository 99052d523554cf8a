"""The mapper's two small models: a sentence encoder, and an NLI classifier for English."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from kgbuild.core.errors import EngineError, require
from kgbuild.models import hub

T = TypeVar("T", bound=Hashable)
_BATCH = 64
_MOST_TOKENS = 64
_MOST_REMEMBERED = 100_000


class _Model(Generic[T]):
    """Computes one row for each input, and remembers it: most wordings come up many times."""

    def __init__(self, folder: Path, kind: str) -> None:
        from kgbuild.models.llm.local import device, quieten

        self._torch = require("torch", "neural")
        transformers = require("transformers", "neural")
        quieten()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            model = getattr(transformers, kind).from_pretrained(folder, dtype=self._torch.float32)
        except Exception as error:  # a damaged file fails in whichever library reads it
            raise EngineError(f"cannot load {folder}: {hub.first_line(error)}") from error
        self._model = model.to(device()).eval()
        self._known: dict[T, np.ndarray] = {}

    def __call__(self, inputs: Sequence[T]) -> np.ndarray:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        if new := [item for item in dict.fromkeys(inputs) if item not in self._known]:
            self._compute(new)
        return np.array([self._known[item] for item in inputs])

    def _compute(self, inputs: list[T]) -> None:
        """Inputs of one length are batched together, so no time goes on padding."""
        encoded = self._tokenizer(inputs, truncation=True, max_length=_MOST_TOKENS)
        lengths = [len(ids) for ids in encoded["input_ids"]]
        order = sorted(range(len(inputs)), key=lengths.__getitem__)
        for _, group in groupby(order, key=lengths.__getitem__):
            places = list(group)
            for start in range(0, len(places), _BATCH):
                some = places[start : start + _BATCH]
                batch = {
                    key: self._torch.tensor([values[n] for n in some], device=self._model.device)
                    for key, values in encoded.items()
                }
                with self._torch.inference_mode():
                    rows = self._rows(self._model(**batch)).cpu().numpy()
                self._known.update(zip((inputs[n] for n in some), rows, strict=True))

    def _rows(self, output: Any) -> Any:
        raise NotImplementedError


class Encoder(_Model[str]):
    """Texts to vectors of length 1."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "AutoModel")

    def _rows(self, output: Any) -> Any:
        return self._torch.nn.functional.normalize(output.last_hidden_state.mean(1), dim=1)


class Entailer(_Model[tuple[str, str]]):
    """A premise and a hypothesis to the log-probabilities of entailment and contradiction."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "AutoModelForSequenceClassification")
        columns = {name.lower(): n for n, name in self._model.config.id2label.items()}
        self._columns = [columns["entailment"], columns["contradiction"]]
        self._drop_far_positions()

    def _drop_far_positions(self) -> None:
        """DeBERTa scores each token against 512 distances, which is a third of its time here.

        Only those that can occur are kept, so the results are the same.
        """
        encoder: Any = getattr(self._model.base_model, "encoder", None)
        if getattr(encoder, "position_buckets", 0) >= 2 * _MOST_TOKENS:
            table, middle = encoder.rel_embeddings.weight, encoder.position_buckets
            table.data = table.data[middle - _MOST_TOKENS : middle + _MOST_TOKENS]
            for layer in encoder.layer:
                layer.attention.self.pos_ebd_size = _MOST_TOKENS

    def _rows(self, output: Any) -> Any:
        return output.logits.log_softmax(1)[:, self._columns]


M = TypeVar("M", Encoder, Entailer)


def load(kind: Callable[[Path], M], name: str, offline: bool, notify: Callable[[str], None]) -> M:
    for library in ("torch", "transformers"):  # say so before fetching what could not be run
        require(library, "neural")
    return _loaded(kind, hub.folder_of(name, "--extractor-model", "neural", offline, notify))


@cache
def _loaded(kind: Callable[[Path], Any], folder: Path) -> Any:
    return kind(folder)
