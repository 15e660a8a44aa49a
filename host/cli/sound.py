"""Gives `play` its voice and its ears, from devices or files, and does without what is missing."""

import argparse
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ..errors import UserError
from ..hearing.speakers.voiceprint import Voiceprint
from ..reading import loading
from ..storage.settings import SettingsFile
from ..table.ears import Audience, Ears
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.reception import Reception, Wishes
from . import json_lines, options, voice_of

if TYPE_CHECKING:  # imported where needed, so that muted typed play starts without numpy
    from ..audio.devices import Kind
    from ..audio.loudspeaker import Loudspeaker
    from ..audio.microphone import Microphone
    from ..audio.samples import Samples
    from ..hearing.recogniser import Recogniser
    from ..table.mouth import Mouth


class Sound:
    def __init__(
        self,
        args: argparse.Namespace,
        lobby: Lobby,
        loop: Loop,
        ears: Ears,
        settings: SettingsFile,
        before_recording: Callable[[], None],
    ) -> None:
        self._args, self._lobby, self._loop, self._ears, self._settings = args, lobby, loop, ears, settings
        self._parts = ExitStack()
        self._mouth: Mouth | None = None
        self._microphone: Microphone | None = None
        self._started = False
        wishes = Wishes(args.sound_check, voices=not args.no_voices, live=not args.audio)
        self._reception = Reception(
            lobby, settings, wishes, (lambda: ears.position) if args.audio else time.monotonic
        )
        self._recording: Iterable[Samples] | None = None
        self._before_recording = before_recording
        self._only_input = False

    @property
    def has_source(self) -> bool:
        return self._recording is not None or (self._microphone is not None and not self._microphone.missing)

    def open(self, on_read: "Callable[[Samples], None]") -> None:
        """Raises UserError for what the command line got wrong. `on_read` gets all that is heard."""
        args = self._args
        voice_of.check(args.voice_of, [] if args.resume is not None else options.names_from(args.names))
        if args.audio:
            from ..audio.files import stream_recording

            self._recording = _passing(stream_recording(args.audio, progress=True), on_read)
        loudspeaker = None if args.mute or args.speak_to else self._open_loudspeaker()
        if output := args.speak_to or loudspeaker:
            from ..table.mouth import Mouth

            self._mouth = Mouth(self._lobby, self._settings, self._report, output, args.voice)
            self._mouth.announcer.someone_is_talking = lambda: self._ears.someone_is_talking
            self._parts.callback(self._mouth.close)
        if not (args.typed or args.audio):
            self._open_microphone(loudspeaker, on_read)
        self._parts.callback(self._ears.close)

    @property
    def can_meet(self) -> bool:
        """Whether the game can be set up by voice."""
        return self.has_source and self._reception.meets

    def meet(self) -> None:
        if self.can_meet:
            self._start_listening()

    def welcome(self, host: Host) -> None:
        """Greets the table, and starts listening."""
        self._reception.welcome(host, can_hear=self.has_source)
        if self.has_source or self._microphone:
            self._start_listening()

    def become_only_input(self) -> None:
        """From now on the game ends if the host cannot hear."""
        self._only_input = True

    def tick(self) -> None:
        self._reception.tick()

    def finish_speaking(self) -> None:
        if self._mouth:
            self._mouth.finish()

    def close(self) -> None:
        self._parts.close()

    def _start_listening(self) -> None:
        if not self._started:
            self._started = True
            self._ears.start(self._listen)

    def _listen(self) -> None:
        """In the ears' thread."""
        from ..hearing.engines import load_for_table, load_recogniser

        choice = options.engine_from(self._args, self._settings)
        audience = Audience(self._reception.partner, self._needs_press)
        if self._recording is not None:
            recogniser = load_recogniser(
                choice, self._loop.call(self._reception.grammar).result(), self._report
            )
            self._prepare(recogniser)
            self._before_recording()
            self._ears.hear_recording(self._recording, recogniser, audience)
            self._loop.stop()
        elif self._microphone:
            try:
                recogniser = load_for_table(choice, self._report, self._prepare)
            except UserError as error:
                self._report(f"{error} Until then, type or tap the commands.")
                self._loop.post(self._do_without_ears)
                return
            loading.prepare()  # only now, so that it does not hold up the recogniser
            slow = self._loop.call(lambda: self._reception.line("too_slow")).result()
            self._ears.hear_microphone(
                self._microphone, recogniser, audience, self._host_said, lambda: self._report(slow)
            )

    def _prepare(self, recogniser: "Recogniser") -> None:
        """In the thread that loaded it."""
        voices = voice_of.learn(self._args.voice_of, recogniser)
        self._loop.post(lambda: self._ready(recogniser.name, voices))

    def _needs_press(self) -> bool:
        return self._lobby.host is not None and self._lobby.host.attention.mode == "push"

    def _host_said(self, seconds: float) -> str:
        return self._mouth.announcer.recent_text(seconds) if self._mouth else ""

    def _ready(self, engine: str, voices: dict[str, list[Voiceprint]]) -> None:
        if self._args.whisper_size:
            self._settings.remember(whisper_size=self._args.whisper_size)
        if self._args.json:
            json_lines.print_listening(engine)
        self._reception.ready(engine, voices)

    def _do_without_ears(self) -> None:
        self._microphone = None
        self._reception.do_without_ears()
        if self._only_input:
            self._loop.stop()

    def _open_loudspeaker(self) -> "Loudspeaker | None":
        from ..audio.loudspeaker import Loudspeaker

        device = self._device("output")
        try:
            return Loudspeaker(device, self._report, wait=_is_attended())
        except UserError as error:
            self._report(f"{error} Carrying on without a voice.")
            return None

    def _open_microphone(
        self, loudspeaker: "Loudspeaker | None", on_read: "Callable[[Samples], None]"
    ) -> None:
        from ..audio.devices import PURE_SILENCE
        from ..audio.microphone import Microphone

        device = self._device("input")
        try:
            self._microphone = Microphone(
                device,
                self._report,
                echo_of=loudspeaker,
                wait=_is_attended(),
                on_silence=lambda: self._loop.post(lambda: self._lobby.notices.announce(PURE_SILENCE)),
                on_read=on_read,
            )
            self._parts.callback(self._microphone.close)
        except UserError as error:
            self._report(f"{error} Until then, type or tap the commands.")

    def _device(self, kind: "Kind") -> str | None:
        """One that is named must exist."""
        from ..audio.devices import if_connected, pick

        key = f"{kind}_device"
        if (named := getattr(self._args, key)) is not None:
            self._settings.remember(**{key: None if named == "default" else pick(kind, named).full_name})
        remembered: str | None = getattr(self._settings.current, key)
        return remembered and (named or if_connected(kind, remembered, self._report))

    def _report(self, text: str) -> None:
        self._loop.post(lambda: self._lobby.notices.trouble(text))


def _passing(blocks: "Iterable[Samples]", on_read: "Callable[[Samples], None]") -> "Iterable[Samples]":
    for block in blocks:
        on_read(block)
        yield block


def _is_attended() -> bool:
    """Someone at a terminal may yet plug in a missing device; a script will not."""
    return sys.stdin.isatty()
