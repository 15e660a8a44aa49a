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

from pyramid_host.hearing.whisper.convert import HEAD_SIZE

RANK = 16
_LENGTHS = 4  # rows come in multiples of this, because bfloat16 products are compiled anew for each length
Adapter = dict[str, Tensor]
Sounds = Sequence[dict[str, Any]]  # each from `encoder_input`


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
        self._weights = {name: weight.to(products) for name, weight in frozen_weights(folder).items()}

    def encode(self, sounds: Sounds) -> tuple[Tensor, Tensor]:
        """The rows of each sound, and what attention adds for each row."""
        w = self._weights
        x = _padded([sound["mel"][0].T for sound in sounds]).mT.to(self._products)
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = functional.gelu(functional.conv1d(x, w[f"{name}.weight"], w[f"{name}.bias"], stride, 1))
        frames, positions = (_padded([sound[name] for sound in sounds]) for name in ("frames", "positions"))
        x = x.mT[torch.arange(len(x))[:, None], frames] + w["encoder.embed_positions.weight"][positions]
        bias = _padded([sound["bias"] for sound in sounds], -1e9)[:, None, None].to(self._products)
        for index in range(self._config["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            x = self._feed_forward(layer, self._attend(f"{layer}.self_attn", x, None, bias))
        return self._norm("encoder.layer_norm", x), bias

    def logits(
        self, audio: Tensor, bias: Tensor, prompts: list[list[int]], texts: list[list[int]], hidden: float = 0
    ) -> Tensor:
        """A row for each token of the texts. A share of the words before it can be `hidden`."""
        tokens = _padded([np.array(p + t[:-1]) for p, t in zip(prompts, texts, strict=True)])
        is_text = torch.arange(tokens.shape[1]) >= torch.tensor(list(map(len, prompts)))[:, None]
        is_word = is_text & (tokens < self._config["eos_token_id"])
        embeddings = self._weights["decoder.embed_tokens.weight"]
        x = embeddings[tokens] * ~(is_word & (torch.rand(tokens.shape) < hidden))[..., None]
        x = x + self._weights["decoder.embed_positions.weight"][: tokens.shape[1]]
        for index in range(self._config["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            x = self._attend(f"{layer}.self_attn", x, None, None)
            x = self._feed_forward(layer, self._attend(f"{layer}.encoder_attn", x, audio, bias))
        answers = torch.cat(
            [row[len(p) - 1 :][: len(t)] for row, p, t in zip(x, prompts, texts, strict=True)]
        )
        rows = functional.pad(self._norm("decoder.layer_norm", answers), (0, 0, 0, -len(answers) % _LENGTHS))
        return _FrozenProduct.apply(rows, embeddings)[: len(answers)].float()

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
        rows = x.flatten(0, 1)
        y = _FrozenProduct.apply(rows, self._weights[f"{name}.weight"])
        if f"{name}.bias" in self._weights:
            y += self._weights[f"{name}.bias"]
        if f"{name}.weight.up" in self._adapter:
            down, up = (self._adapter[f"{name}.weight.{half}"].to(self._products) for half in ("down", "up"))
            y = y.addmm_(rows @ down.T, up.T)
        return y.unflatten(0, x.shape[:2])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(
            x, x.shape[-1:], *(self._weights[f"{name}.{p}"] for p in ("weight", "bias"))
        )


class _FrozenProduct(torch.autograd.Function):
    """Rows times a matrix that is not learnt."""

    @staticmethod
    def forward(context: Any, rows: Tensor, weight: Tensor) -> Tensor:
        context.weight = weight
        return _product(rows, weight.T)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _product(gradient, context.weight), None


def _product(left: Tensor, right: Tensor) -> Tensor:
    """NumPy's is half as fast again as PyTorch's on AMD's processors, but has no bfloat16."""
    if left.dtype == torch.bfloat16:
        return left @ right
    result = left.new_empty(len(left), right.shape[1])
    np.matmul(left.detach().numpy(), right.numpy(), out=result.numpy())
    return result


def _padded(rows: Sequence[Any], value: float = 0) -> Tensor:
    spare = torch.from_numpy(
        np.zeros((-(-max(map(len, rows)) // _LENGTHS) * _LENGTHS, *rows[0].shape[1:]), rows[0].dtype)
    )
    return pad_sequence([*map(torch.from_numpy, rows), spare], True, value)[:-1]
