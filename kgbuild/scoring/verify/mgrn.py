"""The Multi-Granularity Reasoning Network: token-by-token products at every layer, to a DenseNet.

Grids are (batch, premise token, hypothesis token, channel). Nothing here mixes the pairs of a
batch or reads a padded cell, so padding cannot change a score.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint
from transformers import AutoConfig, AutoModel

CONFIG_FILE = "mgrn.json"
WEIGHTS_FILE = "model.safetensors"
PREMISE, HYPOTHESIS = 1, 2  # in `sides`; special tokens and padding are 0
MAX_PRODUCTS = 1 << 22  # numbers in the slice of the stacked tensor that exists at one time
LINK_GAIN = 20.0  # shortfalls are small, and would else be outweighed for hundreds of steps


@dataclass(frozen=True, slots=True, kw_only=True)
class MgrnConfig:
    """The classes, the three parts that an ablation removes, and the DenseNet's sizes.

    `weakest_link` is not in the paper: see `_weakest_link`.
    """

    labels: tuple[str, ...]
    multi_layer: bool = True
    interaction: bool = True
    densenet: bool = True
    weakest_link: bool = False
    channels: int = 32
    growth: int = 16
    blocks: int = 2
    block_layers: int = 3
    dropout: float = 0.1


class Products(nn.Module):
    """A 1 x 1 convolution of the stacked products, which never holds the stack.

    The convolution is linear, so it is the sum of each layer's, and takes a few rows at a time.
    """

    def __init__(self, layers: int, width: int, channels: int) -> None:
        super().__init__()
        # The part shared along the width starts each channel as a mix of the layers' dot
        # products, so matching words stand out before any training.
        shared = 0.05 * torch.randn(layers, channels, 1)
        self.weight = nn.Parameter(shared + 0.1 * torch.randn(layers, channels, width))
        # Each cell is normalised next. With no bias, that would erase how well its words match.
        self.bias = nn.Parameter(0.3 * torch.randn(channels))
        self.scale = 1 / math.sqrt(layers * width)

    def forward(self, premise: Sequence[Tensor], hypothesis: Sequence[Tensor]) -> Tensor:
        layers = zip(premise, hypothesis, self.weight, strict=True)
        return sum(self._layer(*layer) for layer in layers) * self.scale + self.bias

    def _layer(self, premise: Tensor, hypothesis: Tensor, weight: Tensor) -> Tensor:
        rows = premise.split(max(1, MAX_PRODUCTS // hypothesis.numel()), dim=1)
        if len(rows) > 1 and torch.is_grad_enabled():
            # Autograd would keep every slice for the backward pass: recompute them instead.
            parts = [
                checkpoint(_convolve, r, hypothesis, weight, use_reentrant=False) for r in rows
            ]
        else:
            parts = [_convolve(r, hypothesis, weight) for r in rows]
        return torch.cat(parts, dim=1)


def _convolve(premise: Tensor, hypothesis: Tensor, weight: Tensor) -> Tensor:
    return functional.linear(premise[:, :, None] * hypothesis[:, None], weight)


class Concatenations(nn.Module):
    """The ablation of `Products`: a cell sees its two tokens' states side by side."""

    def __init__(self, layers: int, width: int, channels: int) -> None:
        super().__init__()
        self.premise = nn.Linear(layers * width, channels)
        self.hypothesis = nn.Linear(layers * width, channels, bias=False)

    def forward(self, premise: Sequence[Tensor], hypothesis: Sequence[Tensor]) -> Tensor:
        rows = self.premise(torch.cat(premise, dim=-1))
        columns = self.hypothesis(torch.cat(hypothesis, dim=-1))
        return rows[:, :, None] + columns[:, None]


