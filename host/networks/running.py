"""Converts a model on first use, and opens its graphs."""

import os
import zlib
from collections.abc import Callable
from pathlib import Path

import onnxruntime

from ..downloads.converted import copy_of

_BUILDERS = [Path(__file__).with_name(name) for name in ("graph.py", "weights.py")]


def converted(source: Path, cache: Path, inputs: list[Path], convert: Callable[[Path], None]) -> Path:
    """`inputs` are the files that decide the result, besides the published weights in `source`."""
    with (source / "model.safetensors").open("rb") as weights:
        weights.seek(max(weights.seek(0, os.SEEK_END) - 2**20, 0))
        key = zlib.crc32(weights.read())  # training changes every layer, so the last ones tell
    for path in (*inputs, *_BUILDERS):
        key = zlib.crc32(path.read_bytes(), key)
    return copy_of(source, cache, f"{key:08x}", convert)


def session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
