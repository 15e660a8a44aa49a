"""Joins the host's notices to a loudspeaker or a file."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from ..audio.files import RecordingWriter
from ..audio.loudspeaker import Loudspeaker
from ..audio.samples import Samples
from ..errors import UserError
from ..game.state import State
from ..language.names import romanised
from ..language.words import plain_words
from ..storage.settings import SettingsFile
from ..voice.announcer import Announcer
from ..voice.chimes import chime
from ..voice.rehearsal import Rehearsal
from ..voice.renderer import Renderer
from ..voice.text import sentences
from .foresight import Foresight
from .lobby import Lobby
from .notices import Celebrated, Changed, Interrupted, Notice, Said

_LAST_WORDS_SECONDS = 60


class Mouth:
    def __init__(
        self,
        lobby: Lobby,
        settings: SettingsFile,
        report: Callable[[str], None],
        output: Loudspeaker | Path,
        voice: str | None,
    ) -> None:
        self._lobby = lobby
        self._settings = settings
        self._just_said: list[str] = []
        self._told: State | None = None  # the last moment at which the table had been told who drinks
        self._is_behind = False  # it has moved on since, and cut the telling short
        self._held: list[Said] = []  # until the end of that move
        self._is_answering = False
        self._chime: Samples | None = None  # to go under the next words
        with ExitStack() as parts:
            sink = RecordingWriter(output) if isinstance(output, Path) else output
            parts.callback(sink.close)
            try:
                renderer = Renderer(voice or settings.current.voice)
                settings.remember(voice=voice or settings.current.voice)
            except UserError as error:
                if voice:
                    raise
                report(f"{error} Using the usual voice.")
                renderer = Renderer()
            parts.callback(renderer.close)
            self.announcer = Announcer(renderer, sink, report)
            parts.callback(self.announcer.close)
            self._rehearsal = Rehearsal(renderer)
            parts.callback(self._rehearsal.close)
            self._is_live = isinstance(output, Loudspeaker)  # a recording keeps nobody waiting
            self._parts = parts.pop_all()
        lobby.notices.subscribe(self._notice)

    def finish(self) -> None:
        self.announcer.wait(_LAST_WORDS_SECONDS)

    def close(self) -> None:
        self._parts.close()

    def _notice(self, notice: Notice) -> None:
        match notice:
            case Interrupted(retract):
                self._give_way(retract)
            case Celebrated(flourish):
                self._chime = chime(flourish)
            case Said(aloud=True) if self._is_behind:
                self._held.append(notice)
            case Said(aloud=True):
                self._say(notice)
            case Changed():
                self._catch_up()
                self._is_answering = False
                if self._just_said:
                    self._look_ahead()

    def _give_way(self, retract: bool) -> None:
        self._is_behind = (self.announcer.interrupt() or self._is_behind) and not retract
        self._is_answering, self._chime = True, None
        if not self._is_behind and self._lobby.host:
            self._told = self._lobby.host.state

    def _catch_up(self) -> None:
        """Who drinks as things stand now, in place of all that the host has not got round to saying of it."""
        held, self._held, was_behind, self._is_behind = self._held, [], self._is_behind, False
        if was_behind and self._told and (host := self._lobby.host):
            summary = Said(host.narrator.who_drinks_since(self._told, host.state), keep=True)
            held = [summary, *(said for said in held if not said.keep)]
        for said in held:
            self._say(said)

    def _say(self, said: Said) -> None:
        """Who drinks, and the first words of any answer, are said even over the table's talk."""
        if not said.text:
            return
        text = self._pronounced(said.text)
        self.announcer.volume = self._settings.current.volume
        self.announcer.speed = self._settings.current.speed
        if said.remark:
            self.announcer.remark(text)  # not rehearsed: the next ruling's words come first
            return
        self._rehearsal.plan((), self.announcer.speed)
        self._just_said.append(text)
        can_wait = not (said.keep or said.in_full or self._is_answering)
        self.announcer.say(text, keep=said.keep, can_wait=can_wait, in_full=said.in_full, chime=self._chime)
        self._is_answering, self._chime = False, None

    def _look_ahead(self) -> None:
        """First the rest of this reply, then the first words of those that may come next."""
        said, self._just_said = self._just_said, []
        if self._is_live and (host := self._lobby.host):
            foresight = Foresight(host.night.history, host.narrator)
            next_replies = self._first_words(foresight.replies())
            self._rehearsal.plan(chain(*map(sentences, said), next_replies), self.announcer.speed)

    def _first_words(self, replies: Iterable[str]) -> Iterator[str]:
        for reply in replies:
            yield from sentences(self._pronounced(reply))[:1]

    def _pronounced(self, text: str) -> str:
        """Names as the house rules say them, or else in letters that an English voice can read."""
        lobby, host = self._lobby, self._lobby.host
        names = [player.name for player in host.state.players] if host else lobby.players
        wording = host.phrasebook.wording if host else lobby.house.wording
        wanted = {plain_words(name): sound for name, sound in wording.pronunciations.items()}
        for name in sorted(names, key=len, reverse=True):
            sound = wanted.get(plain_words(name)) or romanised(name)
            text = sound.join(re.split(rf"(?<!\w){re.escape(name)}(?!\w)", text))
        return text
