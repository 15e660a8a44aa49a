"""The reader's network in PyTorch. `host/reading/convert.py` builds the same for ONNX Runtime."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional as F

from pyramid_host.reading.convert import HEADS, LAYERS, POSITIONS, SEGMENTS, WIDTH, WORDS, WRITER_WIDTH
from pyramid_host.reading.prompt import Mark
from pyramid_host.reading.tokens import trail
from training.device import DEVICE, PRODUCTS

from .batches import Batch

RANK = 48
DROPOUT = 0.05
_WRITER = {"keys": WIDTH, "values": WIDTH, "gist": WIDTH, "look": 3 * WRITER_WIDTH, "point": WRITER_WIDTH}
_WRITER |= dict.fromkeys(("new", "gate"), 4 * WRITER_WIDTH)
_BY_WORD = ("writer.word.weight", "writer.word.bias", "writer.meanings")


class Model:
    def __init__(self, folder: Path, vocabulary: list[str]) -> None:
        self.vocabulary = vocabulary
        self.training = True
        self._published = load_file(folder / "model.safetensors", DEVICE.type)
        self.learnt = {"marks": torch.zeros(len(Mark), WIDTH)}
        sizes = {name: (WRITER_WIDTH, size) for name, size in _WRITER.items()}
        for name, (rows, columns) in (sizes | {"word": (len(self.vocabulary), WRITER_WIDTH)}).items():
            self.learnt[f"writer.{name}.weight"] = torch.randn(rows, columns) / columns**0.5
            self.learnt[f"writer.{name}.bias"] = torch.zeros(rows)
        self.learnt["writer.meanings"] = torch.randn(len(self.vocabulary), WRITER_WIDTH) * 0.5
        self.learnt |= {
            f"writer.{name}.trail": torch.randn(3, WRITER_WIDTH) * 0.5 for name in ("keys", "values")
        }
        for name, weight in self._published.items():
            if name.startswith("encoder") and weight.ndim == 1:
                self.learnt[name] = weight.clone()
            elif name.startswith("encoder"):
                self._published[name] = weight.to(PRODUCTS)
                self.learnt[f"{name}.up"] = torch.zeros(len(weight), RANK)
                self.learnt[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5
        self.learnt |= {f"encoder.layer.{at}.apart": torch.full((HEADS, 1, 1), -3.0) for at in range(LAYERS)}
        self.learnt = {name: weight.to(DEVICE).requires_grad_() for name, weight in self.learnt.items()}

    def surprises(self, batch: Batch) -> torch.Tensor:
        """For each line, the negative log of the chance of its meaning."""
        x, ids, share, mentions = self._encoded(batch), batch.ids, batch.share, batch.mentions
        absent = (ids == 0) * -1e9
        bias = batch.bias + absent
        keys, values = self._linear("writer.keys", x), self._linear("writer.values", x)
        gist = self._linear("writer.gist", self._dropped((share[..., None] * x).sum(1)))
        memory = chosen = torch.zeros_like(gist)
        last = pointed = torch.zeros_like(share)
        surprises = []
        for step in batch.right.unbind(1):
            marks = torch.stack(trail(pointed, last, mentions), dim=2)
            memory, scores = self._step(memory, (chosen, gist), keys, values, marks, absent, bias)
            of_right = scores.log_softmax(1).masked_fill(~step, -1e9)
            surprises.append(-of_right.logsumexp(1) * step.any(1))
            words, last = of_right.softmax(1).detach().split([len(self.vocabulary), ids.shape[1]], dim=1)
            chosen = words @ self.learnt["writer.meanings"] + (last[..., None] * values).sum(1)
            pointed = pointed + last
        return torch.stack(surprises).sum(0)

    def save(self, path: Path, known: Collection[int]) -> None:
        halves = {name: weight.detach().half().cpu().numpy() for name, weight in self.learnt.items()}
        lines = np.array(sorted(known), np.uint32)
        np.savez_compressed(path, vocabulary=self.vocabulary, known=lines, **halves)

    @torch.no_grad()
    def start_from(self, path: Path) -> set[int]:
        """Takes an earlier adapter, which may lack words, marks and rank. Returns the lines that it knows."""
        with np.load(path) as stored:
            earlier = stored["vocabulary"].tolist()
            shared = [word for word in self.vocabulary if word in earlier]
            for name, weight in self.learnt.items():
                values = torch.from_numpy(stored[name]).to(weight)
                if name in _BY_WORD:
                    weight[[*map(self.vocabulary.index, shared)]] = values[[*map(earlier.index, shared)]]
                else:
                    weight[tuple(map(slice, values.shape))] = values
            return set(stored["known"].tolist())

    def _step(self, memory, given, keys, values, marks, absent, bias) -> tuple[torch.Tensor, torch.Tensor]:
        def scores(name: str, x: torch.Tensor) -> torch.Tensor:
            query = self._linear(name, x)[..., None] * WRITER_WIDTH**-0.5
            return (keys @ query + marks @ (self.learnt["writer.keys.trail"] @ query))[..., 0]

        both = torch.cat([memory, *given], dim=1)
        attention = (scores("writer.look", both) + absent).softmax(1)[:, None]
        glimpse = attention @ values + attention @ marks @ self.learnt["writer.values.trail"]
        seen = torch.cat([both, glimpse[:, 0]], dim=1)
        memory = memory.lerp(
            self._linear("writer.new", seen).tanh(), self._linear("writer.gate", seen).sigmoid()
        )
        return memory, torch.cat(
            [self._linear("writer.word", memory), scores("writer.point", memory) + bias], dim=1
        )

    def _encoded(self, batch: Batch) -> torch.Tensor:
        ids, marks, own, positions = batch.ids, batch.marks.float(), batch.own, batch.positions
        x = self._published[WORDS][ids] + marks @ self.learnt["marks"]
        x = self._dropped(
            self._norm("embeddings", x + self._published[POSITIONS][positions] + self._published[SEGMENTS][0])
        )
        apart, absent = (own[:, :, None] - own[:, None]).abs()[:, None], ((ids == 0) * -1e9)[:, None, None]
        for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
            x = self._layer(layer, x, absent + apart * self.learnt[f"{layer}.apart"])
        return x

    def _layer(self, name: str, x: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        queries, keys, values = (
            self._adapted(f"{name}.attention.self.{part}", x)
            .float()
            .unflatten(2, (HEADS, -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = F.scaled_dot_product_attention(queries, keys, values, bias).transpose(1, 2).flatten(2)
        attended = self._adapted(f"{name}.attention.output.dense", mixed)
        x = self._norm(f"{name}.attention.output", x + self._dropped(attended))
        wide = F.gelu(self._adapted(f"{name}.intermediate.dense", x))
        return self._norm(f"{name}.output", x + self._dropped(self._adapted(f"{name}.output.dense", wide)))

    def _linear(self, name: str, x: torch.Tensor) -> torch.Tensor:
        return F.linear(x, self.learnt[f"{name}.weight"], self.learnt[f"{name}.bias"])

    def _adapted(self, name: str, x: torch.Tensor) -> torch.Tensor:
        rows = x.flatten(0, 1).to(PRODUCTS)
        bias, down, up = (
            self.learnt[f"{name}.{part}"].to(PRODUCTS) for part in ("bias", "weight.down", "weight.up")
        )
        published = F.linear(rows, self._published[f"{name}.weight"], bias)
        return published.addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return F.layer_norm(x, (WIDTH,), scale, shift, 1e-12)

    def _weight(self, name: str) -> torch.Tensor:
        return self.learnt[name] if name in self.learnt else self._published[name]

    def _dropped(self, x: torch.Tensor) -> torch.Tensor:
        # One mask for all the words of a line is far cheaper to draw.
        return x * F.dropout(x.new_ones(len(x), *[1] * (x.ndim - 2), WIDTH), DROPOUT, self.training)
