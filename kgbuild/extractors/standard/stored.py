"""A trained relation model's file: its heads, and how training changed the encoder's weights."""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from kgbuild.core.errors import EngineError
from kgbuild.core.files import atomic

SHIPPED = Path(__file__).with_name("weights")
FORMAT = 1
# Changes to a matrix are stored in steps of this size, which is below the encoder's 8-bit rounding.
_STEP = 0.002


@dataclass(slots=True)
class Trained:
    """`base` names the encoder, of which the first `layers` are used."""

    base: str
    layers: int
    relations: list[str]
    heads: dict[str, np.ndarray] = field(default_factory=dict)
    changes: dict[str, np.ndarray] = field(default_factory=dict)


def file_name(lang: str) -> str:
    return "english.npz" if lang == "en" else "multilingual.npz"


def path_for(lang: str, folder: str | None = None) -> Path:
    """A user's own model for the language if `folder` has one, else the shipped model."""
    own = Path(folder, file_name(lang)) if folder else None
    return own if own and own.is_file() else SHIPPED / file_name(lang)


def save(model: Trained, path: Path) -> None:
    card = {"v": FORMAT, "base": model.base, "layers": model.layers, "relations": model.relations}
    arrays = {f"heads/{name}": value.astype(np.float16) for name, value in model.heads.items()}
    for name, change in model.changes.items():
        steps = np.rint(change / _STEP).clip(-127, 127).astype(np.int8)
        arrays[f"changes/{name}"] = steps if change.ndim == 2 else change.astype(np.float16)
    with atomic(path) as file:
        np.savez_compressed(file, card=np.array(json.dumps(card)), **arrays)  # type: ignore[arg-type]


def load(path: Path, *, weights: bool = True) -> Trained:
    try:
        with np.load(path) as arrays:
            card = json.loads(str(arrays["card"]))
            if card["v"] > FORMAT:
                raise EngineError(f"{path} was made by a later kgbuild; upgrade kgbuild")
            model = Trained(card["base"], card["layers"], card["relations"])
            for key in arrays if weights else ():
                group, _, name = key.partition("/")
                if name:
                    value = arrays[key]
                    scale = np.float32(_STEP if value.dtype == np.int8 else 1)
                    getattr(model, group)[name] = value.astype(np.float32) * scale
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise EngineError(
            f"{path} is not a model made by 'kgbuild train relations' ({error})"
        ) from error
    return model
