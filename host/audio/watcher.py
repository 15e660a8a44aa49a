"""Keeps the streams running through unplugging, new devices, and sleep and wake.

One thread watches them all, because PortAudio sees new devices only when it restarts, which ends every
stream. So it restarts only when a fresh look at the devices shows that a stream would gain by it, or
when a stream drops out: Windows' MME numbers devices by position, so after an unplugging the old numbers
lead to other devices (sounddevice issue 427).
"""

import atexit
import threading
import time
from collections.abc import Container
from contextlib import suppress

from ..errors import UserError
from . import devices
from .devices import NOUNS, Device, Kind
from .streams import Stream, is_any_stuck

CHECK_SECONDS = 0.5
ASLEEP_SECONDS = 5.0
LOOK_EVERY_SECONDS = 10.0  # while the host speaks; for a device that is missing, sooner at first
SAME_TROUBLE_SECONDS = 30.0  # a device that fails again this soon is not reported again

Listing = dict[Kind, list[Device]]


class Watcher:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._streams: list[Stream] = []
        self._thread: threading.Thread | None = None
        self._restarted_for: Listing | None = None
        self._restart_due = False
        self._looked_at = 0.0
        self._search_gap = 1.0

    def add(self, stream: Stream, *, wait: bool) -> None:
        """Opens it. Raises UserError if that cannot be done, unless told to `wait` for its device."""
        devices.portaudio()  # without it, waiting would be no use
        with self._lock:
            try:
                stream.open()
            except UserError as error:
                if not wait:
                    raise
                stream.lost = True
                stream.on_trouble(f"{error} It will be used as soon as it is there.")
            self._streams.append(stream)
            if self._thread is None:
                self._looked_at = time.monotonic()
                self._thread = threading.Thread(target=self._run, name="audio watcher", daemon=True)
                self._thread.start()
                atexit.register(self._leave)  # before sounddevice's own handler ends PortAudio under us

    def remove(self, stream: Stream) -> None:
        with self._lock:
            if stream in self._streams:
                self._streams.remove(stream)
            stream.close()

    def _leave(self) -> None:
        for stream in list(self._streams):
            self.remove(stream)
        if is_any_stuck():
            devices.portaudio()._initialized = 0  # which makes its own handler do nothing

    def _run(self) -> None:
        devices.prepare_thread()
        while True:
            before = time.time()  # the monotonic clock stops during sleep on some systems
            time.sleep(CHECK_SECONDS)
            overslept = time.time() - before - CHECK_SECONDS
            with self._lock:
                if overslept > ASLEEP_SECONDS and self._streams:
                    self._restart()
                    self._streams[0].on_trouble("The computer was asleep, so the sound was started again.")
                # Whatever held this thread up, such as a slow opening, may have held up the callbacks too.
                if time.time() - before < 2 * CHECK_SECONDS:
                    self._mend()
                if self._restart_due and not any(stream.busy() for stream in self._streams):
                    self._restart()
                is_look_due = self._is_look_due()
            if is_look_due:
                self._look()

    def _mend(self) -> None:
        for stream in self._streams:
            stream.check_for_silence()
        failed = [one for one in self._streams if not one.lost and (not one.is_open or one.stalled)]
        if not failed:
            return
        for stream in failed:
            stream.lost = True
        self._restarted_for, self._search_gap = None, 1.0
        names = [stream.name for stream in failed]
        self._restart(quietly=failed)
        for stream, name in zip(failed, names, strict=True):
            if stream.name != name:
                stream.on_trouble(f"The {NOUNS[stream.kind]} dropped out. It is now {stream.name}.")
            elif time.monotonic() - stream.failed_at > SAME_TROUBLE_SECONDS:
                then = (
                    "It will be used again as soon as it is back." if stream.lost else "It is working again."
                )
                stream.on_trouble(f"The {NOUNS[stream.kind]} dropped out. {then}")
            stream.failed_at = time.monotonic()

    def _reopen(self, stream: Stream) -> None:
        before = stream.name
        stream.reopen()
        if stream.name != before:
            stream.on_trouble(f"The {NOUNS[stream.kind]} is now {stream.name}.")

    def _is_look_due(self) -> bool:
        """A look takes a tenth of a second of the processor, so a silent host takes none."""
        since = time.monotonic() - self._looked_at
        if any(stream.lost or stream.silent for stream in self._streams):
            return since > self._search_gap
        return since > LOOK_EVERY_SECONDS and any(stream.busy() for stream in self._streams)

    def _look(self) -> None:
        listing = devices.look_afresh()
        with self._lock:
            self._looked_at = time.monotonic()
            self._search_gap = min(2 * self._search_gap, LOOK_EVERY_SECONDS)
            if listing and listing != self._restarted_for:
                gains = any(_would_gain(stream, listing) for stream in self._streams)
                self._restart_due, self._restarted_for = gains, listing if gains else None
            elif listing and not self._restart_due:  # the numbers hold, and a device may be free by now
                for stream in self._streams:
                    if stream.lost:
                        self._reopen(stream)

    def _restart(self, quietly: Container[Stream] = ()) -> None:
        self._restart_due = False
        sounddevice = devices.portaudio()
        for stream in self._streams:
            stream.shut()
        if not is_any_stuck():  # ending PortAudio closes every stream, so it would hang too
            # sounddevice has no public way to look for devices again.
            for step in (sounddevice._terminate, sounddevice._initialize):
                with suppress(sounddevice.PortAudioError):
                    step()
        for stream in self._streams:
            if stream in quietly:
                stream.reopen()
            else:
                self._reopen(stream)


def _would_gain(stream: Stream, listing: Listing) -> bool:
    choice = stream.choice(listing[stream.kind])
    if choice is None or stream.lost:
        return choice is not None
    # Hardware that we hold alone is hidden from others, so the default that they see is not the real one.
    return choice.name != stream.name and any(device.name == stream.name for device in listing[stream.kind])


WATCHER = Watcher()
