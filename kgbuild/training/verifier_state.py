"""Checkpoints for resuming a verifier's training: weights, optimiser state and position."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from kgbuild.core.errors import InputError

STATE_FILE = "resume.safetensors"


@dataclass(slots=True)
class Position:
    """The steps taken, and each finished epoch's scores."""

    step: int = 0
    epochs: list[dict[str, float]] = field(default_factory=list)

    @property
    def best(self) -> int:
        """The index of the best epoch. Accuracy on few pairs often ties, so loss decides then."""
        ranks = [(epoch["dev_accuracy"], -epoch["dev_loss"]) for epoch in self.epochs]
        return ranks.index(max(ranks))


def save_state(folder: Path, model: Any, optimiser: Any, position: Position) -> None:
    tensors = {f"weight/{name}": value.detach() for name, value in model.named_parameters()}
    for index, moments in optimiser.state_dict()["state"].items():
        tensors |= {f"moment/{index}/{name}": value for name, value in moments.items()}
    partial = folder / f".{STATE_FILE}.part"
    tensors = {name: value.contiguous() for name, value in tensors.items()}
    save_file(tensors, partial, metadata={"position": json.dumps(asdict(position))})
    partial.replace(folder / STATE_FILE)


def load_state(folder: Path, model: Any, optimiser: Any) -> Position:
    path = folder / STATE_FILE
    try:
        with safe_open(path, "pt") as file:
            position = Position(**json.loads(file.metadata()["position"]))
        tensors = load_file(path)
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: damaged ({error}); delete it to start again") from error
    for name, parameter in model.named_parameters():
        parameter.data.copy_(tensors.pop(f"weight/{name}"))
    moments: dict[int, dict[str, Any]] = {}
    for key, value in tensors.items():
        _, index, name = key.split("/")
        moments.setdefault(int(index), {})[name] = value
    optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
    return position
