"""The small BERT encoders that the core install runs, in ONNX Runtime."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from kgbuild.core.errors import EngineError
from kgbuild.models import catalog, hub

ENGLISH = catalog.ENGLISH_ENCODER
MULTILINGUAL = catalog.MULTILINGUAL_ENCODER
_WORDS = "embeddings.word_embeddings.weight"


def fetch(name: str, offline: bool, notify: Callable[[str], None]) -> Path:
    """The folder of an encoder, downloaded on first use. Raises `EngineError` if it cannot be."""
    return hub.folder_of(name, "", "neural", offline, notify)


class Checkpoint:
    """An encoder's files: its tokenizer, its embeddings and its layers' weights."""

    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        try:
            self.config = json.loads((folder / "config.json").read_bytes())
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._file: Any = safe_open(folder / "model.safetensors", "numpy")
            self._words = self._file.get_slice(_WORDS)
        except Exception as error:  # both libraries raise a bare Exception
            raise EngineError(
                f"cannot load the encoder in {folder}: {hub.first_line(error)}"
            ) from error
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(self.config["max_position_embeddings"])
        self._seen: dict[int, np.ndarray] = {}

    def weights(self, layers: int) -> dict[str, np.ndarray]:
        """The first `layers` layers, with the norm of the embeddings."""
        starts = ("embeddings.LayerNorm.", *(f"encoder.layer.{n}." for n in range(layers)))
        names = [name for name in self._file.keys() if name.startswith(starts)]  # noqa: SIM118
        return {name: self._file.get_tensor(name).astype(np.float32) for name in names}

    def embedded(self, ids: Sequence[int]) -> np.ndarray:
        """Rows are read as they are met: the multilingual table alone would take 380 MB."""
        for token in ids:
            if token not in self._seen:
                self._seen[token] = self._words[token : token + 1][0].astype(np.float32)
        return np.array([self._seen[token] for token in ids]) + self._positions[: len(ids)]

    @cached_property
    def _positions(self) -> np.ndarray:
        segment = self._file.get_tensor("embeddings.token_type_embeddings.weight")[0]
        return self._file.get_tensor("embeddings.position_embeddings.weight") + segment


class Encoder:
    """Runs one text at a time: in a batch, the 8-bit scales would depend on the other texts.

    `changes` are added to the checkpoint's weights, and `layers` keeps only the first ones.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        changes: Mapping[str, np.ndarray] | None = None,
        layers: int | None = None,
    ) -> None:
        import onnxruntime

        from kgbuild.models.encoder_graph import build

        self.checkpoint = checkpoint
        config = checkpoint.config
        layers = layers or config["num_hidden_layers"]
        weights = checkpoint.weights(layers)
        for name, change in (changes or {}).items():
            weights[name] += change
        graph = build(weights, layers, config["num_attention_heads"], config["layer_norm_eps"])
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1  # workers are the unit of parallelism
        settings.enable_mem_pattern = False  # it would keep a plan for each length
        settings.log_severity_level = 3
        # The optimiser would put in SkipLayerNormalization, which is four times as slow.
        settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph, settings, ["CPUExecutionProvider"])

    def states(self, embedded: np.ndarray) -> np.ndarray:
        """The last layer's vector for each token."""
        return self._session.run(None, {"embedded": embedded[None]})[0][0]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A sentence embedding of length 1 for each text."""
        vectors = np.zeros((len(texts), self.checkpoint.config["hidden_size"]), np.float32)
        for row, text in enumerate(texts):
            ids = self.checkpoint.tokenizer.encode(text).ids
            vectors[row] = self.states(self.checkpoint.embedded(ids)).mean(axis=0)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
