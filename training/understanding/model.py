"""MiniLM with a low-rank adapter, in PyTorch. `host/understanding/minilm.py` computes the same."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional as F

from pyramid_host.understanding.minilm import HEADS, LAYERS, WORDS
from pyramid_host.understanding.patterns import Role
from pyramid_host.understanding.tokens import KINDS, Tokens

RANK = 24
WIDTH = 384
FAST = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


class Model:
    def __init__(self, folder: Path, patterns: Sequence[str]) -> None:
        self.patterns = list(patterns)
        self.training = True
        self._published = load_file(folder / "model.safetensors")
        self.learnt = {"kinds": torch.zeros(KINDS, WIDTH)}
        for head, size in (("pattern", len(patterns)), ("part", len(Role))):
            self.learnt |= {
                f"{head}.weight": torch.randn(size, WIDTH) * 0.02,
                f"{head}.bias": torch.zeros(size),
            }
        for name, weight in self._published.items():
            if name.startswith("encoder") and weight.ndim == 1:
                self.learnt[name] = weight.clone()
            elif name.startswith("encoder"):
                self._published[name] = weight.to(FAST)
                self.learnt[f"{name}.up"] = torch.zeros(len(weight), RANK)
                self.learnt[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5
        for weight in self.learnt.values():
            weight.requires_grad_()

    def __call__(self, lines: Sequence[Tokens]) -> tuple[torch.Tensor, torch.Tensor]:
        """The scores of each line's patterns, and of the roles of all their pieces in one list."""
        pooled, pieces = self._encoded(lines)
        return self._linear("pattern", self._dropped(pooled)), self._linear("part", pieces)

    @torch.no_grad()
    def start_from_meanings(self, samples: Mapping[str, Sequence[Tokens]]) -> None:
        """Points each pattern at where MiniLM already puts its lines. A random start would undo that."""
        centres = torch.stack([self._encoded(samples[pattern])[0].mean(0) for pattern in self.patterns])
        middle = centres.mean(0)
        weight = F.normalize(centres - middle) * 1.5
        self.learnt["pattern.weight"].copy_(weight)
        self.learnt["pattern.bias"].copy_(-(weight * (centres + middle) / 2).sum(1))

    def _encoded(self, lines: Sequence[Tokens]) -> tuple[torch.Tensor, torch.Tensor]:
        ids, kinds = (
            torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
            for rows in ([line.ids for line in lines], [line.kinds for line in lines])
        )
        real = ids > 0
        x = self._published[WORDS][ids] + self.learnt["kinds"][kinds]
        x = x + self._published["embeddings.position_embeddings.weight"][: ids.shape[1]]
        x = self._norm("embeddings", x + self._published["embeddings.token_type_embeddings.weight"][0])
        x = self._dropped(x)
        for index in range(LAYERS):
            x = self._layer(f"encoder.layer.{index}", x, real[:, None, None])
        pooled = (x * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        pieces = torch.cat([rows[line.starts] for rows, line in zip(x, lines, strict=True)])
        return pooled, pieces

    def save(self, path: Path, known: Sequence[int]) -> None:
        halves = {name: weight.detach().numpy().astype(np.float16) for name, weight in self.learnt.items()}
        np.savez_compressed(
            path, patterns=np.array(self.patterns), known=np.array(sorted(set(known)), np.uint32), **halves
        )

    @torch.no_grad()
    def start_from(self, path: Path) -> set[int]:
        """Takes an earlier adapter, which may lack some patterns. Returns the lines that it knows."""
        with np.load(path) as stored:
            earlier = stored["patterns"].tolist()
            shared = [pattern for pattern in self.patterns if pattern in earlier]
            for name, weight in self.learnt.items():
                values = torch.from_numpy(stored[name]).float()
                if name.startswith("pattern."):
                    weight[[*map(self.patterns.index, shared)]] = values[[*map(earlier.index, shared)]]
                else:
                    weight.copy_(values)
            return set(stored["known"].tolist())

    def _layer(self, name: str, x: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        queries, keys, values = (
            self._linear(f"{name}.attention.self.{part}", x).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        scores = (queries @ keys.transpose(2, 3) / keys.shape[3] ** 0.5).masked_fill(~real, -1e9)
        mixed = (scores.softmax(3) @ values).transpose(1, 2).flatten(2)
        attended = self._linear(f"{name}.attention.output.dense", mixed)
        x = self._norm(f"{name}.attention.output", x + self._dropped(attended))
        wide = F.gelu(self._linear(f"{name}.intermediate.dense", x))
        return self._norm(f"{name}.output", x + self._dropped(self._linear(f"{name}.output.dense", wide)))

    def _linear(self, name: str, x: torch.Tensor) -> torch.Tensor:
        weight, bias = self._weight(f"{name}.weight"), self.learnt[f"{name}.bias"]
        if f"{name}.weight.up" not in self.learnt:
            return F.linear(x, weight, bias)
        x, bias, down, up = (
            value.to(FAST)
            for value in (x, bias, *(self.learnt[f"{name}.weight.{half}"] for half in ("down", "up")))
        )
        return (F.linear(x, weight, bias) + F.linear(F.linear(x, down), up)).float()

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return F.layer_norm(x, (WIDTH,), scale, shift, 1e-12)

    def _weight(self, name: str) -> torch.Tensor:
        return self.learnt[name] if name in self.learnt else self._published[name]

    def _dropped(self, x: torch.Tensor) -> torch.Tensor:
        # One mask for all the words of a line is far cheaper to draw.
        return x * F.dropout(torch.ones(len(x), *[1] * (x.ndim - 2), WIDTH), 0.08, self.training)
