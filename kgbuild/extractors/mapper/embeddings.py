"""The mapper's sentence embeddings, cached: most wordings come up many times."""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kgbuild.core.errors import EngineError, require
from kgbuild.models import hub
from kgbuild.models.encoder import Checkpoint, Encoder

_WORDS = "embeddings.word_embeddings.weight"
_MOST_CHARACTERS = 320
_MOST_REMEMBERED = 50_000

# Texts to vectors of length 1, a row each.
Embed = Callable[[Sequence[str]], np.ndarray]
_Vector = Callable[[str], np.ndarray]


class Embeddings(NamedTuple):
    """`static` averages the words' own vectors, which takes no pass through the encoder."""

    full: Embed
    static: Embed


def load(name: str, offline: bool, notify: Callable[[str], None]) -> Embeddings:
    return _loaded(hub.folder_of(name, "--extractor-model", "neural", offline, notify))


@cache
def _loaded(folder: Path) -> Embeddings:
    vectors = _with_onnx(folder) if _is_plain_bert(folder) else _with_torch(folder)
    return Embeddings(*map(_cached, vectors))


def _cached(vector: _Vector) -> Embed:
    @lru_cache(_MOST_REMEMBERED)
    def unit(text: str) -> np.ndarray:
        found = vector(text[:_MOST_CHARACTERS])
        return found / np.linalg.norm(found)

    return lambda texts: np.array([unit(text) for text in texts])


def _is_plain_bert(folder: Path) -> bool:
    """Whether the core install can run it."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        shape = config.get("architectures"), config.get("hidden_act")
    except (OSError, ValueError, AttributeError) as error:
        raise EngineError(f"cannot load {folder}: it has no readable config.json") from error
    files = (folder / name for name in ("model.safetensors", "tokenizer.json"))
    return shape == (["BertModel"], "gelu") and all(file.is_file() for file in files)


def _with_onnx(folder: Path) -> tuple[_Vector, _Vector]:
    from safetensors import safe_open

    checkpoint = Checkpoint(folder)
    encoder = Encoder(checkpoint)
    table = safe_open(folder / "model.safetensors", "numpy").get_slice(_WORDS)

    def static(text: str) -> np.ndarray:
        ids = _unwrapped(checkpoint.tokenizer.encode(text).ids)
        return np.array([table[n : n + 1][0] for n in ids], np.float32).mean(axis=0)

    return lambda text: encoder.embed([text])[0], static


def _with_torch(folder: Path) -> tuple[_Vector, _Vector]:
    """For a user's encoder of any other architecture, such as MPNet or XLM-R."""
    from kgbuild.models.llm.local import quieten

    torch, transformers = require("torch", "neural"), require("transformers", "neural")
    quieten()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32).eval()
    except Exception as error:  # a damaged file fails in whichever library reads it
        raise EngineError(f"cannot load {folder}: {hub.first_line(error)}") from error

    def full(text: str) -> np.ndarray:
        with torch.inference_mode():
            states = model(**tokenizer(text, truncation=True, return_tensors="pt"))[0][0]
        return states.mean(0).numpy()

    table = model.get_input_embeddings().weight.detach().numpy()
    return full, lambda text: table[_unwrapped(tokenizer(text)["input_ids"])].mean(0)


def _unwrapped(ids: list[int]) -> list[int]:
    """Without the special token at each end, unless those are all."""
    return ids[1:-1] or ids
