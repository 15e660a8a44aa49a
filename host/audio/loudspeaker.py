"""Plays samples, and tells the microphone what was played."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
import soxr

from .samples import RATE, Samples, silence
from .streams import BLOCK_SECONDS, BUFFER_BLOCKS, Stream
from .watcher import WATCHER

QUIET = silence(BLOCK_SECONDS)
BLOCK = len(QUIET)


class Loudspeaker:
    """The stream stays open between lines: a reply starts at once, and the echo's delay stays the same."""

    def __init__(
        self, device: int | str | None, on_trouble: Callable[[str], None], *, wait: bool = False
    ) -> None:
        """Raises UserError if it cannot be opened, unless told to `wait` for it."""
        self.echo_delay = 0.0  # in seconds, as the microphone has measured it
        self.played: deque[Samples] = deque(maxlen=2 * BUFFER_BLOCKS)  # every block, silent ones too
        self._queue: deque[tuple[bytes, Samples]] = deque()  # in the device's format, and in the host's
        self._stream = Stream("output", device, self._fill, on_trouble, busy=lambda: self.pending > 0)
        WATCHER.add(self._stream, wait=wait)

    @property
    def name(self) -> str:
        return self._stream.name

    @property
    def latency(self) -> float:
        """Seconds until what is handed over now is heard. Wireless loudspeakers do not report theirs."""
        return max(self._stream.latency, self.echo_delay)

    @property
    def pending(self) -> float:
        """Seconds still to be handed to the device."""
        if self._stream.lost:
            self._queue.clear()  # it would be stale by the time the device is back
        return len(self._queue) * BLOCK_SECONDS

    def play(self, samples: Samples) -> None:
        """Queue samples and return at once. They are dropped while the device is away."""
        stream = self._stream
        if stream.lost or not len(samples):
            return
        blocks = np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK)
        mono = soxr.resample(blocks.ravel(), RATE, stream.block / BLOCK_SECONDS).clip(-1, 1)
        frames = np.resize(mono, (len(blocks), stream.block)).repeat(stream.channels, axis=1)
        self._queue.extend([(frame.tobytes(), block) for frame, block in zip(frames, blocks, strict=True)])

    def stop(self) -> None:
        self._queue.clear()

    def close(self) -> None:
        WATCHER.remove(self._stream)
        self.stop()

    def _fill(self, buffer: Any, stream: Stream) -> None:
        try:
            frames, block = self._queue.popleft()
        except IndexError:
            frames, block = b"", QUIET
        if len(frames) != len(buffer):  # nothing to play, or made for a device that has since been replaced
            frames, block = bytes(len(buffer)), QUIET
        buffer[:] = frames
        self.played.append(block)
