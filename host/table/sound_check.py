"""A short check before the deal: the level, each name spoken once, and whether the model suits the laptop."""

import statistics
import time
from collections.abc import Callable

from ..hearing.verdict import Hearing
from ..language.names import MAX_NAME_LENGTH
from ..language.narrator import Line
from ..language.sound_alike import alike_pairs, sounds_apart
from ..language.words import plain_words
from ..storage.settings import SettingsFile
from .host import Host
from .notices import Interrupted, Notices

WAIT_SECONDS = 12.0
QUIET_PEAK, CLIPPED_PEAK = 0.02, 0.98
# Each check utterance is recognised and then transcribed; these are seconds for both.
SLOW_SECONDS, FAST_SECONDS = 1.4, 0.2


def alike_warnings(host: Host) -> list[Line]:
    pairs = alike_pairs([host.state.players[seat].name for seat in host.state.playing])
    return [Line(host.script.line("check_alike", first=first, second=second)) for first, second in pairs[:2]]


class SoundCheck:
    """Any command, the word "skip", or two names without an answer end it."""

    def __init__(
        self,
        host: Host,
        notices: Notices,
        settings: SettingsFile,
        engine: str,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._host, self._notices, self._settings = host, notices, settings
        self._engine, self._clock = engine, clock
        self._waiting = [player.name for player in host.state.players]
        self._last_move = host.night.history.last
        self._peaks: list[float] = []
        self._times: list[float] = []
        self._unanswered = 0
        self._asked_at = clock()

    @property
    def running(self) -> bool:
        return bool(self._waiting) and self._host.night.history.last is self._last_move

    def begin(self) -> None:
        self._next("check_start")

    def tick(self) -> None:
        if self.running and self._clock() - self._asked_at > WAIT_SECONDS:
            self._unanswered += 1
            del self._waiting[: 1 if self._unanswered < 2 else None]
            self._next("check_missed")

    def hear(self, hearing: Hearing, took: float) -> None:
        """`took` is how far recognising it put the ears behind the microphone."""
        name, words = self._waiting[0], plain_words(hearing.text)
        if hearing.verdict == "act":
            self._waiting.clear()
        elif "skip" in words:
            self._waiting.clear()
            self._next()
        elif words and sounds_apart(name, hearing.text) <= max(2, len(name) * 2 // 3):
            self._peaks.append(hearing.peak)
            self._times.append(took)
            self._learn(self._waiting.pop(0), " ".join(words))
            self._next()

    def _learn(self, name: str, spelling: str) -> None:
        """A name that the recogniser spells its own way is listened for in that spelling too."""
        in_use = set(self._host.situation().phrases.grammar.vocabulary)
        if not in_use & set(spelling.split()) and len(spelling) <= MAX_NAME_LENGTH:
            self._host.phrasebook.add_nicknames(name, [spelling])
            self._settings.remember(heard_as={**self._settings.current.heard_as, name: (spelling,)})

    def _next(self, *keys: str) -> None:
        script = self._host.script
        self._asked_at = self._clock()
        self._notices.send(Interrupted())
        if self._waiting:
            ask = script.line("check_name", name=self._waiting[0])
            self._host.say(*(Line(script.line(key)) for key in keys), Line(ask))
        else:
            self._host.say(*(Line(script.line(key)) for key in self._findings()), *alike_warnings(self._host))
            self._host.greet()

    def _findings(self) -> list[str]:
        if not self._peaks:
            return ["check_nothing"] if self._unanswered else []
        peak, took = statistics.median(self._peaks), statistics.median(self._times)
        findings = [
            "check_quiet" if peak < QUIET_PEAK else "check_loud" if peak > CLIPPED_PEAK else "check_done"
        ]
        if took > SLOW_SECONDS and self._engine == "whisper-base":
            self._settings.remember(whisper_size="tiny")
            findings.append("check_slow")
        elif took < FAST_SECONDS and self._engine == "whisper-tiny":
            self._notices.trouble(self._host.script.line("check_fast"))
        return findings
