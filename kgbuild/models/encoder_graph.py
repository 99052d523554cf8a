"""Builds a BERT encoder's layers as an ONNX graph with 8-bit weights, without torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

# ONNX Runtime's own fused operators.
_FUSED = "com.microsoft"


def build(weights: Mapping[str, np.ndarray], layers: int, heads: int, epsilon: float) -> bytes:
    """A graph from `embedded` (1, tokens, width), not yet normalised, to `states`."""
    graph = _Graph(weights, epsilon)
    x = graph.norm("embedded", "embeddings")
    for layer in range(layers):
        at = f"encoder.layer.{layer}."
        qkv = (graph.linear(x, f"{at}attention.self.{part}") for part in ("query", "key", "value"))
        x = graph.output(
            graph.add("MultiHeadAttention", *qkv, num_heads=heads), x, f"{at}attention.output"
        )
        inner = graph.add("Gelu", graph.linear(x, f"{at}intermediate.dense"))
        x = graph.output(inner, x, f"{at}output")
    graph.nodes[-1].output[0] = "states"
    shape: list[str | int] = [1, "tokens", len(weights["embeddings.LayerNorm.bias"])]
    given, made = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)]
        for name in ("embedded", "states")
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", given, made, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    return model.SerializeToString()


class _Graph:
    def __init__(self, weights: Mapping[str, np.ndarray], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: str, domain: str = _FUSED, **settings: Any) -> str:
        name = f"x{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **settings))
        return name

    def tensor(self, name: str, value: np.ndarray | None = None) -> str:
        value = self._weights[name] if value is None else value
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def linear(self, x: str, name: str) -> str:
        weight = self._weights[f"{name}.weight"]
        # Seven bits: with eight, products overflow on x86 processors that lack VNNI.
        step = np.maximum(np.abs(weight).max(axis=1), 1e-8) / 63
        rounded = np.rint(weight / step[:, None]).astype(np.int8).T
        return self.add(
            "DynamicQuantizeMatMul",
            x,
            self.tensor(f"{name}.weight", rounded),
            self.tensor(f"{name}.step", step),
            "",  # no zero point
            self.tensor(f"{name}.bias"),
        )

    def output(self, x: str, residual: str, name: str) -> str:
        return self.norm(
            self.add("Add", self.linear(x, f"{name}.dense"), residual, domain=""), name
        )

    def norm(self, x: str, name: str) -> str:
        weights = (self.tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.add("LayerNormalization", x, *weights, domain="", epsilon=self._epsilon)
