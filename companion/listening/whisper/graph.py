"""Builds an ONNX graph from Whisper's weights, a layer at a time."""

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

Weights = Mapping[str, NDArray[np.float32]]
_MICROSOFT = "com.microsoft"
_LARGEST_WEIGHT = 63  # seven bits, since with eight the products overflow on processors that have only AVX2


class Graph:
    """Each method adds nodes, and returns the name of what they make."""

    def __init__(self, weights: Weights, heads: int) -> None:
        self.weights, self._heads = weights, heads
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._names = map("n{}".format, itertools.count())

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self._nodes.append(onnx.helper.make_node(kind, names, [name := next(self._names)], **attributes))
        return name

    def linear(self, x: str, layer: str) -> str:
        """Quantised. Each row is scaled by itself first, since a few rows have huge values."""
        weight, bias = self.weights[f"{layer}.weight"].T, self.weights.get(f"{layer}.bias")
        scale = np.abs(weight).max(axis=0).clip(1e-9) / _LARGEST_WEIGHT
        size = self.op("Max", self.op("ReduceMax", self.op("Abs", x), [-1]), np.float32(1e-9))
        whole = np.round(weight / scale).astype(np.int8)
        y = self.op(
            "Mul", self.op("DynamicQuantizeMatMul", self.op("Div", x, size), whole, scale, domain=_MICROSOFT), size
        )
        return y if bias is None else self.op("Add", y, bias)

    def norm(self, x: str, layer: str) -> str:
        return self.op("LayerNormalization", x, self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"])

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain=_MICROSOFT)

    def keys_and_values(self, x: str, layer: str) -> tuple[str, str]:
        """The keys come transposed, ready to be multiplied."""
        return self._by_head(x, f"{layer}.k_proj", [1, 2, 0]), self._by_head(x, f"{layer}.v_proj", [1, 0, 2])

    def attend(self, x: str, layer: str, keys: str, values: str, mask: str | None = None) -> str:
        width = len(self.weights[f"{layer}.q_proj.bias"]) // self._heads
        queries = self.op("Mul", self._by_head(x, f"{layer}.q_proj", [1, 0, 2]), np.float32(width**-0.5))
        scores = self.op("MatMul", queries, keys)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, mask) if mask else scores), values)
        return self.linear(
            self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1]), f"{layer}.out_proj"
        )

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))

    def save(self, path: Path, inputs: Mapping[str, type], outputs: Sequence[str]) -> None:
        helper = onnx.helper

        def described(name: str, kind: type = np.float32) -> Any:
            return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)

        ends = [described(*named) for named in inputs.items()], [*map(described, outputs)]
        graph = helper.make_graph(self._nodes, path.stem, *ends, self._constants)
        sets = [helper.make_opsetid("", 18), helper.make_opsetid(_MICROSOFT, 1)]
        path.write_bytes(helper.make_model(graph, ir_version=9, opset_imports=sets).SerializeToString())

    def _by_head(self, x: str, layer: str, order: list[int]) -> str:
        return self.op("Transpose", self.op("Reshape", self.linear(x, layer), [0, self._heads, -1]), perm=order)

    def _constant(self, value: Any) -> str:
        array = np.array(value, np.int64) if isinstance(value, list) else np.asarray(value)
        self._constants.append(onnx.numpy_helper.from_array(array, name := next(self._names)))
        return name
