"""The training loop: batches by length, a learning rate that warms up and decays, checkpoints."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

from kgbuild.extractors.standard import stored
from kgbuild.extractors.standard.stored import Trained
from kgbuild.models.encoder import Checkpoint
from kgbuild.training.relations.examples import Example
from kgbuild.training.relations.network import Network
from kgbuild.training.relations.variation import Variation

_BATCH_CHARACTERS = 2_800
_LONGEST_GRADIENT = 160.0
# The heads start at random, so they learn this many times as fast as the encoder.
_HEADS_PACE = 4


def fit(
    start: Trained,
    checkpoint: Checkpoint,
    sets: Sequence[tuple[Sequence[Example], float]],
    path: Path,
    *,
    epochs: int,
    rate: float,
    seed: int,
    notify: Callable[[str], None],
) -> None:
    """Each epoch sees the stated share of each set, and then replaces the model at `path`."""
    rng = random.Random(seed)
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    half = device == "cpu" and torch.cpu._is_avx512_bf16_supported()
    network = Network(start, checkpoint, device)
    vary = Variation([example for examples, _ in sets for example in examples], rng)
    groups = _groups(network, start)
    weights = [weight for group in groups for weight in group["params"]]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    for epoch in range(epochs):
        began, total = time.monotonic(), 0.0
        drawn = [
            vary(example) for examples, share in sets for example in _draw(examples, share, rng)
        ]
        batches = _batches(drawn, rng)
        for number, batch in enumerate(batches):
            done = (epoch + (number + 0.5) / len(batches)) / epochs
            for group in optimizer.param_groups:
                group["lr"] = rate * group["pace"] * min(done / 0.04, 1, (1 - done) / 0.9)
            loss = network.loss(batch, half)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, _LONGEST_GRADIENT, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            total += loss.item()
        stored.save(network.trained(), path)
        notify(
            f"Epoch {epoch + 1} of {epochs}: {len(drawn):,} sentences, "
            f"loss {total / len(drawn):.2f}, {time.monotonic() - began:.0f} s"
        )


def _groups(network: Network, start: Trained) -> list[dict[str, Any]]:
    """The weights, by how fast they learn."""
    encoder, heads = list(network.encoder.values()), dict(network.heads)
    known = len(start.heads.get("relations.bias", start.relations))
    if known == len(start.relations):
        return [{"params": encoder, "pace": 1}, {"params": [*heads.values()], "pace": _HEADS_PACE}]
    # New relations have few examples, and so few steps: their outputs learn fast, the rest slowly.
    outputs = [heads.pop("relations"), heads.pop("relations.bias")]
    is_new = torch.arange(len(start.relations), device=outputs[0].device) >= known
    for weight in outputs:
        weight.register_hook(lambda gradient: gradient * is_new)
    return [
        {"params": encoder, "pace": 0.25},
        {"params": [*heads.values()], "pace": 1},
        {"params": outputs, "pace": 100},
    ]


def _draw(examples: Sequence[Example], share: float, rng: random.Random) -> list[Example]:
    whole, part = divmod(round(share * len(examples)), max(1, len(examples)))
    return [*list(examples) * whole, *rng.sample(examples, part)]


def _batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    batches: list[list[Example]] = [[]]
    most = 32 if len(examples) > 1_000 else 8
    for example in sorted(examples, key=lambda e: len(e.text) * rng.uniform(0.95, 1.05)):
        size = len(batches[-1])
        if size >= most or (size and (size + 1) * len(example.text) > _BATCH_CHARACTERS):
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches
