"""Joins the host's notices to a loudspeaker or a file."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from ..audio.files import RecordingWriter
from ..audio.loudspeaker import Loudspeaker
from ..errors import UserError
from ..language.words import plain_words
from ..storage.settings import SettingsFile
from ..voice.renderer import Renderer
from ..voice.speaker import Speaker
from .lobby import Lobby
from .notices import Interrupted, Notice, Said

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
            self.speaker = Speaker(renderer, sink, report)
            parts.callback(self.speaker.close)
            self._parts = parts.pop_all()
        lobby.notices.subscribe(self._notice)

    def finish(self) -> None:
        self.speaker.wait(_LAST_WORDS_SECONDS)

    def close(self) -> None:
        self._parts.close()

    def _notice(self, notice: Notice) -> None:
        match notice:
            case Said(text, keep, aloud=True):
                self.speaker.volume = self._settings.current.volume
                self.speaker.speed = self._settings.current.speed
                self.speaker.say(self._pronounced(text), keep=keep)
            case Interrupted(retract=True):
                self.speaker.clear()
            case Interrupted():
                self.speaker.interrupt()

    def _pronounced(self, text: str) -> str:
        if host := self._lobby.host:
            wanted = {
                plain_words(name): sound for name, sound in host.phrasebook.wording.pronunciations.items()
            }
            for player in sorted(host.state.players, key=lambda player: -len(player.name)):
                if sound := wanted.get(plain_words(player.name)):
                    text = sound.join(re.split(rf"(?<!\w){re.escape(player.name)}(?!\w)", text))
        return text
