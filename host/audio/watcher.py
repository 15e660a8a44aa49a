"""Keeps the streams running through unplugging, new devices, and sleep and wake.

One thread watches them all, because PortAudio sees new devices only when it restarts, which ends every
stream. So it restarts only when a fresh look at the devices shows that a stream would gain by it.
"""

import atexit
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from . import devices
from .devices import NOUNS, Device, Kind

if TYPE_CHECKING:
    from .streams import Stream

CHECK_SECONDS = 0.5
ASLEEP_SECONDS = 5.0
LOOK_EVERY_SECONDS = 10.0  # while the host speaks; for a device that is missing, sooner at first
SAME_TROUBLE_SECONDS = 30.0  # a device that fails again this soon is not reported again

Listing = dict[Kind, list[Device]]


class Watcher:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._streams: list[Stream] = []
        self._thread: threading.Thread | None = None
        self._closing: list[threading.Thread] = []
        self._restarted_for: Listing | None = None
        self._restart_due = False
        self._looked_at = 0.0
        self._search_gap = 1.0

    def add(self, stream: "Stream") -> None:
        self._streams.append(stream)
        if self._thread is None:
            self._looked_at = time.monotonic()
            self._thread = threading.Thread(target=self._run, name="audio watcher", daemon=True)
            self._thread.start()
            atexit.register(self._leave)  # before sounddevice's own handler ends PortAudio under the watcher

    def remove(self, stream: "Stream") -> None:
        with self.lock:
            if stream in self._streams:
                self._streams.remove(stream)
            stream.shut()

    def wait_with_restart_for(self, closing: threading.Thread) -> None:
        """Ending PortAudio closes every stream, so it would hang on one whose closing has hung."""
        self._closing = [thread for thread in (*self._closing, closing) if thread.is_alive()]

    @property
    def _is_stuck(self) -> bool:
        return any(thread.is_alive() for thread in self._closing)

    def _leave(self) -> None:
        for stream in list(self._streams):
            self.remove(stream)
        if self._is_stuck:
            devices.portaudio()._initialized = 0  # which makes its own handler do nothing

    def _run(self) -> None:
        while True:
            before = time.time()  # the monotonic clock stops during sleep on some systems
            time.sleep(CHECK_SECONDS)
            overslept = time.time() - before - CHECK_SECONDS
            with self.lock:
                if overslept > ASLEEP_SECONDS and self._streams:
                    self._restart()
                    self._streams[0].on_trouble("The computer was asleep, so the sound was started again.")
                if overslept < CHECK_SECONDS:  # or whatever held this thread up has held up the callbacks too
                    for stream in self._streams:
                        self._mend(stream)
                if self._restart_due and not any(stream.busy() for stream in self._streams):
                    self._restart()
                is_look_due = self._is_look_due()
            if is_look_due:
                self._look()

    def _mend(self, stream: "Stream") -> None:
        if stream.lost:
            self._reopen(stream)
        elif not stream.is_open or stream.stalled:
            reported = time.monotonic() - stream.failed_at < SAME_TROUBLE_SECONDS
            stream.lost, self._restarted_for, self._search_gap = True, None, 1.0
            stream.shut()
            stream.reopen()
            if not reported:
                then = (
                    "It will be used again as soon as it is back." if stream.lost else "It is working again."
                )
                stream.on_trouble(f"The {NOUNS[stream.kind]} dropped out. {then}")
            stream.failed_at = time.monotonic()

    def _reopen(self, stream: "Stream") -> None:
        before = stream.name
        stream.reopen()
        if stream.name != before:
            stream.on_trouble(f"The {NOUNS[stream.kind]} is now {stream.name}.")

    def _is_look_due(self) -> bool:
        """A look takes a tenth of a second of the processor, so a silent host takes none."""
        since = time.monotonic() - self._looked_at
        if any(stream.lost for stream in self._streams):
            return since > self._search_gap
        return since > LOOK_EVERY_SECONDS and any(stream.busy() for stream in self._streams)

    def _look(self) -> None:
        listing = devices.look_afresh()
        with self.lock:
            self._looked_at = time.monotonic()
            self._search_gap = min(2 * self._search_gap, LOOK_EVERY_SECONDS)
            is_news = listing and listing != self._restarted_for
            if listing and is_news and any(_would_gain(stream, listing) for stream in self._streams):
                self._restart_due, self._restarted_for = True, listing

    def _restart(self) -> None:
        self._restart_due = False
        sounddevice = devices.portaudio()
        for stream in self._streams:
            stream.shut()
        if not self._is_stuck:
            # sounddevice has no public way to look for devices again.
            for step in (sounddevice._terminate, sounddevice._initialize):
                with suppress(sounddevice.PortAudioError):
                    step()
        for stream in self._streams:
            self._reopen(stream)


def _would_gain(stream: "Stream", listing: Listing) -> bool:
    choice = stream.choice(listing[stream.kind])
    if choice is None or stream.lost:
        return choice is not None
    # Hardware that we hold alone is hidden from others, so the default that they see is not the real one.
    return choice.name != stream.name and any(device.name == stream.name for device in listing[stream.kind])


WATCHER = Watcher()
