"""The start of a night for a host that can hear: the meeting or the sound check, and then the greeting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import UserError
from ..hearing.speakers.voiceprint import Voiceprint
from ..language.grammar import Grammar
from ..language.narrator import Speech
from ..storage.house import House
from ..storage.saved_night import Setup, begin
from ..storage.settings import SettingsFile
from .ears import Partner
from .host import Host
from .lobby import Lobby
from .meeting import Meeting
from .notices import Notices
from .roll_call import RollCall, alike_warnings


class Wishes(NamedTuple):
    meeting: bool | None  # None: only when no names were given
    voices: bool
    live: bool  # someone is there to hear what the host suggests


class Reception:
    """Everything here is called on the loop."""

    def __init__(
        self, lobby: Lobby, settings: SettingsFile, wishes: Wishes, clock: Callable[[], float]
    ) -> None:
        self._lobby, self._settings, self._wishes, self._clock = lobby, settings, wishes, clock
        self._meeting: Meeting | None = None
        self._check: RollCall | None = None
        self._check_is_due = False
        self._engine: str | None = None
        self._recorded: dict[str, Sequence[Voiceprint]] = {}
        self._told_of_vosk = False

    @property
    def meets(self) -> bool:
        """Whether the ears are needed before there is a game."""
        return self._lobby.host is None and self._wishes.meeting is not False

    def partner(self) -> Partner | None:
        running = (part for part in (self._meeting, self._check) if part and part.running)
        return next(running, self._lobby.host)

    def line(self, key: str) -> str:
        return (self._lobby.host or self._stand_in()).script.line(key)

    def grammar(self) -> Grammar:
        return (self._lobby.host or self._stand_in()).grammar

    def welcome(self, host: Host, *, can_hear: bool) -> None:
        """The night has begun."""
        host.speakers.enabled = self._wishes.voices
        met = self._meeting.guests.voices if self._meeting else {}
        for name, voices in met.items():
            host.speakers.teach(name, voices)
        self._meeting = self._check = None
        self._check_is_due = bool(
            can_hear and self._wishes.meeting and not met and not host.night.history.last
        )
        if not self._check_is_due:
            host.greet()
            if can_hear and (warnings := alike_warnings(host)):
                host.say(*warnings)
        if self._engine:
            self._listen_to(host)

    def ready(self, engine: str, recorded: Mapping[str, Sequence[Voiceprint]]) -> None:
        """A recogniser is listening, or has taken over. `recorded` are the voices that it found in files."""
        first, self._engine, self._recorded = self._engine is None, engine, dict(recorded)
        if self._lobby.host:
            self._listen_to(self._lobby.host)
        elif first and self.meets:
            self._meeting = Meeting(self._lobby, self._stand_in(), self._clock)
            self._meeting.begin()

    def do_without_ears(self) -> None:
        if self._check_is_due and self._lobby.host:
            self._check_is_due = False
            self._lobby.host.greet()

    def tick(self) -> None:
        for part in (self._meeting, self._check):
            if part:
                part.tick()

    def _listen_to(self, host: Host) -> None:
        for name, voices in self._recorded.items():
            if not host.speakers.teach(name, voices):
                self._lobby.notices.trouble(host.script.line("voice_of_nobody", name=name))
        self._recorded = {}
        try:
            host.speakers.recall()
        except UserError as error:
            self._lobby.notices.trouble(str(error))
        if self._check_is_due and host.night.history.last is None:
            self._check = RollCall(host, self._lobby.notices, self._settings, self._clock)
            self._check.begin()
        elif self._wishes.voices and self._engine != "vosk" and self._wishes.live:
            self._invite(host)
        self._check_is_due = False
        if self._wishes.voices and self._engine == "vosk" and not self._told_of_vosk:
            self._told_of_vosk = True
            self._add(host, "voices_need_whisper")

    def _invite(self, host: Host) -> None:
        if not host.speakers.known.seats:
            self._add(host, "voices_invited")

    def _add(self, host: Host, key: str) -> None:
        """Says a line, and leaves "say again" to repeat what matters more."""
        before = host.last_said
        host.say(Speech(host.script.line(key)))
        host.last_said = before

    def _stand_in(self) -> Host:
        """A host for no table, which has the words and the ears' settings of the one to come."""
        house = replace(House(), care=self._lobby.house.care, wording=self._lobby.house.wording)
        host = Host(begin(Setup(("Alice", "Bob"), house, 0)), Notices(), self._settings)
        host.speakers.enabled = self._wishes.voices
        return host
