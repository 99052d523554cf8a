"""The optimisation: batches of like length, a linear schedule, early stopping, resumption."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from torch.nn import functional

from kgbuild.models.precision import mixed_precision
from kgbuild.scoring.verify.classifier import Classifier, Encoded
from kgbuild.scoring.verify.mgrn import HYPOTHESIS, PREMISE, Mgrn, Products
from kgbuild.scoring.verify.nli_pairs import Pair
from kgbuild.training.verifier_options import TrainingOptions
from kgbuild.training.verifier_state import STATE_FILE, Position, load_state, save_state

WARMUP = 0.1  # of the steps
POOL = 8  # batches sorted by length together: more pads less, but shuffles less
SAVE_SECONDS = 300
REPORT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Example:
    pair: Pair
    target: tuple[float, ...]  # a probability for each class


class Trainer:
    def __init__(
        self,
        student: Classifier,
        options: TrainingOptions,
        folder: Path,
        notify: Callable[[str], None],
    ) -> None:
        self.student, self.options, self.folder, self.notify = student, options, folder, notify
        self.optimiser = _optimiser(student.model, options)
        self.saved = self.reported = time.monotonic()

    def fit(self, train: Sequence[Example], dev: Sequence[Example]) -> Position:
        """Train, keeping the best epoch's model in the folder."""
        position = Position()
        if (self.folder / STATE_FILE).exists():
            position = load_state(self.folder, self.student.model, self.optimiser)
            self.notify(f"resuming at step {position.step}")
        inputs = [self._window(example.pair) for example in train]
        while not self._finished(position):
            self._epoch(inputs, train, position)
            self._validate(dev, position)
            if not self._finished(position):
                self._save(position)
        return position

    def _window(self, pair: Pair) -> Encoded:
        """Of a long premise, the window that shares most tokens with the hypothesis."""
        windows = self.student.windows(pair)
        if len(windows) == 1:
            return windows[0]
        return max(windows, key=_shared_tokens)

    def _finished(self, position: Position) -> bool:
        done = len(position.epochs)
        stalled = done > 0 and done - 1 - position.best >= self.options.patience
        return stalled or done >= self.options.epochs

    def _epoch(self, inputs: list[Encoded], train: Sequence[Example], position: Position) -> None:
        epoch = len(position.epochs)
        rng = random.Random(f"{self.options.seed}/{epoch}")
        batches = _batches([len(i["input_ids"]) for i in inputs], self.options.batch_size, rng)
        steps = len(batches) * self.options.epochs
        self.student.model.train()
        losses = []
        for batch in batches[position.step - epoch * len(batches) :]:
            self._prepare(position.step, steps)
            losses.append(self._step([inputs[i] for i in batch], [train[i].target for i in batch]))
            position.step += 1
            if time.monotonic() - self.reported > REPORT_SECONDS:
                loss = sum(losses) / len(losses)
                self.notify(f"epoch {epoch + 1}: step {position.step} of {steps}, loss {loss:.3f}")
                self.reported, losses = time.monotonic(), []
            if time.monotonic() - self.saved > SAVE_SECONDS:
                self._save(position)

    def _prepare(self, step: int, steps: int) -> None:
        # Dropout is seeded by the step, so a resumed run equals one that was never stopped.
        torch.manual_seed(random.Random(f"{self.options.seed}/step/{step}").getrandbits(63))
        warmup = math.ceil(WARMUP * steps)
        factor = min((step + 1) / warmup, (steps - step) / max(1, steps - warmup))
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * factor

    def _step(self, batch: list[Encoded], targets: list[tuple[float, ...]]) -> float:
        with mixed_precision(self.student.device):
            logits = self.student.logits(batch).float()
        loss = functional.cross_entropy(logits, torch.tensor(targets, device=logits.device))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.student.model.parameters(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return loss.item()

    def _validate(self, dev: Sequence[Example], position: Position) -> None:
        scores = self.student.probabilities([example.pair for example in dev])
        predicted = torch.tensor([list(score.values()) for score in scores])
        targets = torch.tensor([example.target for example in dev])
        accuracy = 100 * (predicted.argmax(1) == targets.argmax(1)).double().mean().item()
        loss = functional.cross_entropy(predicted.clamp(min=1e-9).log(), targets).item()
        position.epochs.append({"dev_accuracy": round(accuracy, 2), "dev_loss": round(loss, 4)})
        epoch = len(position.epochs)
        self.notify(f"epoch {epoch}: development accuracy {accuracy:.1f}%, loss {loss:.3f}")
        if position.best == epoch - 1:
            self._keep()

    def _keep(self) -> None:
        """Replace the folder's model file by file, so that an interruption leaves none cut."""
        with TemporaryDirectory(dir=self.folder, prefix=".") as name:
            self.student.model.save_pretrained(Path(name))
            self.student.tokenizer.save_pretrained(name)
            for path in Path(name).iterdir():
                path.replace(self.folder / path.name)

    def _save(self, position: Position) -> None:
        save_state(self.folder, self.student.model, self.optimiser, position)
        self.saved = time.monotonic()


def _shared_tokens(window: Encoded) -> int:
    tokens = list(zip(window["input_ids"], window["sides"], strict=True))
    first, second = ({token for token, side in tokens if side == n} for n in (PREMISE, HYPOTHESIS))
    return len(first & second)


def _optimiser(model: Any, options: TrainingOptions) -> Any:
    encoder = model.encoder if isinstance(model, Mgrn) else model.base_model
    # A small data set moves only its own words' vectors, and updating the table is slow.
    encoder.get_input_embeddings().requires_grad_(False)
    rates = dict.fromkeys(model.parameters(), options.head_learning_rate)
    rates |= dict.fromkeys(encoder.parameters(), options.learning_rate)
    if isinstance(stem := getattr(model, "stem", None), Products):
        # Its weights are scaled down in use, which would slow their learning by as much.
        rates[stem.weight] /= stem.scale
    groups = [
        {"params": [p for p in rates if p.requires_grad and rates[p] == rate], "peak": rate}
        for rate in dict.fromkeys(rates.values())
    ]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def _batches(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = []
    for start in range(0, len(order), POOL * size):
        pool = sorted(order[start : start + POOL * size], key=lengths.__getitem__)
        batches += [pool[i : i + size] for i in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches
