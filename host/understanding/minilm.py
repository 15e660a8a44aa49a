"""MiniLM with this project's adapter. It is small enough for plain numpy."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from .tokens import Tokens

Array = NDArray[np.float32]
LAYERS, HEADS = 6, 12
WORDS = "embeddings.word_embeddings.weight"


class MiniLM:
    def __init__(self, folder: Path, adapter: Path) -> None:
        published: Any = safe_open(folder / "model.safetensors", "numpy")
        self._words = published.get_slice(WORDS)  # half of the model, and a line needs a dozen rows of it
        with np.load(adapter) as stored:
            self.patterns: list[str] = stored["patterns"].tolist()
            ours = {
                name: stored[name].astype(np.float32) for name in stored if stored[name].dtype == np.float16
            }
        self._weights: dict[str, Array] = {
            name: value for name, value in ours.items() if not name.endswith((".up", ".down"))
        }
        for name in set(published.keys()) - {WORDS, *ours}:
            self._weights[name] = published.get_tensor(name)
            if f"{name}.up" in ours:
                self._weights[name] += ours[f"{name}.up"] @ ours[f"{name}.down"]

    def __call__(self, lines: Sequence[Tokens]) -> list[tuple[Array, Array]]:
        """For each line, the probability of each pattern, and of each piece's role in it."""
        lengths = [len(line.ids) for line in lines]
        line_of = np.repeat(np.arange(len(lines)), lengths)
        apart = np.where(line_of[:, None] == line_of, 0, -1e9).astype(np.float32)
        x = np.concatenate([self._words[token : token + 1] for line in lines for token in line.ids])
        x += self._weights["kinds"][np.concatenate([line.kinds for line in lines])]
        x += self._weights["embeddings.position_embeddings.weight"][
            np.concatenate([range(n) for n in lengths])
        ]
        x = self._norm("embeddings", x + self._weights["embeddings.token_type_embeddings.weight"][0])
        for index in range(LAYERS):
            x = self._layer(f"encoder.layer.{index}", x, apart)
        return [
            (
                _softmax(self._linear("pattern", rows.mean(axis=0))),
                _softmax(self._linear("part", rows[line.starts])),
            )
            for line, rows in zip(lines, np.split(x, np.cumsum(lengths)[:-1]), strict=True)
        ]

    def _layer(self, name: str, x: Array, apart: Array) -> Array:
        queries, keys, values = (
            self._linear(f"{name}.attention.self.{part}", x).reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        weights = _softmax(queries @ keys.swapaxes(1, 2) / keys.shape[2] ** 0.5 + apart)
        mixed = (weights @ values).swapaxes(0, 1).reshape(x.shape)
        x = self._norm(f"{name}.attention.output", x + self._linear(f"{name}.attention.output.dense", mixed))
        wide = self._linear(f"{name}.intermediate.dense", x)
        wide *= 0.5 + 0.5 * np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide))  # GELU
        return self._norm(f"{name}.output", x + self._linear(f"{name}.output.dense", wide))

    def _linear(self, name: str, x: Array) -> Array:
        return (self._weights[f"{name}.weight"] @ x.T).T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, x: Array) -> Array:
        standard: Array = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
