"""Faster forward passes for the layers in which a spaCy pipeline spends its time.

NumPy's BLAS is three times as fast as the BLIS that Thinc brings, but the order in which it sums
a word's products depends on the matrices' shape and on the word's place in them. A near tie could
then fall either way, by what else was in the batch. So every product here is made on a tile of
one shape, and words are put only in those places of it that are summed alike.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

TILE = 256


def tune(nlp: Any) -> None:
    """Change a pipeline in place. It can no longer be trained or saved."""
    ops = _TiledOps()
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        if not isinstance(model, Model) or not isinstance(model.ops, NumpyOps):
            continue
        for node in list(model.walk()):
            node.ops = ops
            if [layer.name for layer in node.layers] == ["maxout", "layernorm"]:
                model.replace_node(node, _normed_maxout(*node.layers))


@cache
def _even_places(outputs: int, inputs: int) -> Any:
    """The most places in a tile that give one vector the very same product."""
    random = np.random.default_rng(0)
    weights = random.standard_normal((outputs, inputs), np.float32)
    places: dict[bytes, list[int]] = {}
    probes = random.standard_normal((3, inputs), np.float32)
    products = np.concatenate([weights @ np.tile(probe, (TILE, 1)).T for probe in probes])
    for place, column in enumerate(products.T):
        places.setdefault(column.tobytes(), []).append(place)
    return np.array(max(places.values(), key=len))


def _products(weights: Any, rows: Any) -> Iterator[tuple[slice, Any, Any]]:
    """For each stretch of `rows`: `weights @ tile.T`, and the columns of it that hold them."""
    even = _even_places(*weights.shape)
    tile = np.zeros((TILE, rows.shape[1]), np.float32)
    for start in range(0, len(rows), len(even)):
        stretch = slice(start, start + len(even))
        places = even[: len(rows) - start]
        tile[places] = rows[stretch]
        yield stretch, weights @ tile.T, places


class _TiledOps(NumpyOps):
    def gemm(
        self, x: Any, y: Any, *, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        rows, weights = x.T if trans1 else x, np.ascontiguousarray(y if trans2 else y.T)
        if out is None:
            out = np.empty((len(rows), len(weights)), np.float32)
        for stretch, product, places in _products(weights, rows):
            out[stretch] = product.T[places]
        return out


def _normed_maxout(maxout: Any, norm: Any) -> Any:
    """Maxout and layer normalisation in one pass over each tile, keeping nothing for training."""
    width, pieces, inputs = maxout.get_param("W").shape
    weights = maxout.get_param("W").transpose(1, 0, 2).reshape(pieces * width, inputs)
    bias, gain, shift = (
        np.repeat(vector.reshape(-1, 1), TILE, axis=1)
        for vector in (maxout.get_param("b").T, norm.get_param("G"), norm.get_param("b"))
    )

    def forward(model: Any, rows: Any, is_train: bool) -> tuple[Any, None]:
        out = np.empty((len(rows), width), np.float32)
        for stretch, scores, places in _products(weights, rows):
            scores += bias
            best = scores.reshape(pieces, width, TILE).max(axis=0)
            best -= best.sum(axis=0) / width
            best *= 1 / np.sqrt((best * best).sum(axis=0) / width + 1e-8)
            best *= gain
            best += shift
            out[stretch] = best.T[places]
        return out, None

    return Model("normed_maxout", forward, dims={"nO": width, "nI": inputs})
