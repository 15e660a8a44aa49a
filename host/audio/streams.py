"""One PortAudio stream, which can be shut and opened again on whichever device is there."""

import logging
import math
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ..errors import UserError
from . import devices
from .devices import NOUNS, SETTINGS, Device, Kind
from .samples import RATE

BLOCK_SECONDS = 0.04  # each wake-up costs; 20 ms blocks take half as much processor time again
LATENCY_SECONDS = 0.08  # less, and the callbacks miss their turn while the recogniser works
BUFFER_BLOCKS = round(10 / BLOCK_SECONDS)  # kept for a reader that is busy; older ones are dropped
STALLED_SECONDS = 3.0
CLOSE_SECONDS = 2.0
SILENT_SECONDS = 4.0

_log = logging.getLogger(__name__)
_closing: list[threading.Thread] = []


def is_any_stuck() -> bool:
    """Whether a stream's closing has hung."""
    _closing[:] = [thread for thread in _closing if thread.is_alive()]
    return bool(_closing)


class Stream:
    """Calls `move(buffer, stream)` for each block of float32 frames, to read them or to fill them.

    The watcher opens it, and calls its methods under its lock.
    """

    def __init__(
        self,
        kind: Kind,
        wanted: int | str | None,
        move: Callable[[Any, "Stream"], None],
        on_trouble: Callable[[str], None],
        busy: Callable[[], bool] = lambda: False,
        on_silence: Callable[[], None] = lambda: None,
    ) -> None:
        self.kind = kind
        self.on_trouble = on_trouble
        self.busy = busy
        self.lost = False
        self.silent = False  # a muted or denied microphone gives zeros, and no error (sounddevice issue 267)
        self.failed_at = -math.inf
        self.latency = 0.0
        self.device: Device | None = None  # the one used last
        self._wanted = None if wanted in (None, "") else str(wanted)
        self._move = move
        self._stream: Any = None
        self._opening = object()  # stands for the stream that may call back
        self._gaps = 0
        self._on_silence = on_silence
        self._zeros = 0.0  # seconds of them, up to now
        self._patience = SILENT_SECONDS
        self._has_sound = False  # since it was opened
        self._working: list[str] = []  # the microphones that have given sound, the earliest first

    @property
    def name(self) -> str:
        return self.device.name if self.device else ""

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    @property
    def stalled(self) -> bool:
        return not self._stream.active or time.monotonic() - self._last_block > STALLED_SECONDS

    def choice(self, among: Sequence[Device]) -> Device | None:
        """The device that this stream should be on.

        A loudspeaker follows the system's default. A microphone that works does not: opening a Bluetooth
        loudspeaker's microphone drops its music to telephone quality.
        """
        present = {device.full_name for device in among}
        kept = next((name for name in self._working if name in present), None)
        with suppress(UserError):
            return devices.pick(self.kind, self._wanted or kept, among)
        return None

    def check_for_silence(self) -> None:
        """Notes a microphone that works, and tells once of one that has fallen silent."""
        if self._has_sound and self.device and self.device.full_name not in self._working:
            self._working.append(self.device.full_name)
        was_silent, self.silent = self.silent, self._zeros >= self._patience
        if self.silent and not was_silent:
            self._on_silence()
        elif was_silent and not self.silent:
            self._patience *= 4  # noise suppression gives zeros too, whenever the room is quiet

    def open(self) -> None:
        """Raises UserError."""
        self._open(devices.pick(self.kind, self._wanted))

    def close(self) -> None:
        self.shut()
        if self._gaps:
            _log.info("The %s missed its turn %d times", NOUNS[self.kind], self._gaps)

    def shut(self) -> None:
        """On macOS closing may never return (PortAudio issue 1174), so it is left to a thread of its own."""
        stream, self._stream, self._opening = self._stream, None, object()
        if stream is not None:
            closing = threading.Thread(target=stream.close, name="audio closer", daemon=True)
            closing.start()
            closing.join(CLOSE_SECONDS)
            _closing.append(closing)

    def reopen(self) -> None:
        """Only while PortAudio's list of devices is up to date."""
        with suppress(UserError, devices.portaudio().PortAudioError):
            if device := self.choice(devices.list_devices(self.kind)):
                self._open(device)
                self.lost = False

    def _open(self, device: Device) -> None:
        sounddevice = devices.portaudio()
        opener = sounddevice.RawInputStream if self.kind == "input" else sounddevice.RawOutputStream
        # The system converts a microphone's rate with less delay than our resampler, which works in bursts.
        rates = [RATE, device.rate] if self.kind == "input" else [device.rate]
        # Some hardware takes only its own rate, or its full set of channels.
        for rate, channels in dict.fromkeys(product(rates, [min(device.channels, 2), 1, device.channels])):
            self.channels, self.rate, self.block = channels, rate, round(rate * BLOCK_SECONDS)
            self._has_sound = False
            try:
                self._stream = opener(
                    device=device.number,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=self.block,
                    latency=LATENCY_SECONDS,
                    callback=partial(self._callback, self._opening),
                )
                self._stream.start()
            except sounddevice.PortAudioError as error:
                self.shut()
                cause = error.args[0]
            else:
                self._last_block = time.monotonic()  # opening may have waited for the user's permission
                self.device, self.latency = device, float(self._stream.latency)
                self._wanted = self._wanted and device.full_name
                _log.info("The %s is %s (%s), at %d Hz", NOUNS[self.kind], device.name, device.api, rate)
                return
        raise UserError(
            f"Cannot use the {NOUNS[self.kind]} {device.name!r} ({cause}). "
            f"Close other programs that use it, and check {SETTINGS}."
        )

    def _callback(self, opening: object, buffer: Any, _frames: int, _time: object, fault: object) -> None:
        if opening is self._opening:
            self._last_block = time.monotonic()
            self._gaps += bool(fault)
            if self.kind == "input":
                self._zeros += BLOCK_SECONDS
                if np.frombuffer(buffer, np.float32).any():
                    self._zeros, self._has_sound = 0.0, True
            self._move(buffer, self)
        elif self.kind == "output":  # it has been given up on, and must not repeat its last block
            buffer[:] = bytes(len(buffer))
