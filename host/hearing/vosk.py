"""Vosk. Its stream writes the lines, and each is then decoded with the phrase card as a grammar."""

import json
import math
import unicodedata
from collections.abc import Callable
from contextlib import chdir
from difflib import SequenceMatcher
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..audio.samples import RATE, Samples, silence
from ..errors import UserError
from ..language.grammar import Grammar
from ..language.phrases import Phrases
from ..language.words import plain_words
from .lines import Candidate
from .recogniser import Turn, Window, Words
from .vosk_grammar import VoskGrammar, model_spelling
from .vosk_stream import Stretch, VoskStream, as_bytes

_ALTERNATIVES, _FREE_ALTERNATIVES = 20, 3
_MARGIN = 0.3  # seconds around a line, in which Vosk may have missed a weak word
_JUMBLE_HANDICAP = 3.0
_BEST_ODDS = 5.0
_USUAL, _ALIKE, _PER_LIKENESS = 0.35, 0.7, 10.0  # shares of letters in common, and log-odds for all of them
# Talk often fits a short word by chance, and seldom a long command, which also has more sounds to get wrong.
_SHORT, _PER_LETTER, _MOST_FOR_LENGTH = 6, 5.0, 12.0
_MOST_NAMED = 8  # missing words in one remark
_WORD_RIGHT = 0.93  # the chance of each word of a free transcript, apart from the rivals that Vosk lists


class _Decoded(NamedTuple):
    text: str
    score: float  # log-likelihood of sound and words together; comparable between decodings of one clip


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path, remark: Callable[[str], None] = lambda text: None) -> None:
        """`remark` is told, once each, of the names and command words that the model lacks."""
        try:
            import vosk
        except (ImportError, OSError) as error:
            raise UserError(f"Vosk does not load on this system ({error}). Use --engine whisper.") from None
        vosk.SetLogLevel(-2)
        model = _load(vosk.Model, folder)
        self._remark = remark
        self._remarked: set[str] = set()
        self._has: Callable[[str], bool] = cache(lambda word: model.vosk_model_find_word(word) >= 0)
        self._new_decoder = partial(vosk.KaldiRecognizer, model, RATE)
        self._decoder_for = lru_cache(2)(self._build_decoder)
        self._stream = VoskStream(self._new_decoder())
        self._free_decoder = self._new_decoder()
        self._free_decoder.SetMaxAlternatives(_FREE_ALTERNATIVES)
        _decode(self._free_decoder, silence(0.3))  # the first decoding takes a second longer

    def unknown_names(self, grammar: Grammar) -> list[str]:
        known = partial(model_spelling, grammar=grammar, has=self._has)
        return [name for name in grammar.names if not all(map(known, plain_words(name)))]

    def turns(self, window: Window, phrases: Phrases | None) -> list[Turn]:
        def words(stretch: Stretch) -> Words:
            first = max(stretch.start - _MARGIN, window.done, window.start) - window.start
            clip = window.samples[round(first * RATE) : round((stretch.end + _MARGIN - window.start) * RATE)]
            return Words(stretch.text, self.candidates(clip, phrases) if phrases and len(clip) else [])

        return [
            Turn(one.start, one.end if one.is_over else None, partial(words, one), lambda: None)
            for one in self._stream.stretches(window)
        ]

    def candidates(self, samples: Samples, phrases: Phrases) -> list[Candidate]:
        decoder, grammar = self._decoder_for(phrases)
        expected, free = _decode(decoder, samples), _decode(self._free_decoder, samples)
        odds = _log_odds(expected[0], free[0], phrases)
        candidates = _transcripts(free)
        for found in expected:
            text = grammar.plain(found.text)
            handicap = _JUMBLE_HANDICAP if _is_jumble(text.split(), phrases) else 0
            candidates.append(Candidate(text, odds + found.score - expected[0].score - handicap))
        return candidates

    def voiceprint(self, samples: Samples) -> None:
        return None

    def _build_decoder(self, phrases: Phrases) -> tuple[Any, VoskGrammar]:
        grammar = VoskGrammar(phrases, self._has)
        self._report_missing(phrases.grammar, grammar.missing)
        # Without other words to choose from, any talk would come back as a command.
        talk = filter(self._has, ["[unk]", *phrases.grammar.source["talk"]["words"].lower().split()])
        decoder = self._new_decoder(json.dumps([*grammar.sentences, *talk], ensure_ascii=False))
        decoder.SetMaxAlternatives(_ALTERNATIVES)
        return decoder, grammar

    def _report_missing(self, grammar: Grammar, missing: list[str]) -> None:
        in_names = plain_words(" ".join(grammar.names))
        words = [word for word in missing if word not in in_names]
        for lacking, remark in (
            (self.unknown_names(grammar), "Vosk does not know these names: {}. Use others"),
            (words, "Vosk cannot hear these words: {}. Word those commands differently"),
        ):
            if new := [item for item in lacking if item not in self._remarked]:
                self._remarked.update(new)
                more = f" and {len(new) - _MOST_NAMED} more" if len(new) > _MOST_NAMED else ""
                self._remark(remark.format(", ".join(new[:_MOST_NAMED]) + more) + ", or --engine whisper.")


