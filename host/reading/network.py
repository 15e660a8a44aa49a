"""MiniLM reads a prompt, and a small writer then spells out canonical forms, word by word.

It takes each word from its vocabulary, or points at one in the prompt. Names and cards are pointed at.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..networks.running import converted, session
from .prompt import Word
from .tokens import END, Tokeniser, Tokens, trail
from .word_pairs import Found, WordPairs

LEAST = 0.002  # the chance of a meaning that is worth spelling out
_MOST_WORDS = 40


class _Draft(NamedTuple):
    chance: float
    words: tuple[Word, ...]
    memory: Any
    choice: Any  # how the last word's chance was spread over the vocabulary and the tokens
    pointed: Any


class Network:
    def __init__(self, source: Path, adapter: Path, word_pairs: Path, cache: Path) -> None:
        self._word_pairs = WordPairs(word_pairs)
        inputs = [adapter, Path(__file__).with_name("convert.py")]
        folder = converted(source, cache, inputs, partial(_convert, source, adapter))
        self._encoder, self._writer = (session(folder / f"{name}.onnx", 1) for name in ("encoder", "writer"))
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._tokeniser = Tokeniser(source)
        self._tokeniser([Word("[CLS]", ())])  # tried out, as a folder of the user's own has no checksums
        with np.load(adapter) as stored:
            self._vocabulary = [Word(word, (), (word,)) for word in stored["vocabulary"].tolist()]
            self._meanings = stored["writer.meanings"].astype(np.float32)

    def __call__(self, prompt: Sequence[Word]) -> Found:
        """What the line may mean, with the chance of each. What is left to 1 is the chance of talk."""
        return self._word_pairs.weighed(prompt, self.alone(prompt))

    def alone(self, prompt: Sequence[Word]) -> Found:
        """Without the second opinion."""
        tokens = self._tokeniser(prompt)
        inputs = {
            "embedded": self._embeddings[tokens.ids].astype(np.float32),
            "marks": tokens.marks,
            "positions": tokens.positions,
            "apart": np.abs(tokens.own[:, None] - tokens.own),
            "share": tokens.share[None],
        }
        keys, values, gist = self._encoder.run(None, inputs)
        fixed = {"keys": keys, "values": values, "gist": gist, "bias": tokens.bias[None]}
        choices = np.concatenate([self._meanings, values])
        first = _Draft(1.0, (), 0 * gist, np.zeros(len(choices), np.float32), 0)
        drafts, found = [first], []
        while drafts:
            for draft in self._longer(drafts.pop(), tokens, fixed, choices):
                if draft.words[-1].values == (END,):
                    found.append((draft.chance, draft.words[:-1]))
                elif len(draft.words) < _MOST_WORDS:
                    drafts.append(draft)
        return [(chance, words) for chance, words in found if words]

    def _longer(self, draft: _Draft, tokens: Tokens, fixed: dict[str, Any], choices: Any) -> Iterator[_Draft]:
        last = draft.choice[len(self._vocabulary) :]
        pointed = draft.pointed + last
        inputs = {"memory": draft.memory, "chosen": draft.choice[None] @ choices}
        marks = np.stack(trail(pointed, last, tokens.mentions), axis=1)
        memory, (chances,) = self._writer.run(None, fixed | inputs | {"trail": marks})
        words, alike = [*self._vocabulary, *tokens.words], defaultdict(list)
        for place in np.flatnonzero(chances > LEAST / 10).tolist():
            alike[tuple(value.casefold() for value in words[place].values)].append(place)
        for same in alike.values():
            choice = np.zeros_like(chances)
            choice[same] = chances[same]
            if (chance := draft.chance * float(choice.sum())) > LEAST:
                longer = (*draft.words, words[int(choice.argmax())])
                yield _Draft(chance, longer, memory, choice / choice.sum(), pointed)


def _convert(source: Path, adapter: Path, target: Path) -> None:
    from .convert import convert  # slow to import, and needed once

    convert(source, adapter, target)
