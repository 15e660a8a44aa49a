"""The doctor's checks of the voice and the devices, chosen as `play` would choose them."""

import argparse
import math
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

import numpy as np

from ..audio import devices
from ..audio.devices import PURE_SILENCE, SETTINGS, Kind
from ..audio.loudspeaker import Loudspeaker
from ..audio.microphone import Microphone
from ..audio.samples import silence
from ..downloads import store
from ..errors import UserError
from ..storage.settings import Settings
from ..table.roll_call import CLIPPED_PEAK, QUIET_PEAK
from ..voice.renderer import SYSTEM, Renderer, voice_called, voice_model

_LISTEN_SECONDS = 4.0
_STALLED_SECONDS = 5.0
_SPEED = 0.85


class SoundChecks:
    def __init__(self, args: argparse.Namespace, settings: Settings, note: Callable[[str], None]) -> None:
        self.spoken = silence(0)
        self._args, self._settings, self._note = args, settings, note
        self._parts = ExitStack()

    def portaudio(self) -> str:
        return str(devices.portaudio().get_portaudio_version()[1].split(",")[0])

    def voice(self, phrase: str) -> str:
        voice = self._voice_at_hand()
        trouble: list[str] = []
        with closing(Renderer(voice)) as renderer:
            renderer.on_trouble = trouble.append
            self.spoken = renderer.render(phrase, speed=_SPEED)
        if trouble:
            raise UserError(trouble[-1])
        return voice

    def microphone(self) -> str:
        self._microphone = self._parts.enter_context(closing(Microphone(self._device("input"), self._note)))
        return self._microphone.name

    def loudspeaker(self) -> str:
        with closing(Loudspeaker(self._device("output"), self._note)) as loudspeaker:
            loudspeaker.play(np.concatenate([self.spoken, silence(0.3 + loudspeaker.latency)]))
            deadline = time.monotonic() + loudspeaker.pending + _STALLED_SECONDS
            while not loudspeaker.played or loudspeaker.pending:
                if time.monotonic() > deadline:
                    raise UserError(f"{loudspeaker.name} takes no sound. Check {SETTINGS}.")
                time.sleep(0.05)
            return loudspeaker.name + (": you should have heard a card named" if len(self.spoken) else "")

    def level(self) -> str:
        peak = self._peak(0)
        if peak is None or peak < QUIET_PEAK:
            self._note("Say something...")
            peak = self._peak(_LISTEN_SECONDS, peak)
        if peak is None:
            raise UserError(f"The microphone sends nothing. Check {SETTINGS}.")
        if peak == 0:
            raise UserError(PURE_SILENCE)
        found = f"peak {20 * math.log10(peak):.0f} dB"
        if peak < QUIET_PEAK:
            return f"{found}: if you spoke, move closer or raise the input volume"
        return f"{found}: lower the input volume if speech is misheard" if peak > CLIPPED_PEAK else found

    def close(self) -> None:
        self._parts.close()

    def _peak(self, seconds: float, peak: float | None = None) -> float | None:
        """The largest sample of those waiting, and of those to come until there is speech or time is up."""
        deadline = time.monotonic() + seconds
        while True:
            patience = max(deadline - time.monotonic(), 0) if (peak or 0) < QUIET_PEAK else 0
            if (samples := self._microphone.read(patience)) is None:
                return peak
            peak = max(peak or 0, float(np.abs(samples).max()))

    def _device(self, kind: Kind) -> str | None:
        named: str | None = getattr(self._args, f"{kind}_device")
        remembered: str | None = getattr(self._settings, f"{kind}_device")
        if named is not None or remembered is None:
            return None if named == "default" else named
        return devices.if_connected(kind, remembered, self._note)

    def _voice_at_hand(self) -> str:
        """Never one that would start a download."""
        voice: str | None = self._args.voice or self._settings.voice
        if voice and not self._args.voice and not voice_called(voice):
            self._note(f"The remembered voice {voice} is not installed, so the usual one is used.")
            voice = None
        if (model := voice_model(voice)) is None:
            return voice or SYSTEM
        if store.find(model):
            return model.replace("-", ":", 1)
        fix = f"Run: pyramid-host models download {model}"
        if self._args.voice:
            raise UserError(f"{model} is not here. {fix}")
        self._note(f"{model} is not here, so the system's voice stands in. {fix}")
        return SYSTEM
