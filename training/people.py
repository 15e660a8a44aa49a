"""Real people, so that the adapter does not learn synthetic voices only."""

import json
import re
import zlib
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples
from simulation import CACHE
from simulation.mixing import trimmed
from simulation.recordings import Recordings

CHECKING_READERS = 14  # kept back from training, to compare adapters on
_ALIGNER = "facebook/wav2vec2-base-960h"
_ALIGNER_HOP = 320


class Passage(NamedTuple):
    samples: Samples
    words: list[tuple[str, int, int]]  # each with its first and last sample

    def phrase(self, random: Random) -> tuple[Samples, str]:
        count = min(random.randint(2, 12), len(self.words))
        first = random.randint(0, len(self.words) - count)
        words = self.words[first : first + count]
        return self.samples[words[0][1] : words[-1][2]], " ".join(word for word, _, _ in words)


def lone_words(recordings: Recordings) -> list[tuple[Samples, str]]:
    """Without the names, which stay unknown, and the digits that are licensed share-alike."""
    return [
        (trimmed(read_recording(recording.path)), recording.text)
        for recording in recordings.of_kind("word") + recordings.of_kind("other-word")
        if recording.source == "speech-commands" and recording.text not in ("marvin", "sheila")
    ]


def passages(audio: Path, part: slice) -> list[Passage]:
    """They come without a transcript, so these are model-labelled."""
    return [_passage(path) for path in sorted((audio / "people/train").glob("*.ogg"))[part]]


def _passage(path: Path) -> Passage:
    samples = read_recording(path)
    kept = CACHE / "passages" / f"{zlib.crc32(_ALIGNER.encode() + samples.tobytes()):08x}.json"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(_aligned(samples)), "utf-8")
    found = json.loads(kept.read_text("utf-8"))
    words = [re.sub(r"^i\b", "I", word.lower()) for word, _, _ in found]
    starts, ends = np.array([offsets for _, *offsets in found]).T * _ALIGNER_HOP
    # The aligner marks letters late and short, so a word reaches into the gaps beside it.
    borders = [0, *(ends[:-1] + starts[1:]) // 2, len(samples)]
    firsts, lasts = np.maximum(borders[:-1], starts - RATE // 8), np.minimum(borders[1:], ends + RATE // 6)
    return Passage(samples, list(zip(words, firsts.tolist(), lasts.tolist(), strict=True))[:-1])  # it is cut


def _aligned(samples: Samples) -> list[tuple[str, int, int]]:
    import torch

    model, tokenizer = _aligner()
    with torch.no_grad():
        logits = model(torch.from_numpy((samples - samples.mean()) / samples.std())[None]).logits[0]
    found = tokenizer.decode(logits.argmax(-1), output_word_offsets=True).word_offsets
    return [(word["word"], int(word["start_offset"]), int(word["end_offset"])) for word in found]


@cache
def _aligner() -> tuple[Any, Any]:
    from transformers import AutoModelForCTC, AutoTokenizer

    return AutoModelForCTC.from_pretrained(_ALIGNER), AutoTokenizer.from_pretrained(_ALIGNER)
