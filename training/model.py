"""Whisper in PyTorch, as host/hearing/whisper/convert.py builds it, with a low-rank change to each matrix."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from pyramid_host.hearing.whisper.graph import HEAD_SIZE

RANK = 8
Adapter = dict[str, Tensor]


def frozen_weights(folder: Path) -> dict[str, Tensor]:
    from safetensors.torch import load_file

    return {
        name.removeprefix("model."): w.float() for name, w in load_file(folder / "model.safetensors").items()
    }


def new_adapter(weights: dict[str, Tensor]) -> Adapter:
    """It changes nothing yet."""
    adapter = {}
    for name, weight in weights.items():
        if ".layers." in name and weight.ndim == 2:
            adapter[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5
            adapter[f"{name}.up"] = torch.zeros(len(weight), RANK)
    return adapter


class Model:
    def __init__(self, folder: Path, adapter: Adapter, products: torch.dtype = torch.float32) -> None:
        """`products` is the precision of the matrix products, which are nearly all of the work."""
        self._config = json.loads((folder / "config.json").read_text("utf-8"))
        self._adapter, self._products = adapter, products
        self._weights = {
            name: weight if "norm" in name or "positions" in name else weight.to(products)
            for name, weight in frozen_weights(folder).items()
        }

    def surprises(
        self, sounds: Sequence[dict[str, Any]], prompts: list[list[int]], texts: list[list[int]]
    ) -> Tensor:
        """The surprise at each text. `sounds` come from `encoder_input`."""
        audio, bias = self._encode(sounds)
        tokens = pad_sequence([torch.tensor(p + t[:-1]) for p, t in zip(prompts, texts, strict=True)], True)
        embeddings = self._weights["decoder.embed_tokens.weight"]
        x = embeddings[tokens] + self._weights["decoder.embed_positions.weight"][: tokens.shape[1]]
        for index in range(self._config["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            x = self._attend(f"{layer}.self_attn", x, None, None)
            x = self._feed_forward(layer, self._attend(f"{layer}.encoder_attn", x, audio, bias))
        answers = [row[len(p) - 1 :][: len(t)] for row, p, t in zip(x, prompts, texts, strict=True)]
        logits = functional.linear(self._norm("decoder.layer_norm", torch.cat(answers)), embeddings).float()
        each = functional.cross_entropy(logits, torch.tensor(np.concatenate(texts)), reduction="none")
        return torch.stack([text.sum() for text in each.split(list(map(len, texts)))])

    def _encode(self, sounds: Sequence[dict[str, Any]]) -> tuple[Tensor, Tensor]:
        x = pad_sequence([self._rows(sound) for sound in sounds], True)
        bias = pad_sequence([torch.from_numpy(sound["bias"]) for sound in sounds], True, -1e9)[:, None, None]
        bias = bias.to(self._products)
        for index in range(self._config["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            x = self._feed_forward(layer, self._attend(f"{layer}.self_attn", x, None, bias))
        return self._norm("encoder.layer_norm", x), bias

    def _rows(self, sound: dict[str, Any]) -> Tensor:
        x, w = torch.from_numpy(sound["mel"]).to(self._products), self._weights
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = functional.gelu(functional.conv1d(x, w[f"{name}.weight"], w[f"{name}.bias"], stride, 1))
        return x[0].T[sound["frames"]] + w["encoder.embed_positions.weight"][sound["positions"]]

    def _attend(self, name: str, x: Tensor, source: Tensor | None, bias: Tensor | None) -> Tensor:
        """To `x` itself if there is no source, and to earlier tokens only if there is no bias."""
        normed = self._norm(f"{name}_layer_norm", x)
        source = normed if source is None else source
        queries, keys, values = (
            self._linear(f"{name}.{kind}_proj", rows).unflatten(-1, (-1, HEAD_SIZE)).transpose(1, 2)
            for kind, rows in (("q", normed), ("k", source), ("v", source))
        )
        if bias is None:
            bias = torch.full((x.shape[1],) * 2, -1e9, dtype=self._products).triu(1)
        # PyTorch's own attention is several times slower on a processor, at these lengths.
        mixed = (queries * HEAD_SIZE**-0.5 @ keys.mT + bias).softmax(-1) @ values
        return x + self._linear(f"{name}.out_proj", mixed.transpose(1, 2).flatten(2))

    def _feed_forward(self, layer: str, x: Tensor) -> Tensor:
        hidden = functional.gelu(self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x)))
        return x + self._linear(f"{layer}.fc2", hidden)

    def _linear(self, name: str, x: Tensor) -> Tensor:
        down, up = (self._adapter[f"{name}.weight.{half}"].to(self._products) for half in ("down", "up"))
        rows = x.flatten(0, 1)
        y = functional.linear(rows, self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias"))
        return y.addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(
            x, x.shape[-1:], *(self._weights[f"{name}.{p}"] for p in ("weight", "bias"))
        ).to(self._products)
