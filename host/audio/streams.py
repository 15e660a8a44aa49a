"""Keeps PortAudio streams running through unplugging, and through sleep and wake.

One thread watches them all: PortAudio sees new devices only when it restarts, which ends every stream.
"""

import atexit
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..errors import UserError
from . import devices
from .devices import NOUNS, SETTINGS, Device, Kind

BLOCK_SECONDS = 0.04  # each wake-up costs; 20 ms blocks take twice the processor time
LATENCY_SECONDS = 0.08  # less, and the callbacks miss their turn while the recogniser works
BUFFER_BLOCKS = round(10 / BLOCK_SECONDS)  # kept for a reader that is busy; older ones are dropped
CHECK_SECONDS = 0.5
STALLED_SECONDS = 3.0
ASLEEP_SECONDS = 5.0
LONGEST_RESCAN_GAP = 20.0
SAME_TROUBLE_SECONDS = 30.0  # a device that fails again this soon is not reported again

_lock = threading.RLock()
_streams: list["Stream"] = []
_watcher: threading.Thread | None = None


class Stream:
    """Calls `move(buffer, stream)` for each block of float32 frames, to read them or to fill them."""

    def __init__(
        self,
        kind: Kind,
        wanted: int | str | None,
        move: Callable[[Any, "Stream"], None],
        on_trouble: Callable[[str], None],
        busy: Callable[[], bool] = lambda: False,
    ) -> None:
        self.kind = kind
        self.on_trouble = on_trouble
        self.busy = busy
        self.lost = False
        self.failed_at = -math.inf
        self._move = move
        self._stream: Any = None
        with _lock:
            device = devices.pick(kind, wanted)
            self._name = (
                None if wanted in (None, "") else device.name
            )  # numbers change as devices come and go
            self._open(device)
            _watch(self)

    def close(self) -> None:
        with _lock:
            if self in _streams:
                _streams.remove(self)
            self.shut()

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    @property
    def stalled(self) -> bool:
        return not self._stream.active or time.monotonic() - self._last_block > STALLED_SECONDS

    def shut(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            with _quietly():
                stream.close(ignore_errors=True)

    def reopen(self) -> None:
        with suppress(UserError, devices.portaudio().PortAudioError):
            same = [
                d for d in devices.list_devices(self.kind) if (d.name, d.api) == (self._name, self.device.api)
            ]
            self._open(same[0] if same else devices.pick(self.kind, self._name))
            self.lost = False

    def _open(self, device: Device) -> None:
        sounddevice = devices.portaudio()
        opener = sounddevice.RawInputStream if self.kind == "input" else sounddevice.RawOutputStream
        # Some hardware takes only its full set of channels.
        for channels in dict.fromkeys([min(device.channels, 2), 1, device.channels]):
            self.device, self.channels, self.rate = device, channels, device.rate
            self.block = round(device.rate * BLOCK_SECONDS)
            self._last_block = time.monotonic()
            try:
                with _quietly():
                    self._stream = opener(
                        device=device.number,
                        samplerate=self.rate,
                        channels=channels,
                        dtype="float32",
                        blocksize=self.block,
                        latency=LATENCY_SECONDS,
                        callback=self._callback,
                    )
                    self._stream.start()
                self.latency = float(self._stream.latency)
                return
            except sounddevice.PortAudioError as error:
                self.shut()
                cause = error.args[0]
        raise UserError(
            f"Cannot use the {NOUNS[self.kind]} {device.name!r} ({cause}). "
            f"Close other programs that use it, and check {SETTINGS}."
        )

    def _callback(self, buffer: Any, *_: object) -> None:
        self._last_block = time.monotonic()
        self._move(buffer, self)


def _watch(stream: Stream) -> None:
    global _watcher
    _streams.append(stream)
    if _watcher is None:
        _watcher = threading.Thread(target=_keep_running, name="audio watcher", daemon=True)
        _watcher.start()
        atexit.register(_close_all)  # before sounddevice's own handler ends PortAudio under the watcher


def _close_all() -> None:
    for stream in list(_streams):
        stream.close()


def _keep_running() -> None:
    rescan_gap, rescan_at = 1.0, 0.0
    while True:
        before = time.time()  # the monotonic clock stops during sleep on some systems
        time.sleep(CHECK_SECONDS)
        with _lock:
            news = _wake() if time.time() - before > ASLEEP_SECONDS else _mend()
            if all(stream.is_open for stream in _streams):
                rescan_gap, rescan_at = 1.0, 0.0
            elif time.monotonic() >= rescan_at and not any(stream.busy() for stream in _streams):
                _rescan()
                # Each rescan leaves a gap in the stream that still works, so they get rarer.
                rescan_gap = min(2 * rescan_gap, LONGEST_RESCAN_GAP)
                rescan_at = time.monotonic() + rescan_gap
        for stream, message in news:
            stream.on_trouble(message)


def _wake() -> list[tuple[Stream, str]]:
    if not _streams:
        return []
    _rescan()
    return [(_streams[0], "The computer was asleep, so the sound was started again.")]


def _mend() -> list[tuple[Stream, str]]:
    news = []
    for stream in _streams:
        if stream.is_open and not stream.stalled:
            continue
        reported = time.monotonic() - stream.failed_at < SAME_TROUBLE_SECONDS
        stream.lost, stream.failed_at = True, time.monotonic()
        stream.shut()
        stream.reopen()
        if not reported:
            outcome = (
                "It will be used again as soon as it is back." if stream.lost else "It is working again."
            )
            news.append((stream, f"The {NOUNS[stream.kind]} dropped out. {outcome}"))
    return news


def _rescan() -> None:
    sounddevice = devices.portaudio()
    for stream in _streams:
        stream.shut()
    # sounddevice has no public way to look for devices again.
    for step in (sounddevice._terminate, sounddevice._initialize):
        with suppress(sounddevice.PortAudioError):
            step()
    for stream in _streams:
        stream.reopen()


@contextmanager
def _quietly() -> Iterator[None]:
    """PortAudio and ALSA print their failures to standard error, over the game."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
