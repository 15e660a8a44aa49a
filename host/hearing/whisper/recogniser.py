"""Whisper behind the recogniser protocol."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from ...audio.samples import Samples
from ...downloads import catalogue
from ...errors import UserError
from ...language.names import romanised
from ...language.phrases import Phrases
from ..recogniser import Candidate
from ..speakers.head import voiceprint
from ..speakers.voiceprint import Voiceprint
from .habits import Habits
from .network import Network, TokenTree
from .odds import against_noise
from .search import Found, search
from .speller import Speller
from .vocabulary import Vocabulary

_MOST_TRANSCRIBED_TOKENS = 32
_MOST_THREADS = 4


class Whisper:
    def __init__(
        self, name: str, folder: Path, adapter: Path, cache: Path, threads: int | None = None
    ) -> None:
        self.name = name
        try:
            self._network = Network(
                folder, adapter, cache, threads or min(os.cpu_count() or 1, _MOST_THREADS)
            )
            self._vocabulary = Vocabulary(folder)
        except Exception as error:  # ONNX Runtime's errors share no base of their own
            raise UserError(
                f"{name} does not load ({str(error).splitlines()[0][:100] if str(error) else 'damaged'}). "
                f"Check the free disk space, or get it afresh after: pyramid-host models remove {name}"
            ) from None
        self.habits: Habits | None = Habits(catalogue.adapter("habits"), self._vocabulary)
        self._last_encoded: tuple[Samples, dict[str, Samples]] | None = None
        self._speller_for = lru_cache(8)(partial(Speller, vocabulary=self._vocabulary))

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]:
        names = [*map(romanised, phrases.grammar.names)]
        return against_noise(self.search(samples, phrases), phrases.grammar.small_words, names)

    def search(self, samples: Samples, phrases: Phrases) -> Found:
        names = tuple(map(romanised, phrases.grammar.names))
        leaning = partial(self.habits.leaning, names=names) if self.habits else lambda scores, _: scores
        return search(self._tree(samples, names), self._speller_for(phrases), self._vocabulary, leaning)

    def transcribe(self, samples: Samples) -> str:
        tree, end = self._tree(samples, ()), self._vocabulary.end
        node, scores = tree.root, tree.first[:end]  # someone was asked to speak, so it is not nothing
        tokens: list[int] = []
        while (token := int(scores[: end + 1].argmax())) != end and len(tokens) < _MOST_TRANSCRIBED_TOKENS:
            tokens.append(token)
            (node,), (scores,) = tree.grow([(node, token)])
        return self._vocabulary.decode(tokens)

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return voiceprint(self.name, self._encoded(samples)["early_layers"], samples)

    def _tree(self, samples: Samples, names: Sequence[str]) -> TokenTree:
        return TokenTree(self._network, self._encoded(samples), self._vocabulary.prompt(names))

    def _encoded(self, samples: Samples) -> dict[str, Samples]:
        """The words and the voice of one utterance share a pass of the encoder."""
        if self._last_encoded is None or self._last_encoded[0] is not samples:
            self._last_encoded = samples, self._network.encode(samples)
        return self._last_encoded[1]
