"""The relation model in torch, and its loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.extractors.standard import heads, tokens
from kgbuild.extractors.standard.heads import MARKS, ROLES, Heads
from kgbuild.extractors.standard.stored import Trained
from kgbuild.extractors.standard.tokens import Pieces
from kgbuild.models.encoder import Checkpoint
from kgbuild.training.relations.examples import Example
from kgbuild.training.relations.targets import Targets, tags_of, targets_of

_DROPOUT = 0.1
# A wrong piece of a name costs this much of a wrong relation.
_TAG_WEIGHT = 0.35


class Network:
    """Starts from `start`; heads and relations that it lacks are drawn at random."""

    def __init__(self, start: Trained, checkpoint: Checkpoint, device: str) -> None:
        self._start, self._checkpoint, self._device = start, checkpoint, device
        self._relations = {name: column for column, name in enumerate(start.relations)}
        self._base = checkpoint.weights(start.layers)
        self.encoder = {
            name: self._trainable(weight + start.changes.get(name, 0))
            for name, weight in self._base.items()
        }
        shapes = heads.shapes(checkpoint.config["hidden_size"], len(start.relations))
        self.heads = {
            name: self._trainable(_drawn(name, shape, start.heads.get(name)))
            for name, shape in shapes.items()
        }

    def trained(self) -> Trained:
        start = self._start
        return Trained(
            start.base,
            start.layers,
            start.relations,
            {name: weight.detach().cpu().numpy() for name, weight in self.heads.items()},
            {n: w.detach().cpu().numpy() - self._base[n] for n, w in self.encoder.items()},
        )

    def loss(self, examples: Sequence[Example], half: bool) -> Tensor:
        """The batch's summed loss. With `half`, the encoder multiplies in bfloat16."""
        cut = [tokens.cut(self._checkpoint.tokenizer, example.text) for example in examples]
        with torch.autocast(self._device, torch.bfloat16, enabled=half):
            states = _drop(self._encode(cut)).float()
        tags = heads.tag_scores(self.heads, states)
        losses = []
        for example, pieces, its_states, its_tags in zip(examples, cut, states, tags, strict=True):
            its_states, its_tags = its_states[: len(pieces.ids)], its_tags[: len(pieces.ids)]
            guessed = []
            if example.read_for is None:
                wanted = self._tensor(tags_of(example, pieces))
                losses.append(
                    _TAG_WEIGHT * functional.cross_entropy(its_tags, wanted, reduction="sum")
                )
            else:
                guessed = tokens.decode(its_tags.detach().cpu().numpy(), pieces)
            targets = targets_of(example, pieces, guessed, self._relations)
            if targets.facts or targets.absent.any():
                losses += self._relation_losses(its_states, targets, example.read_for is None)
        return sum(losses, 0 * tags.sum())

    def _relation_losses(self, states: Tensor, targets: Targets, complete: bool) -> list[Tensor]:
        stated = [row for row, _ in targets.facts]
        used = np.union1d(np.flatnonzero(targets.absent.any(axis=1)), stated).astype(np.int64)
        scorer = Heads(torch, self.heads, states, targets.spans)
        vectors = scorer.pairs(*targets.pairs[used].T)
        scores = scorer.relations(vectors)
        losses = [(functional.softplus(scores) * self._tensor(targets.absent[used])).sum()]
        if not stated:
            return losses
        rows = np.searchsorted(used, stated)
        facts = [fact for _, fact in targets.facts]
        allowed = np.array([[name in f.relations for name in self._relations] for f in facts])
        best = scores[rows].masked_fill(~self._tensor(allowed), -1e4).logsumexp(1)
        losses.append(functional.softplus(-best).sum())
        if not complete:
            return losses
        vectors = scorer.facts(vectors[rows], allowed.argmax(axis=1))
        marks = np.array([[mark in f.marks for mark in MARKS] for f in facts], np.float32)
        roles = np.zeros((len(facts), len(targets.spans)), np.int64)
        for number, fact in enumerate(facts):
            for role, mention in fact.particulars:
                if (place := targets.places[mention]) is not None:
                    roles[number, place] = ROLES.index(role)
        numbers, others = np.indices(roles.shape).reshape(2, -1)
        role_scores = scorer.roles(vectors[numbers], targets.pairs[stated][numbers], others)
        return [
            *losses,
            functional.binary_cross_entropy_with_logits(
                scorer.marks(vectors), self._tensor(marks), reduction="sum"
            ),
            0.5
            * functional.cross_entropy(role_scores, self._tensor(roles.ravel()), reduction="sum"),
        ]

    def _encode(self, cut: Sequence[Pieces]) -> Tensor:
        config = self._checkpoint.config
        # Lengths are rounded up, since the CPU's kernels are compiled anew for each shape.
        length = -(-max(len(pieces.ids) for pieces in cut) // 4) * 4
        embedded = np.zeros((len(cut), length, config["hidden_size"]), np.float32)
        shapes = np.full((len(cut), length), -1)
        for row, pieces in enumerate(cut):
            embedded[row, : len(pieces.ids)] = self._checkpoint.embedded(pieces.ids)
            shapes[row, : len(pieces.ids)] = pieces.shapes
        visible = self._tensor(shapes >= 0)[:, None, None]
        x = self._tensor(embedded) + functional.embedding(
            self._tensor(shapes.clip(0)), self.heads["shape.table"]
        )
        x = _drop(self._norm(x, "embeddings"))
        for layer in range(self._start.layers):
            at = f"encoder.layer.{layer}."
            query, key, value = (
                self._linear(x, f"{at}attention.self.{part}")
                .unflatten(2, (config["num_attention_heads"], -1))
                .transpose(1, 2)
                .float()
                for part in ("query", "key", "value")
            )
            with torch.autocast(self._device, enabled=False):
                seen = functional.scaled_dot_product_attention(query, key, value, visible)
            x = self._output(seen.transpose(1, 2).flatten(2), x, f"{at}attention.output")
            inner = functional.gelu(self._linear(x, f"{at}intermediate.dense"))
            x = self._output(inner, x, f"{at}output")
        return x

    def _output(self, x: Tensor, residual: Tensor, name: str) -> Tensor:
        return self._norm(self._linear(x, f"{name}.dense") + residual, name)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, self.encoder[f"{name}.weight"], self.encoder[f"{name}.bias"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = (self.encoder[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self._checkpoint.config["layer_norm_eps"]
        return functional.layer_norm(x, weight.shape, weight, bias, epsilon)

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.as_tensor(values, device=self._device)

    def _trainable(self, values: np.ndarray) -> Tensor:
        return self._tensor(values.astype(np.float32)).requires_grad_()


def _drop(x: Tensor) -> Tensor:
    """Dropout with one mask for the whole batch: on a CPU, drawing a full one is slow."""
    return x * functional.dropout(torch.ones_like(x[:1]), _DROPOUT)


def _drawn(name: str, shape: tuple[int, ...], known: np.ndarray | None) -> np.ndarray:
    if name.endswith(".bias"):
        values = np.full(shape, -7.0 if name == "relations.bias" else 0.0)
    else:
        spread = {"shape.table": 0.002, "relations": 0.01}.get(name)
        spread = spread or (0.1 if name.endswith(".table") else shape[0] ** -0.5)
        values = torch.randn(shape).numpy() * spread
    if known is not None:
        values[tuple(map(slice, known.shape))] = known
    return values