def _load(model_at: Callable[[str], Any], folder: Path) -> Any:
    no_model = UserError(
        f"{folder} is not a Vosk model. Name the unpacked folder, which holds am/ and conf/."
    )
    if not any((folder / name).exists() for name in ("am/final.mdl", "final.mdl")):
        raise no_model  # before Vosk prints its own complaint
    try:
        if str(folder).isascii():
            return model_at(str(folder))
        with chdir(folder):  # Vosk opens the path as UTF-8, which Windows reads in another code page
            return model_at(".")
    except Exception:  # Vosk raises nothing narrower
        raise no_model from None


def _decode(decoder: Any, samples: Samples) -> list[_Decoded]:
    """The likeliest first."""
    padded = np.concatenate([silence(0.1), samples / (2 * np.abs(samples).max() + 1e-6), silence(0.2)])
    decoder.AcceptWaveform(as_bytes(padded))
    found = json.loads(decoder.FinalResult()).get("alternatives", [])
    return [_Decoded(one["text"].strip(), one["confidence"]) for one in found] or [_Decoded("", 0.0)]


def _log_odds(expected: _Decoded, free: _Decoded, phrases: Phrases) -> float:
    """That the grammar's best guess was said. A grammar forces a match, so Vosk's own confidence is no guide.

    The free decoding tells how well any other words fit the sound, and whether they are much the same words.
    """
    telling = [word for word in expected.text.split() if phrases.reached_by([word]) != phrases.start]
    letters, free_letters = _letters(telling), _letters(free.text.split())
    likeness = min(SequenceMatcher(None, letters, free_letters).ratio(), _ALIKE)
    for_length = min(max(len(letters) - _SHORT, 0) * _PER_LETTER, _MOST_FOR_LENGTH)
    return min(expected.score - free.score + _PER_LIKENESS * (likeness - _USUAL) + for_length, _BEST_ODDS)


def _is_jumble(words: list[str], phrases: Phrases) -> bool:
    """The grammar only pairs words, so it yields strings that are neither a command nor talk around one."""
    if "[unk]" in words or phrases.reached_by(words):
        return False
    telling = [word for word in words if word not in phrases.grammar.small_words]
    return telling == words or (len(telling) > 1 and not phrases.reached_by(telling))


def _letters(words: list[str]) -> str:
    return unicodedata.normalize("NFD", "".join(words))


def _transcripts(free: list[_Decoded]) -> list[Candidate]:
    total = sum(math.exp(one.score - free[0].score) for one in free)
    chances = [
        math.exp(one.score - free[0].score) / total * _WORD_RIGHT ** len(one.text.split()) for one in free
    ]
    return [
        Candidate(one.text, math.log(chance / (1 - chance)))
        for one, chance in zip(free, chances, strict=True)
        if one.text
    ]
