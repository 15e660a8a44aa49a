"""`--sound-check`, when the names are known: each player says theirs, for its spelling and their voice."""

import statistics
from collections.abc import Callable

from ..hearing.company import Company
from ..hearing.lines import Line, Lull
from ..language import requests as r
from ..language.names import MAX_NAME_LENGTH
from ..language.narrator import Speech
from ..language.sound_alike import alike_pairs, sounds_apart
from ..language.words import plain_words
from ..reading.reader import Reader
from ..reading.scene import meeting
from ..reading.verdict import Reading
from ..storage.settings import SettingsFile
from .host import Host
from .notices import Heard, Interrupted, Notices

WAIT_SECONDS = 12.0
QUIET_PEAK, CLIPPED_PEAK = 0.02, 0.98


def alike_warnings(host: Host) -> list[Speech]:
    pairs = alike_pairs([host.state.players[seat].name for seat in host.state.playing])
    return [
        Speech(host.script.line("check_alike", first=first, second=second)) for first, second in pairs[:2]
    ]


def level_remark(peak: float) -> str | None:
    """The key of a line, if the microphone needs adjusting."""
    return "check_quiet" if peak < QUIET_PEAK else "check_loud" if peak > CLIPPED_PEAK else None


class RollCall:
    """A move, the word "skip", or two names without an answer end it."""

    def __init__(
        self, host: Host, notices: Notices, settings: SettingsFile, clock: Callable[[], float]
    ) -> None:
        self._host, self._notices, self._settings, self._clock = host, notices, settings, clock
        self._waiting = [player.name for player in host.state.players]
        self._last_move = host.night.history.last
        self._peaks: list[float] = []
        self._unanswered = 0
        self._reader = Reader(lambda typed: meeting(host.phrasebook), notices.trouble)
        self._asked_at = clock()

    @property
    def running(self) -> bool:
        return bool(self._waiting) and self._host.night.history.last is self._last_move

    def begin(self) -> None:
        self._next("check_start")

    def company(self) -> Company:
        """Without the names, so as to learn how the recogniser would spell them."""
        return self._host.company()._replace(phrases=None)

    def tick(self) -> None:
        if self.running and self._clock() - self._asked_at > WAIT_SECONDS:
            self._unanswered += 1
            del self._waiting[: 1 if self._unanswered < 2 else None]
            self._next("check_missed")

    def hear(self, line: Line | Lull) -> None:
        for reading in self._reader.read(line) if isinstance(line, Lull) or line.settled else ():
            if self.running:
                self._answer(reading)

    def _answer(self, reading: Reading) -> None:
        line, move = reading.line, reading.options[0][0] if reading.verdict == "act" else None
        said = move.name if isinstance(move, r.Introduce) else line.text
        is_introduced = said is not line.text
        name = (
            min(self._waiting, key=lambda name: sounds_apart(name, said))
            if is_introduced
            else self._waiting[0]
        )
        if move == r.Meet("skip"):
            self._waiting.clear()
            self._next()
        elif plain_words(said) and sounds_apart(name, said) <= max(2, len(name) * 2 // 3):
            self._notices.send(Heard("act", f"I am {name}", line.text, name))
            self._waiting.remove(name)
            self._peaks.append(line.peak)
            self._learn_spelling(name, " ".join(plain_words(said)))
            if is_introduced and line.voice:  # a bare name may have been anyone's to say
                self._host.speakers.teach(name, [line.voice])
            self._next()
        else:
            self._host.hear(line)

    def _learn_spelling(self, name: str, spelling: str) -> None:
        """A name that the recogniser spells its own way is listened for in that spelling too."""
        in_use = set(self._host.grammar.vocabulary)
        if not in_use & set(spelling.split()) and len(spelling) <= MAX_NAME_LENGTH:
            self._host.phrasebook.add_nicknames(name, [spelling])
            self._settings.remember(heard_as={**self._settings.current.heard_as, name: (spelling,)})

    def _next(self, *keys: str) -> None:
        script = self._host.script
        self._asked_at = self._clock()
        self._notices.send(Interrupted())
        if self._waiting:
            ask = script.line("check_name", name=self._waiting[0])
            self._host.say(*(Speech(script.line(key)) for key in keys), Speech(ask))
        else:
            self._host.say(
                *(Speech(script.line(key)) for key in self._findings()), *alike_warnings(self._host)
            )
            self._host.greet()

    def _findings(self) -> list[str]:
        if not self._peaks:
            return ["check_nothing"] if self._unanswered else []
        return [level_remark(statistics.median(self._peaks)) or "check_done"]
