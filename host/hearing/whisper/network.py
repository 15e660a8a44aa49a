"""Runs Whisper on ONNX Runtime, for windows of a few seconds."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ...audio.samples import Samples
from ...networks.running import converted, session
from .features import encoder_input

Tokens = tuple[int, ...]


class Network:
    def __init__(self, source: Path, adapter: Path, cache: Path, threads: int) -> None:
        inputs = [source / "config.json", adapter, Path(__file__).with_name("convert.py")]
        folder = converted(source, cache, inputs, partial(_convert, source, adapter))
        self._encoder, self.decoder = (
            session(folder / f"{name}.onnx", threads) for name in ("encoder", "decoder")
        )
        self.embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")

    def encode(self, samples: Samples) -> dict[str, Samples]:
        inputs = encoder_input(samples)
        names = [output.name for output in self._encoder.get_outputs()]
        return {**dict(zip(names, self._encoder.run(names, inputs), strict=True)), "bias": inputs["bias"]}


class TokenTree:
    """Every hypothesis about one window. They share their beginnings, and grow together in one pass."""

    def __init__(
        self, network: Network, audio: dict[str, Samples], prompt: Sequence[int], draft: Tokens = ()
    ) -> None:
        """A path is the tokens that follow the prompt. The `draft` is a likely one, which costs no pass."""
        self._network = network
        self._inputs = {name: value for name, value in audio.items() if name != "early_layers"}
        self._cached = [name.removeprefix("audio_") for name in audio if name.startswith("audio_")]
        for name in self._cached:
            like = audio[f"audio_{name}"]
            self._inputs[name] = like[:, :, :0] if name.startswith("keys") else like[:, :0]
        tokens = [*prompt, *draft]
        self._ancestors = [list(range(node + 1)) for node in range(len(tokens))]
        self._nodes = {draft[:length]: len(prompt) - 1 + length for length in range(len(draft) + 1)}
        self._scores = dict(zip(self._nodes, self._run(tokens, list(self._nodes.values())), strict=True))

    def scores(self, path: Tokens) -> Samples:
        """The log-probabilities of the next token, which are kept."""
        self._scores[path] = row = self.after([path])[0]
        return row

    def after(self, paths: Sequence[Tokens]) -> list[Samples]:
        """The same for several paths, each at most one token longer than one that has been asked about."""
        new = [path for path in paths if path not in self._scores]
        for path in new:
            self._nodes[path] = len(self._ancestors)
            self._ancestors.append([*self._ancestors[self._nodes[path[:-1]]], len(self._ancestors)])
        rows = iter(self._run([path[-1] for path in new], range(len(new))) if new else ())
        return [self._scores[path] if path in self._scores else next(rows) for path in paths]

    def _run(self, tokens: Sequence[int], wanted: Sequence[int]) -> Samples:
        paths = self._ancestors[-len(tokens) :]
        mask = np.full((len(paths), len(self._ancestors)), -1e9, np.float32)
        for row, path in enumerate(paths):
            mask[row, path] = 0
        self._inputs |= {
            "embedded": self._network.embeddings[list(tokens)].astype(np.float32),
            "positions": np.array([len(path) - 1 for path in paths], np.int64),
            "mask": mask,
            "wanted": np.array(wanted, np.int64),
        }
        *cache, result = self._network.decoder.run(None, self._inputs)
        self._inputs.update(zip(self._cached, cache, strict=True))
        return np.asarray(result)


def _convert(source: Path, adapter: Path, target: Path) -> None:
    from .convert import convert  # slow to import, and needed once

    convert(source, adapter, target)
