"""Runs Whisper on ONNX Runtime, for utterances of a few seconds."""

import shutil
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from ...audio.samples import Samples
from .features import encoder_input

_LAYOUT = 3  # of the converted graphs; a new number makes every user convert again


class Network:
    def __init__(self, source: Path, adapter: Path, cache: Path, threads: int) -> None:
        converted = cache / f"onnx-{_LAYOUT}-{zlib.crc32(adapter.read_bytes()):08x}"
        if not converted.is_dir():
            _convert(source, adapter, converted)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # it would keep a plan for every length of utterance
        options.enable_cpu_mem_arena = False  # it would keep the memory of the longest utterance
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._encoder, self.decoder = (
            onnxruntime.InferenceSession(converted / name, options, providers=["CPUExecutionProvider"])
            for name in ("encoder.onnx", "decoder.onnx")
        )
        self.embeddings = np.load(converted / "embeddings.npy", mmap_mode="r")

    def encode(self, samples: Samples) -> dict[str, Samples]:
        inputs = encoder_input(samples)
        names = [output.name for output in self._encoder.get_outputs()]
        return {**dict(zip(names, self._encoder.run(names, inputs), strict=True)), "bias": inputs["bias"]}


class TokenTree:
    """Every hypothesis about one utterance. They share their beginnings, and grow together in one pass."""

    def __init__(self, network: Network, audio: dict[str, Samples], prompt: Sequence[int]) -> None:
        self._network = network
        self._inputs = dict(audio)
        self._cached = [name.removeprefix("audio_") for name in audio if name != "bias"]
        for name in self._cached:
            heads = len(audio[f"audio_{name}"])
            self._inputs[name] = np.zeros(
                (heads, 64, 0) if name.startswith("keys") else (heads, 0, 64), np.float32
            )
        self._paths = [list(range(node + 1)) for node in range(len(prompt))]
        self.root = len(prompt) - 1
        self.first: Samples = self._run(prompt, wanted=[self.root])[0]

    def grow(self, branches: Sequence[tuple[int, int]]) -> tuple[range, Samples]:
        """Adds (parent, token) pairs. Returns the new nodes, and each one's log-probabilities of the next."""
        nodes = range(len(self._paths), len(self._paths) + len(branches))
        self._paths += [
            [*self._paths[parent], node] for node, (parent, _) in zip(nodes, branches, strict=True)
        ]
        return nodes, self._run([token for _, token in branches], wanted=range(len(branches)))

    def _run(self, tokens: Sequence[int], wanted: Sequence[int]) -> Samples:
        paths = self._paths[-len(tokens) :]
        mask = np.full((len(paths), len(self._paths)), -1e9, np.float32)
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


def _convert(source: Path, adapter: Path, converted: Path) -> None:
    from .convert import convert  # slow to import, and needed once

    converted.parent.mkdir(parents=True, exist_ok=True)
    for outdated in set(converted.parent.glob("onnx-*")) - {converted}:
        shutil.rmtree(outdated, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(dir=converted.parent, prefix="converting-"))
    try:
        convert(source, adapter, draft)
        draft.rename(converted)
    except OSError:
        if not converted.is_dir():  # otherwise another host got there first
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
