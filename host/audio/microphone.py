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
from .watcher import WATCHER

# In a still room the reader is woken seldom, to spare the battery. Words last longer than these blocks,
# so it is back to every block well before a reply is due.
STILL_BLOCKS = 6
STILL_AFTER_SECONDS = 2.0
STANDS_OUT_DB = 6
FLOOR_RISE_DB = 0.5  # a second
LATE_ECHO_SECONDS = 0.8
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
        wait: bool = False,
        on_silence: Callable[[], None] = lambda: None,
        on_read: Callable[[Samples], None] = lambda samples: None,
    ) -> None:
        """Raises UserError if it cannot be opened, unless told to `wait` for it."""
        self.level = 0.0  # of the last block read: 0 at -60 dB, 1 at full scale
        self._blocks: deque[_Block] = deque(maxlen=BUFFER_BLOCKS)
        self._arrived = threading.Event()
        self._wanted = 1  # blocks, before the reader is woken
        self._floor = 0.0  # in decibels
        self._still_for = 0.0
        self._rate = 0
        self._on_trouble = on_trouble
        self._on_read = on_read
        self._echo_of = echo_of
        self._canceller = EchoCanceller()
        self._pairing = Pairing(echo_of.played) if echo_of else None
        self._reference = silence(0)
        self._stream = Stream("input", device, self._take, on_trouble, on_silence=on_silence)
        WATCHER.add(self._stream, wait=wait)

    @property
    def name(self) -> str:
        return self._stream.name

    @property
    def missing(self) -> bool:
        return self._stream.lost

    @property
    def silent(self) -> bool:
        """Whether it gives only zeros, as when it is muted or denied."""
        return self._stream.silent

    @property
    def backlog(self) -> float:
        """Seconds of sound waiting to be read."""
        return len(self._blocks) * BLOCK_SECONDS

    def player_spoke(self, seconds: float) -> bool:
        """Whether someone surely spoke over the host in the last `seconds` read. For the reading thread."""
        return self._canceller.player_spoke(seconds)

    def read(self, timeout: float | None = None) -> Samples | None:
        """The next 0.04 to 0.24 s of sound, or None if none came in time. For one thread only."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            self._arrived.clear()
            if len(self._blocks) >= self._wanted and len(samples := self._next_samples()):
                self._measure(samples)
                self._on_read(samples)
                return samples
            if not self._arrived.wait(None if deadline is None else deadline - time.monotonic()):
                if self._stream.lost:
                    self.level = 0.0
                return None

    def close(self) -> None:
        WATCHER.remove(self._stream)

    def _measure(self, samples: Samples) -> None:
        seconds, decibels = len(samples) / RATE, 10 * math.log10(float(samples.var()) + 1e-10)
        self.level = min(max(1 + decibels / METER_RANGE_DB, 0.0), 1.0)
        self._floor = min(decibels, self._floor + FLOOR_RISE_DB * seconds)
        self._still_for = 0 if decibels > self._floor + STANDS_OUT_DB else self._still_for + seconds
        self._wanted = STILL_BLOCKS if self._still_for > STILL_AFTER_SECONDS else 1

    def _next_samples(self) -> Samples:
        if self._pairing is None or self._echo_of is None:
            return self._convert(min(len(self._blocks), STILL_BLOCKS))
        played = self._pairing.take(len(self._blocks), STILL_BLOCKS)
        samples = self._convert(len(played))
        # The resampler keeps some of the microphone's samples back, so their partners wait too.
        reference = np.concatenate([self._reference, *played])
        self._reference = reference[len(samples) :]
        cleaned = self._canceller.process(samples, reference[: len(samples)])
        if self._echo_of.echo_delay <= LATE_ECHO_SECONDS < self._canceller.delay:
            self._on_trouble(
                f"The loudspeaker plays {self._canceller.delay:.1f} s late, as wireless ones may. "
                "The laptop's own, or a cable, would answer sooner."
            )
        self._echo_of.echo_delay = self._canceller.delay
        return cleaned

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
        if len(self._blocks) >= self._wanted:
            self._arrived.set()