class Convolution(nn.Module):
    """Normalise, rectify, convolve. Batch normalisation would let one pair affect another."""

    def __init__(self, inputs: int, outputs: int, size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(inputs)
        self.convolution = nn.Conv2d(inputs, outputs, size, padding=size // 2)

    def forward(self, grid: Tensor, mask: Tensor) -> Tensor:
        grid = self.norm(grid).relu() * mask
        return self.convolution(grid.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)


class DenseNet(nn.Module):
    """Dense blocks with transitions between them, pooled to `width` numbers a pair."""

    def __init__(self, config: MgrnConfig) -> None:
        super().__init__()
        self.blocks, self.transitions = nn.ModuleList(), nn.ModuleList()
        channels = config.channels
        for index in range(config.blocks):
            if index:
                self.transitions.append(Convolution(channels, channels // 2, 1))
                channels //= 2
            inputs = [channels + k * config.growth for k in range(config.block_layers)]
            self.blocks.append(nn.ModuleList(Convolution(n, config.growth, 3) for n in inputs))
            channels += config.block_layers * config.growth
        self.norm = nn.LayerNorm(channels)
        self.width = 2 * channels

    def forward(self, grid: Tensor, mask: Tensor) -> Tensor:
        for index, block in enumerate(self.blocks):
            if index:
                grid = self.transitions[index - 1](grid, mask)
                grid, mask = _halve(grid.relu() * mask), _halve(mask)
            for layer in block:
                grid = torch.cat([grid, layer(grid, mask)], dim=-1)
        # Real cells are never negative and padded ones are zero, so no maximum is padding's.
        support = (self.norm(grid).relu() * mask).amax(dim=1)
        return torch.cat([support.amax(dim=1), _mean(support, mask[:, 0])], dim=-1)


def _halve(grid: Tensor) -> Tensor:
    return functional.max_pool2d(grid.permute(0, 3, 1, 2), 2, ceil_mode=True).permute(0, 2, 3, 1)


def _weakest_link(premise: Tensor, hypothesis: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """How far the worst matched hypothesis token falls below the average one, by cosine.

    A false triple is often a true one with one word changed. Pooling blurs that word, and the
    DenseNet is slow to learn to look for it.
    """
    premise, hypothesis = (functional.normalize(side, dim=-1) for side in (premise, hypothesis))
    support = (hypothesis @ (premise * rows).mT).relu().amax(dim=-1, keepdim=True)
    return LINK_GAIN * ((_mean(support, columns)[:, None] - support) * columns).amax(dim=1)


def _mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask).sum(dim=1) / mask.sum(dim=1).clamp(min=1)


def _side(layers: Sequence[Tensor], chosen: Tensor) -> tuple[list[Tensor], Tensor]:
    """One sentence's states at each layer, moved to the left, and their mask."""
    length = max(1, int(chosen.sum(dim=1).max()))
    order = (~chosen).argsort(dim=1, stable=True)[:, :length]
    rows = torch.arange(len(order), device=order.device)[:, None]
    mask = chosen[rows, order][..., None].to(layers[0].dtype)
    return [states[rows, order] for states in layers], mask


class Mgrn(nn.Module):
    def __init__(self, encoder: Any, config: MgrnConfig) -> None:
        super().__init__()
        self.encoder, self.config = encoder, config
        layers = encoder.config.num_hidden_layers if config.multi_layer else 1
        width = encoder.config.hidden_size
        if config.densenet:
            stem = Products if config.interaction else Concatenations
            self.stem = stem(layers, width, config.channels)
            self.densenet = DenseNet(config)
            features = self.densenet.width
        else:
            features = layers * width * (1 if config.interaction else 2)
        features += layers if config.weakest_link else 0
        self.dropout = nn.Dropout(config.dropout)
        self.classifier = nn.Linear(features, len(config.labels))

    def forward(self, sides: Tensor, **inputs: Tensor) -> Tensor:
        """The logits. `sides` says which sentence each token belongs to."""
        layers = self.encoder(**inputs, output_hidden_states=True).hidden_states[1:]
        if not self.config.multi_layer:
            layers = layers[-1:]
        premise, rows = _side(layers, sides == PREMISE)
        hypothesis, columns = _side(layers, sides == HYPOTHESIS)
        if self.config.densenet:
            mask = rows[:, :, None] * columns[:, None]
            features = self.densenet(self.stem(premise, hypothesis), mask)
        else:
            # The mean of all the products is the product of the two means.
            first = _mean(torch.cat(premise, dim=-1), rows)
            second = _mean(torch.cat(hypothesis, dim=-1), columns)
            features = first * second if self.config.interaction else torch.cat([first, second], -1)
        features = self.dropout(features)
        if self.config.weakest_link:
            both = zip(premise, hypothesis, strict=True)
            links = [_weakest_link(*states, rows, columns) for states in both]
            features = torch.cat([features, *links], dim=-1)
        return self.classifier(features)

    def save_pretrained(self, folder: Path) -> None:
        self.encoder.config.save_pretrained(folder)
        save_model(self, str(folder / WEIGHTS_FILE))
        text = json.dumps(asdict(self.config), indent=2)
        (folder / CONFIG_FILE).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def from_pretrained(cls, folder: Path) -> "Mgrn":
        fields = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8"))
        config = MgrnConfig(**{**fields, "labels": tuple(fields["labels"])})
        encoder = AutoModel.from_config(AutoConfig.from_pretrained(folder), dtype=torch.float32)
        model = cls(encoder, config)
        load_model(model, folder / WEIGHTS_FILE)
        return model
