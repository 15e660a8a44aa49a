"""Whisper behind the recogniser protocol."""

import math
import os
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from ...audio.samples import RATE, Samples
from ...downloads import catalogue
from ...errors import UserError
from ...language.names import romanised
from ...language.phrases import Phrases
from ..recogniser import Turn, Window, Words
from ..speakers.head import voiceprint
from ..speakers.voiceprint import Voiceprint
from .decoding import Segment, ending_between, of_words, segments
from .network import Network, Tokens, TokenTree
from .odds import against_noise
from .search import Found, search
from .speller import Speller
from .table_talk import TableTalk
from .vocabulary import TICK, Vocabulary

SURE = 0.9  # the chance of a line from which nothing else is looked for
SOONER, LATER = 0.8, 0.1  # seconds by which another wording of a turn may end sooner or later
_WINDOW_SECONDS = 30  # the most that Whisper can time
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
        self._table_talk = TableTalk(catalogue.adapter("table-talk"), self._vocabulary)
        self._speller_for = lru_cache(2)(partial(Speller, vocabulary=self._vocabulary))
        self._last_look: tuple[Window, list[tuple[Tokens, float, float | None]]] | None = None

    def turns(self, window: Window, phrases: Phrases | None) -> list[Turn]:
        names = tuple(map(romanised, phrases.grammar.names)) if phrases else ()
        audio, words, draft = self._network.encode(window.samples), self._vocabulary, self._draft(window)
        prompt = [*words.prompt(names), words.time(window.done - window.start)]
        tree = TokenTree(self._network, audio, prompt, draft)
        done, seconds = max(window.done - window.start, 0), len(window.samples) / RATE
        found = list(segments(tree, words, done, seconds, draft, hushed=window.hushed))
        turns = [
            Turn(
                window.start + one.start,
                None if one.end is None else window.start + one.end,
                partial(self._words, tree, one, phrases, names, is_followed=one is not found[-1]),
                partial(voiceprint, self.name, audio["early_layers"], window.samples, *_alone(one, found)),
            )
            for one in found
        ]
        cues = (window.start + words.times.index(one.before[-1]) * TICK for one in found)
        self._last_look = (
            window,
            [(one.words, cue, turn.end) for one, cue, turn in zip(found, cues, turns, strict=True)],
        )
        return turns

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return voiceprint(self.name, self._network.encode(samples)["early_layers"], samples)

    def _draft(self, window: Window) -> Tokens:
        """The last look's lines that are still to be written, with their times in this window."""
        last, lines = self._last_look or (window, [])
        tokens: list[int] = []
        for words, start, end in lines if last.start <= window.start and last.done <= window.done else ():
            if start >= window.start and (end is None or end > window.done):
                ending = [] if end is None else [self._vocabulary.time(end - window.start)]
                tokens += [self._vocabulary.time(start - window.start), *words, *ending]
        return tuple(tokens)

    def _words(
        self,
        tree: TokenTree,
        segment: Segment,
        phrases: Phrases | None,
        names: tuple[str, ...],
        *,
        is_followed: bool,
    ) -> Words:
        def leaning(scores: Samples, path: Tokens) -> Samples:
            may_stop, may_be_cut = bool(path) or not segment.words, segment.end is None
            row = of_words(scores, self._vocabulary, may_stop=may_stop, may_be_cut=may_be_cut)
            row = self._table_talk.leaning(row, path, names)
            if segment.end is not None:  # or it may drop the turn's last words, or take in the next one's
                span = segment.end - SOONER, segment.end + (LATER if is_followed else _WINDOW_SECONDS)
                row[self._vocabulary.end] += ending_between(*span, scores, self._vocabulary)
            return row

        def after(paths: Sequence[Tokens]) -> list[Samples]:
            rows = tree.after([segment.before + path for path in paths])
            return list(map(leaning, rows, paths))

        text, chance = self._vocabulary.decode(list(segment.words)), math.exp(segment.score)
        found = Found({}, {text: max(chance, 1e-30)})
        if phrases and chance < SURE:
            found = search(after, self._speller_for(phrases), self._vocabulary, len(segment.words))
        return Words(text, against_noise(found, segment.presence, phrases))


def _alone(segment: Segment, found: Sequence[Segment]) -> tuple[float, float]:
    """From and until when nobody else speaks, unless that leaves too little."""
    at, end = found.index(segment), math.inf if segment.end is None else segment.end
    start = max([segment.start, *(one.end or 0 for one in found[:at])])
    until = min([end, *(one.start for one in found[at + 1 :])])
    return (start, until) if until - start >= 0.3 else (segment.start, end)
