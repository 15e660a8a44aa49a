"""A model's published weights, with this project's adapter added in."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Weights:
    """Reads a safetensors file one tensor at a time."""

    def __init__(self, published: Path, adapter: Path, prefix: str = "") -> None:
        """`prefix` begins the published names, but not the adapter's."""
        self._path, self._prefix = published, prefix
        with published.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            self._index = json.loads(file.read(size))
        self._data_start = 8 + size
        with np.load(adapter) as halves:
            self._adapter: dict[str, NDArray[Any]] = {
                name: halves[name].astype(np.float32) for name in halves if halves[name].dtype.kind == "f"
            }

    def __contains__(self, name: str) -> bool:
        return name in self._adapter or self._prefix + name in self._index

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name in self._adapter:
            return self._adapter[name]
        entry = self._index[self._prefix + name]
        dtype = {"F32": np.float32, "F16": np.float16}[entry["dtype"]]
        offset = self._data_start + entry["data_offsets"][0]
        weight: NDArray[Any] = np.memmap(self._path, dtype, "r", offset, tuple(entry["shape"]))
        if f"{name}.up" in self._adapter:
            weight = weight + self._adapter[f"{name}.up"] @ self._adapter[f"{name}.down"]
        return weight
