"""The microphone as blocks in the host's own format, without the host's own voice."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .convert import Converter
from .echo import EchoCanceller
from .loudspeaker import Loudspeaker
from .pairing import Pairing
from .samples import RATE, Samples, silence
from .streams import BLOCK_SECONDS, BUFFER_BLOCKS, Stream

FEWEST_BLOCKS, MOST_BLOCKS = 2, 3  # in one read; waking the reader for every block would cost more
METER_RANGE_DB = 60


class _Block(NamedTuple):
    frames: bytes
    rate: int
    channels: int


class Microphone:
    def __init__(
        self,
        device: int | str | None,
        on_trouble: Callable[[str], None],
        *,
        echo_of: Loudspeaker | None = None,
    ) -> None:
        self.level = 0.0  # of the last block read: 0 at -60 dB, 1 at full scale
        self._blocks: deque[_Block] = deque(maxlen=BUFFER_BLOCKS)
        self._arrived = threading.Event()
        self._rate = 0
        self._canceller = EchoCanceller()
        self._pairing = Pairing(echo_of.played) if echo_of else None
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
        """About 0.1 s of sound, or None if none came in time. For one thread only."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            self._arrived.clear()
            if len(self._blocks) >= FEWEST_BLOCKS and len(samples := self._next_samples()):
                decibels = 10 * math.log10(float(samples @ samples) / len(samples) + 1e-12)
                self.level = min(max(1 + decibels / METER_RANGE_DB, 0.0), 1.0)
                return samples
            if not self._arrived.wait(None if deadline is None else deadline - time.monotonic()):
                if self._stream.lost:
                    self.level = 0.0
                return None

    def close(self) -> None:
        self._stream.close()

    def _next_samples(self) -> Samples:
        if self._pairing is None:
            return self._convert(min(len(self._blocks), MOST_BLOCKS))
        played = self._pairing.take(len(self._blocks), MOST_BLOCKS)
        samples = self._convert(len(played))
        # The resampler keeps some of the microphone's samples back, so their partners wait too.
        reference = np.concatenate([self._reference, *played])
        self._reference = reference[len(samples) :]
        return self._canceller.process(samples, reference[: len(samples)])

    def _convert(self, count: int) -> Samples:
        if not count:
            return silence(0)
        blocks = [self._blocks.popleft() for _ in range(count)]
        _, rate, channels = blocks[-1]
        if rate != self._rate:  # the first device, or its replacement
            # By the block's length, so that an odd rate still gives as many samples as were played.
            self._converter = Converter(round(rate * BLOCK_SECONDS) / BLOCK_SECONDS, RATE)
            self._rate, self._reference = rate, silence(0)
        size = len(blocks[-1].frames)
        frames = b"".join(block.frames if len(block.frames) == size else bytes(size) for block in blocks)
        return self._converter.convert(np.frombuffer(frames, np.float32).reshape(-1, channels))

    def _take(self, buffer: Any, stream: Stream) -> None:
        self._blocks.append(_Block(bytes(buffer), stream.rate, stream.channels))
        if len(self._blocks) >= FEWEST_BLOCKS:
            self._arrived.set()
