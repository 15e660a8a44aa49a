"""Real people from the benchmark's tuning half, so that the adapter does not learn synthetic voices only."""

import pickle
import re
from collections.abc import Iterator

import numpy as np

from benchmarks.hearing.material import CACHE, Material, trimmed
from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples

_ALIGNER = "facebook/wav2vec2-base-960h"
_ALIGNER_HOP = 320

Passage = tuple[Samples, list[tuple[str, int, int]]]  # each word, with its first and last sample


def lone_words(material: Material) -> list[tuple[Samples, str]]:
    """Without the names, which stay unknown, and the digits that are licensed share-alike."""
    return [
        (trimmed(read_recording(recording.path)), recording.text)
        for recording in material.recordings("word") + material.recordings("other-word")
        if recording.source == "speech-commands" and recording.text not in ("marvin", "sheila")
    ]


def passages(material: Material) -> list[Passage]:
    """The read passages come without a transcript, so these are model-labelled."""
    cached = CACHE / "passages.pickle"
    if not cached.exists():
        readings = [r.path for r in material.recordings("chatter") if r.path.name.startswith("reading")]
        CACHE.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(pickle.dumps(list(_aligned(map(read_recording, readings)))))
    return pickle.loads(cached.read_bytes())


def _aligned(readings: Iterator[Samples]) -> Iterator[Passage]:
    import torch
    from transformers import AutoModelForCTC, AutoTokenizer

    model, tokenizer = AutoModelForCTC.from_pretrained(_ALIGNER), AutoTokenizer.from_pretrained(_ALIGNER)
    for samples in readings:
        with torch.no_grad():
            logits = model(torch.from_numpy((samples - samples.mean()) / samples.std())[None]).logits[0]
        found = tokenizer.decode(logits.argmax(-1), output_word_offsets=True).word_offsets
        words = [re.sub(r"^i\b", "I", word["word"].lower()) for word in found]
        starts, ends = (
            np.array([w[key] for w in found]) * _ALIGNER_HOP for key in ("start_offset", "end_offset")
        )
        # The aligner marks letters late and short, so a word reaches into the gaps beside it.
        borders = [0, *(ends[:-1] + starts[1:]) // 2, len(samples)]
        firsts, lasts = (
            np.maximum(borders[:-1], starts - RATE // 8),
            np.minimum(borders[1:], ends + RATE // 6),
        )
        yield samples, list(zip(words, firsts.tolist(), lasts.tolist(), strict=True))
