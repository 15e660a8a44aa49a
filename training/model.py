"""Whisper in PyTorch, as host/hearing/whisper/convert.py builds it, with a low-rank change to each matrix."""

import json
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from pyramid_host.hearing.whisper.convert import HEAD_SIZE

from .batches import Batch
from .device import DEVICE, PRODUCTS

RANK = 32
_ROWS = 64  # the last product's rows come in multiples of this, which a GPU needs to be quick


class Model:
    def __init__(self, folder: Path, start: Path | None) -> None:
        """With no adapter to start from, it is Whisper as published."""
        self._config = json.loads((folder / "config.json").read_text("utf-8"))
        self._weights = {
            name.removeprefix("model."): weight.to(DEVICE, PRODUCTS)
            for name, weight in load_file(folder / "model.safetensors").items()
        }
        embeddings = self._weights["decoder.embed_tokens.weight"]
        self._outputs = functional.pad(embeddings, (0, 0, 0, -len(embeddings) % _ROWS))
        self.adapter: dict[str, Tensor] = {}
        for name, weight in self._weights.items():
            if ".layers." in name and weight.ndim == 2:
                rows, columns = weight.shape
                self.adapter[f"{name}.down"] = torch.randn(RANK, columns, device=DEVICE) / columns**0.5
                self.adapter[f"{name}.up"] = torch.zeros(rows, RANK, device=DEVICE)
        for name, half in (np.load(start) if start else {}).items():
            self.adapter[name][tuple(map(slice, half.shape))] = torch.from_numpy(half).to(DEVICE)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, **{name: half.detach().half().cpu().numpy() for name, half in self.adapter.items()}
        )

    def logits(self, batch: Batch, hidden: float = 0) -> Tensor:
        """A row for each token that is wanted. A share of the words before it can be `hidden`."""
        bias = batch.bias[:, None, None].to(PRODUCTS)
        audio, embeddings = self._encoded(batch, bias), self._weights["decoder.embed_tokens.weight"]
        is_hidden = batch.is_word & (torch.rand(batch.tokens.shape, device=DEVICE) < hidden)
        x = embeddings[batch.tokens] * ~is_hidden[..., None]
        x = x + self._weights["decoder.embed_positions.weight"][: x.shape[1]]
        for index in range(self._config["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            x = self._attend(f"{layer}.self_attn", x, None, None)
            x = self._feed_forward(layer, self._attend(f"{layer}.encoder_attn", x, audio, bias))
        answers = self._norm("decoder.layer_norm", x[batch.examples, batch.places])
        rows = functional.pad(answers, (0, 0, 0, -len(answers) % _ROWS))
        return (rows @ self._outputs.T)[: len(answers), : len(embeddings)].float()

    def _encoded(self, batch: Batch, bias: Tensor) -> Tensor:
        w, x = self._weights, batch.mel.to(PRODUCTS)
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = functional.gelu(functional.conv1d(x, w[f"{name}.weight"], w[f"{name}.bias"], stride, 1))
        x = x.mT.take_along_dim(batch.frames[..., None], 1)
        x = x + w["encoder.embed_positions.weight"][batch.positions]
        for index in range(self._config["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            x = self._feed_forward(layer, self._attend(f"{layer}.self_attn", x, None, bias))
        return self._norm("encoder.layer_norm", x)

    def _attend(self, name: str, x: Tensor, source: Tensor | None, bias: Tensor | None) -> Tensor:
        """To `x` itself if there is no source, and to earlier tokens only if there is no bias."""
        normed = self._norm(f"{name}_layer_norm", x)
        source = normed if source is None else source
        queries, keys, values = (
            self._linear(f"{name}.{kind}_proj", rows).unflatten(-1, (-1, HEAD_SIZE)).transpose(1, 2)
            for kind, rows in (("q", normed), ("k", source), ("v", source))
        )
        if bias is None:
            bias = x.new_full((x.shape[1],) * 2, -1e9).triu(1)
        # PyTorch's own attention is several times slower on a processor, at these lengths.
        mixed = (queries * HEAD_SIZE**-0.5 @ keys.mT + bias).softmax(-1) @ values
        return x + self._linear(f"{name}.out_proj", mixed.transpose(1, 2).flatten(2))

    def _feed_forward(self, layer: str, x: Tensor) -> Tensor:
        hidden = functional.gelu(self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x)))
        return x + self._linear(f"{layer}.fc2", hidden)

    def _linear(self, name: str, x: Tensor) -> Tensor:
        rows = x.flatten(0, 1)
        down, up = (self.adapter[f"{name}.weight.{half}"].to(PRODUCTS) for half in ("down", "up"))
        published = functional.linear(
            rows, self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias")
        )
        return published.addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(
            x, x.shape[-1:], *(self._weights[f"{name}.{p}"] for p in ("weight", "bias"))
        )
