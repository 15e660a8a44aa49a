"""Vosk, with a grammar for the current state."""

import json
import re
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from ..audio.samples import RATE, Samples, silence
from ..errors import UserError
from ..language.grammar import Grammar
from ..language.phrases import Phrases
from ..language.words import plain_words
from .recogniser import Candidate

_ALTERNATIVES = 20
_JUMBLE_HANDICAP = 3.0
_BEST_ODDS = 5.0  # Vosk reports full confidence even in wrong words, so only the rivals' scores say anything


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except (ImportError, OSError) as error:
            raise UserError(f"Vosk does not load on this system ({error}). Use --engine whisper.") from None
        vosk.SetLogLevel(-2)
        no_model = UserError(
            f"{folder} is not a Vosk model. Name the unpacked folder, which holds am/ and conf/."
        )
        if not any(
            (folder / name).exists() for name in ("am/final.mdl", "final.mdl")
        ):  # before Vosk prints its own complaint
            raise no_model
        try:
            self._model = vosk.Model(str(folder))
        except Exception:  # Vosk raises nothing narrower
            raise no_model from None
        self._new_decoder = partial(vosk.KaldiRecognizer, self._model, RATE)
        self._decoder_for = lru_cache(16)(self._build_decoder)

    def unknown_names(self, grammar: Grammar) -> list[str]:
        return [name for name in grammar.names if not all(self._known(grammar, w) for w in plain_words(name))]

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]:
        decoder, plain = self._decoder_for(phrases)
        alternatives = _decode(decoder, samples).get("alternatives", [])
        best = max((found["confidence"] for found in alternatives), default=0)
        spelled = re.compile("|".join(rf"(?<!\S){re.escape(form)}(?!\S)" for form in plain) or "$^")
        candidates = []
        for found in alternatives:
            text = spelled.sub(lambda match: plain[match[0]], found["text"]).strip()
            words = set(text.split())
            is_talk = "[unk]" in words or words & phrases.grammar.small_words
            # The grammar only pairs words, so it yields jumbles too. They count for little.
            handicap = 0 if is_talk or phrases.reached_by(text.split()) else _JUMBLE_HANDICAP
            candidates.append(Candidate(text, _BEST_ODDS + found["confidence"] - best - handicap))
        return candidates

    def transcribe(self, samples: Samples) -> str:
        return str(_decode(self._new_decoder(), samples)["text"])

    def voiceprint(self, samples: Samples) -> None:
        return None

    def _build_decoder(self, phrases: Phrases) -> tuple[Any, dict[str, str]]:
        """Vosk silently drops words that its model lacks, so each is checked and may be respelled."""
        grammar = phrases.grammar
        forms = {word: self._known(grammar, word) for word in grammar.vocabulary}
        sentences = [
            " ".join(forms[word] for word in words)
            for words in phrases.sentences()
            if all(map(forms.get, words))
        ]
        # Without other words to choose from, any talk would come back as a command.
        talk = ["[unk]", *grammar.source["talk"]["words"].lower().split()]
        decoder = self._new_decoder(json.dumps(sentences + list(filter(self._has, talk)), ensure_ascii=False))
        decoder.SetMaxAlternatives(_ALTERNATIVES)
        return decoder, {form: word for word, form in forms.items() if form and form not in forms}

    def _known(self, grammar: Grammar, word: str) -> str:
        """The first spelling that the model has, or nothing."""
        forms = (form.lower() for form in grammar.spellings(word))
        return next((form for form in forms if all(map(self._has, form.split()))), "")

    def _has(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)


def _decode(decoder: Any, samples: Samples) -> Any:
    padded = np.concatenate([silence(0.1), samples / (2 * np.abs(samples).max() + 1e-6), silence(0.2)])
    decoder.AcceptWaveform((padded * 32767).astype("<i2").tobytes())
    return json.loads(decoder.FinalResult())
