"""A small builder for the ONNX graphs of a transformer, with 8-bit weights."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .weights import Weights

_BLOCK = 32  # numbers that share one scale, in a fine product
_ZERO = 128
_ROWS_AT_ONCE = 4096  # keeps the conversion's memory low


class Graph:
    """Tensors go to a file beside the graph, which ONNX Runtime maps instead of copying."""

    def __init__(self, weights: Weights, path: Path, *, fine: bool) -> None:
        """`fine` products take twice as long, and are needed where probabilities are worked out."""
        self.weights, self.fine = weights, fine
        self._path = path
        self._data = path.with_suffix(".weights")
        self._data.write_bytes(b"")
        self._nodes: list[Any] = []
        self._tensors: list[Any] = []
        self._inputs: list[Any] = []
        self._outputs: list[Any] = []

    def input(self, name: str, *shape: int | str, integer: bool = False) -> str:
        kind = TensorProto.INT64 if integer else TensorProto.FLOAT
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._tensors)}"
        if array.nbytes < 1024:
            self._tensors.append(numpy_helper.from_array(np.asarray(array), name))
            return name
        tensor = TensorProto(
            name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype)
        )
        tensor.data_location = TensorProto.EXTERNAL
        with self._data.open("ab") as file:
            file.write(bytes(-file.tell() % 65536))  # mapping needs aligned offsets
            for key, value in (
                ("location", self._data.name),
                ("offset", file.tell()),
                ("length", array.nbytes),
            ):
                tensor.external_data.add(key=key, value=str(value))
            array.tofile(file)
        self._tensors.append(tensor)
        return name

    def weight(self, name: str) -> str:
        return self.constant(np.array(self.weights[name], np.float32))

    def linear(self, name: str, x: str, scale: float = 1.0) -> str:
        product = self._product_by_blocks if self.fine else self._product_by_rows
        y = product(x, self.weights[f"{name}.weight"], np.float32(scale))
        if f"{name}.bias" not in self.weights:
            return y
        return self.op("Add", y, self.constant(np.array(self.weights[f"{name}.bias"], np.float32) * scale))

    def _product_by_rows(self, x: str, weight: NDArray[Any], scale: np.float32) -> str:
        """ONNX Runtime rounds all of `x` to one scale, so each row is first brought to the same peak."""
        packed, steps = _in_eight_bits(weight, weight.shape[1])
        peak = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        constants = packed[:, 0].T.copy(), steps[:, 0] * scale, np.full(len(weight), _ZERO, np.uint8)
        inputs = self.op("Div", x, peak), *map(self.constant, constants)
        return self.op("Mul", self.op("DynamicQuantizeMatMul", *inputs, domain="com.microsoft"), peak)

    def _product_by_blocks(self, x: str, weight: NDArray[Any], scale: np.float32) -> str:
        packed, steps = _in_eight_bits(weight, _BLOCK)
        return self.op(
            "MatMulNBits",
            *(x, self.constant(packed), self.constant(steps * scale)),
            domain="com.microsoft",
            **{"K": weight.shape[1], "N": len(weight), "bits": 8, "block_size": _BLOCK},
            accuracy_level=4,  # `x` is rounded to 8 bits too
        )

    def norm(self, name: str, x: str) -> str:
        return self.op("LayerNormalization", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(np.array(shape, np.int64)))

    def heads(self, name: str, x: str, size: int, *, keys: bool = False, scale: float = 1.0) -> str:
        """[rows, width] to [head, rows, size], or for keys to [head, size, rows]."""
        split = self.reshape(self.linear(name, x, scale), 0, -1, size)
        return self.op("Transpose", split, perm=[1, 2, 0] if keys else [1, 0, 2])

    def attention(self, queries: str, keys: str, values: str, bias: str) -> str:
        """Of all heads, side by side."""
        scores = self.op("MatMul", queries, keys)
        weights = self.op("Softmax", self.op("Add", scores, bias), axis=-1)
        return self.reshape(self.op("Transpose", self.op("MatMul", weights, values), perm=[1, 0, 2]), 0, -1)

    def save(self) -> None:
        graph = helper.make_graph(self._nodes, self._path.stem, self._inputs, self._outputs, self._tensors)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        self._path.write_bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
        )


def _in_eight_bits(weight: NDArray[Any], block: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """[row, block, number], and the size of a step in each block."""
    packed = np.empty((len(weight), weight.shape[1] // block, block), np.uint8)
    steps = np.empty(packed.shape[:2], np.float32)
    for row in range(0, len(weight), _ROWS_AT_ONCE):
        rows = slice(row, row + _ROWS_AT_ONCE)
        blocks = np.array(weight[rows], np.float32).reshape(-1, *packed.shape[1:])
        steps[rows] = np.abs(blocks).max(axis=2) / 127 + 1e-12
        packed[rows] = np.rint(blocks / steps[rows, :, None]) + _ZERO
    return packed, steps
