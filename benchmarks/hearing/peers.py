"""What a hobbyist would use instead. Each writes down the words, which are then typed to the host."""

import io
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.language.words import plain_words
from simulation import CACHE
from simulation.tables import RANKS, SUITS

from . import script


class StockWhisper:
    """faster-whisper in 8 bits, with its voice detection and the names as its prompt."""

    def __init__(self, size: str = "base", threads: int = 1) -> None:
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(_converted(size)), "cpu", compute_type="int8", cpu_threads=threads)

    def sentences(self, samples: Samples, names: Sequence[str]) -> list[str]:
        segments, _ = self._model.transcribe(
            samples,
            language="en",
            beam_size=1,
            temperature=0,
            vad_filter=True,
            condition_on_previous_text=False,  # in music it would repeat itself for minutes
            max_new_tokens=160,
            initial_prompt=", ".join(names),
        )
        return [segment.text for segment in segments]


class PocketSphinx:
    """Its own end-pointer, and a grammar of just the wordings that the benchmark uses."""

    def __init__(self) -> None:
        from pocketsphinx import Decoder

        # Its second pass over the lattice takes longer than real time in noise.
        self._decoder = Decoder(samprate=RATE, lm=None, bestpath=False, loglevel="FATAL")

    def sentences(self, samples: Samples, names: Sequence[str]) -> list[str]:
        from pocketsphinx import Segmenter

        self._decoder.add_jsgf_string("table", self._jsgf(names))
        self._decoder.activate_search("table")
        audio = io.BytesIO((np.pad(samples, (0, RATE + 1)) * 32767).astype("<i2").tobytes())
        found = []
        for segment in Segmenter(sample_rate=RATE).segment(audio):
            self._decoder.start_utt()
            self._decoder.process_raw(segment.pcm, full_utt=True)
            self._decoder.end_utt()
            found += [best.hypstr] if (best := self._decoder.hyp()) else []
        return found

    def _jsgf(self, names: Sequence[str]) -> str:
        players = " | ".join(" ".join(plain_words(name)) for name in names)
        slots = dict.fromkeys("abc", f"({players})") | dict.fromkeys("rstu", f"({' | '.join(RANKS)})")
        slots["suit"] = f"({' | '.join(SUITS)})"
        said = [text for _, text, _ in (*script.COMMANDS, *script.RECALL_LISTS)] + ["{r}", "yes", "no"]
        rule = re.sub("[,!~]", "", " | ".join(said).format(**slots).lower())
        known = re.sub(
            r"[\w']+", lambda word: word[0] if self._decoder.lookup_word(word[0]) else "<VOID>", rule
        )
        return f"#JSGF V1.0;\ngrammar game;\npublic <top> = {known};"


@cache
def load(name: str) -> StockWhisper | PocketSphinx:
    return {"stock-whisper": StockWhisper, "pocketsphinx": PocketSphinx}[name]()


def _converted(size: str) -> Path:
    folder = CACHE / f"stock-whisper-{size}"
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter

        draft = folder.with_suffix(f".{os.getpid()}")
        converter = TransformersConverter(f"openai/whisper-{size}", copy_files=["tokenizer.json"])
        converter.convert(str(draft), quantization="int8")
        with suppress(OSError):  # another worker got there first
            draft.rename(folder)
    return folder
