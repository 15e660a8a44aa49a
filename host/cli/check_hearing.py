"""The doctor's checks of the speech model: is it here and whole, and does it recognise a command?"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace

from ..audio.samples import Samples, silence
from ..downloads import catalogue, store
from ..errors import UserError
from ..hearing.engines import VOSK_MODEL, load_recogniser, whisper_name
from ..hearing.transcriber import Transcriber
from ..storage.house import House
from ..storage.saved_night import Setup, begin
from ..storage.settings import SettingsFile
from ..table.host import Host
from ..table.notices import Notices
from . import options

PHRASE, _QUEEN = "queen of diamonds", 12
_SLOW_SECONDS = 1.5


class HearingChecks:
    def __init__(self, args: argparse.Namespace, settings: SettingsFile, note: Callable[[str], None]) -> None:
        self._note = note
        choice = options.engine_from(args, settings)
        self._whisper = whisper_name(choice.whisper_size)
        if choice.engine == "auto":  # settled here, because `auto` would download
            only_vosk = store.find(VOSK_MODEL) and not store.is_stored(self._whisper)
            choice = replace(choice, engine="vosk" if choice.vosk_model or only_vosk else "whisper")
        self._choice = choice
        self._hands_over = args.engine == "auto" and choice.engine == "vosk"
        night = begin(Setup(("Alice", "Bob", "Carol"), House(), 0))
        self._host = Host(night, Notices(), settings, grammar=options.grammar_from(args))

    def model(self) -> str:
        if self._hands_over and not store.find(self._whisper):
            self._note(f"Whisper hears better, and tells voices apart. {_not_here(self._whisper)}")
        if self._choice.engine == "vosk" and self._choice.vosk_model:
            return f"Vosk, in {self._choice.vosk_model}"
        name = VOSK_MODEL if self._choice.engine == "vosk" else self._whisper
        if not store.is_stored(name):
            raise UserError(_not_here(name))
        if damaged := store.verify(name):
            raise UserError(
                f"{name} is damaged ({', '.join(damaged)}). Run: pyramid-host models download {name}"
            )
        return f"{name}, in {store.find(name)}"

    def recognise(self, spoken: Samples) -> str:
        """The samples go straight to the transcriber, so this needs no sound card."""
        recogniser = load_recogniser(self._choice, self._host.grammar, self._note)
        started = time.monotonic()
        for line in Transcriber(recogniser, self._host.company).follow([silence(0.5), spoken]):
            self._host.hear(line)
        took = time.monotonic() - started
        if [card.rank for card in self._host.state.flipped] != [_QUEEN]:
            raise UserError(
                f'{recogniser.name} did not recognise "{PHRASE}". '
                "Try an English --voice, or --engine whisper --whisper-size base."
            )
        advice = ": if replies lag, try --whisper-size tiny" if took > _SLOW_SECONDS else ""
        return f'{recogniser.name} heard "{PHRASE}" in {took:.1f} s{advice}'


def _not_here(name: str) -> str:
    size = catalogue.model(name).size / 1e6
    return f"{name} ({size:.0f} MB) is not downloaded yet. Run: pyramid-host models download {name}"
