"""The microphone as blocks in the host's own format, without the host's own voice."""

import math
import threading
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .convert import Converter
from .echo import EchoCanceller
from .loudspeaker import QUIET, Loudspeaker
from .samples import RATE, Samples, silence
from .streams import BLOCK_SECONDS, Stream

BUFFER_SECONDS = 10  # beyond this the oldest sound is dropped
FEWEST_BLOCKS, MOST_BLOCKS = 2, 5  # in one read; waking the reader for every block would cost more
METER_RANGE_DB = 60


class _Block(NamedTuple):
    frames: bytes
    rate: int
    channels: int
    played: Samples


class Microphone:
    def __init__(
        self,
        device: int | str | None,
        on_trouble: Callable[[str], None],
        *,
        echo_of: Loudspeaker | None = None,
    ) -> None:
        self.level = 0.0  # of the last block read: 0 at -60 dB, 1 at full scale
        self._blocks: deque[_Block] = deque(maxlen=round(BUFFER_SECONDS / BLOCK_SECONDS))
        self._arrived = threading.Event()
        self._rate = 0
        self._canceller = EchoCanceller() if echo_of else None
        self._played = echo_of.played if echo_of else deque()
        self._played.clear()
        self._spare: deque[int] = deque(maxlen=25)
        self._reference = silence(0)
        self._stream = Stream("input", device, self._take, on_trouble)

    @property
    def name(self) -> str:
        return self._stream.device.name

    @property
    def backlog(self) -> float:
        """Seconds of sound waiting to be read."""
        return len(self._blocks) * BLOCK_SECONDS

    def read(self, timeout: float | None = None) -> Samples | None:
        """Up to about 0.1 s of sound, or None if none came in time."""
        while True:
            self._arrived.clear()
            if len(self._blocks) < FEWEST_BLOCKS and not self._arrived.wait(timeout):
                if self._stream.lost:
                    self.level = 0.0
                return None
            samples = self._convert(
                [self._blocks.popleft() for _ in range(min(len(self._blocks), MOST_BLOCKS))]
            )
            if len(samples):
                break
        if self._canceller:
            played, self._reference = self._reference[: len(samples)], self._reference[len(samples) :]
            samples = self._canceller.process(samples, played)
        decibels = 10 * math.log10(float(samples @ samples) / len(samples) + 1e-12)
        self.level = min(max(1 + decibels / METER_RANGE_DB, 0.0), 1.0)
        return samples

    def close(self) -> None:
        self._stream.close()

    def _convert(self, blocks: list[_Block]) -> Samples:
        if not blocks:
            return silence(0)
        last = blocks[-1]
        blocks = [block for block in blocks if (block.rate, block.channels) == (last.rate, last.channels)]
        if last.rate != self._rate:
            # By the block's length, so that an odd rate still gives as many samples as were played.
            self._converter = Converter(round(last.rate * BLOCK_SECONDS) / BLOCK_SECONDS, RATE)
            self._rate, self._reference = last.rate, silence(0)
        if self._canceller:
            self._reference = np.concatenate([self._reference, *(block.played for block in blocks)])
        frames = np.frombuffer(b"".join(block.frames for block in blocks), np.float32)
        return self._converter.convert(frames.reshape(-1, last.channels))

    def _take(self, buffer: Any, stream: Stream) -> None:
        self._blocks.append(_Block(bytes(buffer), stream.rate, stream.channels, self._next_played()))
        if len(self._blocks) >= FEWEST_BLOCKS:
            self._arrived.set()

    def _next_played(self) -> Samples:
        """One played block for each recorded one, so that the echo's delay holds steady."""
        self._spare.append(len(self._played))
        # If played blocks pile up (clocks drift, streams stall), the echo would come before its cause.
        if min(self._spare) > 2:
            for _ in range(min(self._spare) - 1):
                self._played.popleft()
            self._spare.append(1)
        return self._played.popleft() if self._played else QUIET
