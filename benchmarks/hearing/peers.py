"""What a hobbyist would use instead."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.hearing.policy import meaning
from pyramid_host.hearing.verdict import Situation
from pyramid_host.language.canonical import canonical
from pyramid_host.language.intents import INTENTS
from pyramid_host.language.words import plain_words
from pyramid_host.table.attention import ANSWER_SECONDS

from .material import CACHE
from .moments import situation_in
from .scenes import Reaction, Scene

CHUNK_SECONDS = 30


class Peer:
    """The audio comes ready cut at each change of state, and the host's parser reads the words."""

    def __call__(self, scene: Scene) -> Iterator[Reaction]:
        length = len(scene.samples) / RATE
        edges = [trial.opens for trial in scene.trials] + [length]
        if not scene.trials[0].saying.seconds:
            edges = [0, ANSWER_SECONDS, *range(CHUNK_SECONDS, int(length), CHUNK_SECONDS), length]
        for start, stop in pairwise(edges):
            situation = situation_in(scene, start)
            for text in self.sentences(scene.samples[round(start * RATE) : round(stop * RATE)], situation):
                if breath := meaning(text, situation):
                    yield Reaction(
                        start, "act", tuple(canonical(command, situation.state) for command in breath)
                    )

    def sentences(self, samples: Samples, situation: Situation) -> Iterator[str]:
        raise NotImplementedError


class StockWhisper(Peer):
    """faster-whisper with its voice detection, each word snapped to the nearest that the game knows."""

    def __init__(self, size: str, threads: int = 1) -> None:
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(convert_stock(size)), "cpu", compute_type="int8", cpu_threads=threads)

    def sentences(self, samples: Samples, situation: Situation) -> Iterator[str]:
        from rapidfuzz import fuzz, process

        grammar = situation.phrases.grammar
        known = {form.lower(): word for word in grammar.vocabulary[::-1] for form in grammar.spellings(word)}
        known |= {"2": "two", "two": "two"}
        segments, _ = self._model.transcribe(
            samples, language="en", beam_size=1, temperature=0, vad_filter=True, max_new_tokens=160
        )
        whole = " ".join(segment.text for segment in segments)
        for sentences in ([whole], re.split(r"(?<=[.!?])\s", whole)):
            snapped = []
            for words in map(plain_words, sentences):
                nearest = [
                    process.extractOne(w, list(known), scorer=fuzz.ratio, score_cutoff=70) for w in words
                ]
                text = " ".join(
                    known[near[0]] if near else word for word, near in zip(words, nearest, strict=True)
                )
                snapped += [t for t in (text, text.replace("two", "2")) if meaning(t, situation)][:1]
            if snapped:
                yield from snapped
                return


class PocketSphinx(Peer):
    """Its own end-pointer, and the expected commands as a JSGF grammar."""

    def __init__(self) -> None:
        from pocketsphinx import Decoder

        # Its second pass over the lattice takes longer than real time in noise.
        self._decoder = Decoder(samprate=RATE, lm=None, bestpath=False, loglevel="FATAL")
        self._grammars: set[str] = set()

    def sentences(self, samples: Samples, situation: Situation) -> Iterator[str]:
        from pocketsphinx import Segmenter

        name = f"grammar{hash((situation.phrases.grammar.names, situation.phrases.expected))}"
        if name not in self._grammars:
            self._grammars.add(name)
            self._decoder.add_jsgf_string(name, self._jsgf(situation))
        self._decoder.activate_search(name)
        audio = io.BytesIO((np.pad(samples, (0, RATE + 1)) * 32767).astype("<i2").tobytes())
        for segment in Segmenter(sample_rate=RATE).segment(audio):
            self._decoder.start_utt()
            self._decoder.process_raw(segment.pcm, full_utt=True)
            self._decoder.end_utt()
            if best := self._decoder.hyp():
                yield from [
                    t for t in (best.hypstr, best.hypstr.replace("two", "2")) if meaning(t, situation)
                ][:1]

    def _jsgf(self, situation: Situation) -> str:
        source, names = situation.phrases.grammar.source, situation.phrases.grammar.names
        templates = [
            template
            for intent, lists in source["commands"].items()
            if INTENTS[intent][0] in situation.phrases.expected
            for template in (*lists.get("clear", ()), *lists.get("expected", ()))
        ]
        players = "|".join(" ".join(plain_words(name)) for name in names)
        rules = {
            slot: "|".join(v.values() if isinstance(v, dict) else v) for slot, v in source["words"].items()
        }
        rules |= {name: text for name, text in source["pieces"].items() if not name.startswith("typed")}
        rules |= {"player": players, "giver": players, "all": "|".join(f"({t})" for t in templates)}

        def known(match: re.Match[str]) -> str:
            word = {"2": "two"}.get(match[0], match[0].lower())
            return word if self._decoder.lookup_word(word) else "<VOID>"

        body = "\n".join(
            "<{}> = {};".format(name, re.sub(r"(?<![<{\w])[\w']+(?![\w}>])", known, text))
            for name, text in rules.items()
        )
        body = body.translate(str.maketrans("{}", "<>"))
        return f"#JSGF V1.0;\ngrammar game;\npublic <top> = [uh|okay]* <all> [please];\n{body}"


def convert_stock(size: str) -> Path:
    folder = CACHE / f"stock-whisper-{size}"
    if not (folder / "model.bin").exists():
        from ctranslate2.converters import TransformersConverter

        converter = TransformersConverter(f"openai/whisper-{size}", copy_files=["tokenizer.json"])
        converter.convert(str(folder), quantization="int8", force=True)
    return folder
