"""`--sound-check`, when the names are known: each player says theirs, for its spelling and their voice."""

import statistics
from collections.abc import Callable
from dataclasses import replace

from ..hearing.company import Company
from ..hearing.verdict import Hearing, Situation
from ..language.introductions import introduction, step_in
from ..language.names import MAX_NAME_LENGTH
from ..language.narrator import Line
from ..language.sound_alike import alike_pairs, sounds_apart
from ..language.words import plain_words
from ..storage.settings import SettingsFile
from .host import Host
from .notices import Heard, Interrupted, Notices

WAIT_SECONDS = 12.0
QUIET_PEAK, CLIPPED_PEAK = 0.02, 0.98


def alike_warnings(host: Host) -> list[Line]:
    pairs = alike_pairs([host.state.players[seat].name for seat in host.state.playing])
    return [Line(host.script.line("check_alike", first=first, second=second)) for first, second in pairs[:2]]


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
        self._asked_at = clock()

    @property
    def running(self) -> bool:
        return bool(self._waiting) and self._host.night.history.last is self._last_move

    def begin(self) -> None:
        self._next("check_start")

    def company(self) -> Company:
        """Without the names, so as to learn how the recogniser would spell them."""
        return self._host.company()._replace(phrases=None)

    def situation(self) -> Situation:
        return replace(self._host.situation(), transcribe=True)

    def tick(self) -> None:
        if self.running and self._clock() - self._asked_at > WAIT_SECONDS:
            self._unanswered += 1
            del self._waiting[: 1 if self._unanswered < 2 else None]
            self._next("check_missed")

    def hear(self, hearing: Hearing) -> None:
        introduced = introduction(hearing.text)
        heard = introduced.name if introduced else hearing.text
        name = (
            min(self._waiting, key=lambda name: sounds_apart(name, heard)) if introduced else self._waiting[0]
        )
        if step_in(hearing.text) == "skip":
            self._waiting.clear()
            self._next()
        elif plain_words(heard) and sounds_apart(name, heard) <= max(2, len(name) * 2 // 3):
            self._notices.send(Heard("act", f"I am {name}", hearing.text, name))
            self._waiting.remove(name)
            self._peaks.append(hearing.peak)
            self._learn_spelling(name, " ".join(plain_words(heard)))
            if introduced and hearing.voice:  # a bare name may have been anyone's to say
                self._host.speakers.teach(name, [hearing.voice])
            self._next()
        elif breath := self._host.situation().phrases.parse(hearing.text):
            self._waiting.clear()
            self._host.hear(replace(hearing, verdict="act", options=(breath,)))
        else:
            self._host.hear(hearing)

    def _learn_spelling(self, name: str, spelling: str) -> None:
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
        return [level_remark(statistics.median(self._peaks)) or "check_done"]
