"""Gives `play` its voice and its ears, from devices or files, and does without what is missing."""

import argparse
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..errors import UserError
from ..hearing.verdict import Hearing, Situation
from ..storage.settings import SettingsFile
from ..table.ears import Audience, Ears, Partner
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.sound_check import SoundCheck, alike_warnings
from . import json_lines, options

if TYPE_CHECKING:  # imported where needed, so that muted typed play starts without numpy
    from ..audio.devices import Kind
    from ..audio.loudspeaker import Loudspeaker
    from ..audio.microphone import Microphone
    from ..audio.samples import Samples
    from ..table.mouth import Mouth


class _Checking(NamedTuple):
    check: SoundCheck
    host: Host
    ears: Ears

    def situation(self) -> Situation:
        return replace(self.host.situation(), transcribe=True)

    def hear(self, hearing: Hearing) -> None:
        self.check.hear(hearing, self.ears.behind)


class Sound:
    def __init__(
        self, args: argparse.Namespace, lobby: Lobby, loop: Loop, ears: Ears, settings: SettingsFile
    ) -> None:
        self._args, self._lobby, self._loop, self._ears, self._settings = args, lobby, loop, ears, settings
        self._parts = ExitStack()
        self._mouth: Mouth | None = None
        self._microphone: Microphone | None = None
        self._check: _Checking | None = None
        self._recording: Iterable[Samples] | None = None
        self.before_recording: Callable[[], object] = lambda: None
        self.on_deaf: Callable[[], None] = lambda: None

    @property
    def has_source(self) -> bool:
        return self._recording is not None or self._microphone is not None

    def open(self) -> None:
        """Raises UserError for what the command line got wrong."""
        args = self._args
        if args.audio:
            from ..audio.files import stream_recording

            self._recording = stream_recording(args.audio, progress=True)
        loudspeaker = None if args.mute or args.speak_to else self._open_loudspeaker()
        if output := args.speak_to or loudspeaker:
            from ..table.mouth import Mouth

            self._mouth = Mouth(self._lobby, self._settings, self._report, output, args.voice)
            self._parts.callback(self._mouth.close)
        if not (args.typed or args.audio):
            self._open_microphone(loudspeaker)
        self._parts.callback(self._ears.close)

    def welcome(self, host: Host) -> None:
        """Greets the table, and starts listening."""
        wanted = self._args.sound_check
        check = (not self._args.names if wanted is None else wanted) and host.night.history.last is None
        if not (check := check and self.has_source):
            host.greet()
            if self.has_source and (warnings := alike_warnings(host)):
                host.say(*warnings)
        if self.has_source:
            self._ears.start(lambda: self._listen(host, check))

    def tick(self) -> None:
        if self._check:
            self._check.check.tick()

    def finish_speaking(self) -> None:
        if self._mouth:
            self._mouth.finish()

    def close(self) -> None:
        self._parts.close()

    def _listen(self, host: Host, check: bool) -> None:
        """In the ears' thread."""
        from ..hearing.engines import load_recogniser

        grammar = self._loop.call(host.situation).result().phrases.grammar
        try:
            recogniser = load_recogniser(
                options.engine_from(self._args, self._settings), grammar, self._report
            )
        except UserError as error:
            if self._recording is not None:
                raise
            self._report(f"{error} Until then, type or tap the commands.")
            self._loop.post(lambda: self._do_without_ears(host, check))
            return
        self._loop.call(lambda: self._ready(host, recogniser.name, check)).result()
        audience = Audience(self._partner, self._needs_press)
        if self._recording is not None:
            self.before_recording()
            self._ears.hear_recording(self._recording, recogniser, audience)
            self._loop.stop()
        elif self._microphone:
            slow = host.script.line("too_slow")
            self._ears.hear_microphone(
                self._microphone, recogniser, audience, self._host_said, lambda: self._report(slow)
            )

    def _partner(self) -> Partner | None:
        return self._check if self._check and self._check.check.running else self._lobby.host

    def _needs_press(self) -> bool:
        return self._lobby.host is not None and self._lobby.host.attention.mode == "push"

    def _host_said(self, seconds: float) -> str:
        return self._mouth.speaker.recent_text(seconds) if self._mouth else ""

    def _ready(self, host: Host, engine: str, check: bool) -> None:
        if self._args.whisper_size:
            self._settings.remember(whisper_size=self._args.whisper_size)
        if self._args.json:
            json_lines.print_listening(engine)
        if check and host.night.history.last is None:
            sound_check = SoundCheck(host, self._lobby.notices, self._settings, engine)
            self._check = _Checking(sound_check, host, self._ears)
            sound_check.begin()

    def _do_without_ears(self, host: Host, check: bool) -> None:
        self._microphone = None
        if check:
            host.greet()
        self.on_deaf()

    def _open_loudspeaker(self) -> "Loudspeaker | None":
        from ..audio.loudspeaker import Loudspeaker

        device = self._device("output")
        try:
            return Loudspeaker(device, self._report)
        except UserError as error:
            self._report(f"{error} Carrying on without a voice.")
            return None

    def _open_microphone(self, loudspeaker: "Loudspeaker | None") -> None:
        from ..audio.microphone import Microphone

        device = self._device("input")
        try:
            self._microphone = Microphone(device, self._report, echo_of=loudspeaker)
            self._parts.callback(self._microphone.close)
        except UserError as error:
            self._report(f"{error} Until then, type or tap the commands.")

    def _device(self, kind: "Kind") -> str | None:
        """One that is named must exist. One that is only remembered gives way to the default."""
        from ..audio.devices import pick

        key = f"{kind}_device"
        if (named := getattr(self._args, key)) is not None:
            self._settings.remember(**{key: None if named == "default" else pick(kind, named).name})
        remembered: str | None = getattr(self._settings.current, key)
        try:
            return remembered and (named or pick(kind, remembered).name)
        except UserError:
            self._report(f"{remembered} is not connected, so the system's default is used.")
            return None

    def _report(self, text: str) -> None:
        self._loop.post(lambda: self._lobby.notices.trouble(text))
