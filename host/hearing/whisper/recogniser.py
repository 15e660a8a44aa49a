"""Whisper behind the recogniser protocol."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np

from ...audio.samples import Samples
from ...errors import UserError
from ...language.phrases import Phrases
from ..recogniser import Candidate
from ..utterances import Utterance
from .confidence import log_odds
from .network import CONVERTED, Network, TokenTree
from .search import search
from .speller import Speller
from .vocabulary import Vocabulary

_MOST_PROMPT_TOKENS = 200
_MOST_TRANSCRIBED_TOKENS = 16
_MOST_THREADS = 4
_PEAK = 0.15


class Whisper:
    def __init__(self, name: str, folder: Path, cache: Path, threads: int | None = None) -> None:
        self.name = name
        try:
            self._network = Network(
                folder, cache / CONVERTED, threads or min(os.cpu_count() or 1, _MOST_THREADS)
            )
            self._vocabulary = vocabulary = Vocabulary(folder)
        except Exception as error:  # ONNX Runtime's errors share no base of their own
            raise UserError(
                f"{name} does not load ({str(error).splitlines()[0][:100] if str(error) else 'damaged'}). "
                f"Check the free disk space, or get it afresh after: pyramid-host models remove {name}"
            ) from None
        self._task = [
            vocabulary.special[f"<|{t}|>"] for t in ("startoftranscript", "en", "transcribe", "notimestamps")
        ]
        self._prepared = lru_cache(8)(self._prepare)

    def recognise(self, utterance: Utterance, phrases: Phrases) -> list[Candidate]:
        prompt, speller = self._prepared(phrases)
        found = search(self._tree(utterance.samples, prompt), speller, self._vocabulary, utterance.spoken)
        overheard = phrases.grammar.source["overheard"]
        return [
            Candidate(" ".join(words), log_odds(words, path, utterance, overheard))
            for words, path in found.items()
        ]

    def transcribe(self, samples: Samples) -> str:
        tree, end = self._tree(samples, self._task), self._vocabulary.end
        node, scores = tree.root, tree.first
        tokens: list[int] = []
        while (token := int(scores[: end + 1].argmax())) != end and len(tokens) < _MOST_TRANSCRIBED_TOKENS:
            tokens.append(token)
            (node,), (scores,) = tree.grow([(node, token)])
        return self._vocabulary.decode(tokens)

    def _tree(self, samples: Samples, prompt: list[int]) -> TokenTree:
        levelled = samples * np.float32(_PEAK / (np.abs(samples).max() + 1e-9))
        return TokenTree(self._network, self._network.encode(levelled), prompt)

    def _prepare(self, phrases: Phrases) -> tuple[list[int], Speller]:
        context = self._vocabulary.encode(f" {phrases.prompt()}")[-_MOST_PROMPT_TOKENS:]
        prompt = [self._vocabulary.special["<|startofprev|>"], *context, *self._task]
        return prompt, Speller(phrases, self._vocabulary)
