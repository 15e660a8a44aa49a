"""Finds utterances in running audio, by level alone.

A party never falls silent, and its noise is mostly speech, so an utterance is whatever stands out above
the room's usual peaks. It lasts while the level keeps returning above them. Weak syllables sink into
noise, so the less an utterance stands out, the longer its pauses must be and the wider it is cut.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..audio.samples import RATE, Samples, silence
from .levels import FRAME, SMOOTHING, Meter, usual_peak

# Levels are in dB, and lengths in frames of 20 ms.
QUIETEST = -80.0  # a voice that peaks at -56 dBFS is about 10 dB above this
STANDS_OUT = 3.0  # above the room, to begin an utterance
HUSHED, HUSH = 10.0, 15  # this far below its usual peaks for this long, the room has gone quiet
TAKES_OVER = 5.0  # above the usual peaks, a voice makes background of what began in such a hush
DEPTH = 25.0  # sound this far below an utterance's peak is only its echo
GAP = 22  # sound this soon before an utterance is its beginning
SHORTEST, LONGEST = 4, 500  # less is a click, and more without a break is talk
_RISE = 8  # a syllable takes this long to swell
_KEPT = LONGEST + 150


class Timing(NamedTuple):
    lull: int  # after this much quiet, recognising starts
    pause: int  # after this much, a complete command is answered
    end: int  # after this much, the utterance is over
    before: int  # the margin at its beginning


# By how far the utterance stands out. Those between are interpolated.
TIMINGS = {
    6.0: Timing(lull=12, pause=20, end=38, before=32),
    10.0: Timing(lull=6, pause=13, end=36, before=26),
    DEPTH: Timing(lull=1, pause=8, end=24, before=11),
}
WIDER = 15  # what the clip of a finished utterance adds to that margin
SENTENCE_END = 35  # in place of `end`, for someone who is asked to speak freely


@dataclass(frozen=True, eq=False)
class Utterance:
    start: float  # seconds into the audio
    end: float
    samples: Samples  # with margins
    offset: int  # of the first sample, in the audio

    def followed_by(self, later: "Utterance") -> "Utterance":
        overlap = max(self.offset + len(self.samples) - later.offset, 0)
        samples = np.concatenate([self.samples, later.samples[overlap:]])
        offset = later.offset + len(later.samples) - len(samples)
        return Utterance(self.start, later.end, samples, offset)


@dataclass
class _Sound:
    """The utterance that is going on, in frames."""

    start: int
    end: int
    peak: float
    room: float
    timing: Timing = TIMINGS[DEPTH]
    patient: bool = False
    anchored: bool = False  # its start stays, even if something louder follows
    paused: bool = False
    given: Utterance | None = None  # at its last lull

    @property
    def threshold(self) -> float:
        """A little above the room, and always some way below the peak."""
        return max(self.peak - DEPTH, min(self.room + 0.1 * (self.peak - self.room), self.peak - 4))


class Segmenter:
    def __init__(self) -> None:
        self._meter = Meter()
        self._unframed = silence(0)
        self._count = 0  # frames so far
        self._frames: list[Samples] = []  # the latest ones
        self._levels: list[float] = []  # of those
        self._room: list[float] = []  # the same without commands, which are no measure of the room
        self._sound: _Sound | None = None
        self._last: _Sound | None = None
        self._spent = 0  # no clip reaches back beyond this, or the end of talk would be heard as a command

    @property
    def now(self) -> float:
        return _seconds(self._count)

    @property
    def quiet_until(self) -> float:
        """Everything that began before this moment has been given in full."""
        return _seconds(self._sound.start) if self._sound else self.now

    @property
    def in_lull(self) -> Utterance | None:
        """What will be given at the pause, unless the speaker goes on."""
        sound = self._sound
        return sound.given if sound and not sound.paused else None

    def feed(self, samples: Samples) -> Iterator[tuple[Utterance, bool]]:
        """Gives an utterance at each of its pauses, and with True at its end."""
        self._unframed = np.concatenate([self._unframed, samples])
        while len(self._unframed) >= FRAME:
            frame, self._unframed = self._unframed[:FRAME], self._unframed[FRAME:]
            self._follow(self._append(frame))
            if self._sound and (found := self._found(self._sound)):
                yield found

    def wait_for_sentence(self) -> None:
        if self._sound:
            self._sound.patient = True

    def keep_start(self) -> None:
        """What was given last is part of a command, and no background to whatever is louder."""
        if self._sound:
            self._sound.anchored = True

    def take(self) -> None:
        """What was given last was a command: it is no part of the room, and what follows is new."""
        if sound := self._sound or self._last:
            del self._room[max(len(self._room) - (self._count - sound.start) - _RISE, HUSH) :]
            self._close(sound)

    def _append(self, frame: Samples) -> float:
        level = self._meter.level(frame)
        self._count += 1
        self._frames.append(frame)
        self._levels.append(level)
        self._room.append(level)
        for kept in (self._frames, self._levels, self._room):
            del kept[:-_KEPT]
        return level

    def _follow(self, level: float) -> None:
        sound = self._sound
        if sound is None:
            if level > QUIETEST and (room := self._room_below(level)) is not None:
                self._sound = _Sound(self._count - 1, self._count, level, room)
                self._measure(self._sound)
        elif level > sound.peak:
            sound.peak = level
            usual = usual_peak(self._room[:-HUSH] or self._room)
            if sound.room + STANDS_OUT < usual <= level - TAKES_OVER:
                sound.room = usual
            self._measure(sound)
        elif level > sound.threshold:
            sound.end, sound.given = self._count, None

    def _room_below(self, level: float) -> float | None:
        """The room's level, if this frame is the beginning of something that stands out from it."""
        if self._count <= _RISE:
            return QUIETEST - DEPTH  # the audio may begin in the middle of a word
        if level < self._levels[-_RISE] + STANDS_OUT:
            return None
        room, hush = usual_peak(self._room[:-_RISE]), max(self._levels[-_RISE - HUSH : -_RISE])
        if hush < room - HUSHED:  # so loud music or a loud player is forgotten at once
            room = hush
        if self._last and self._count - self._last.end < self._last.timing.end:
            room = min(room, self._last.room)  # straight after a command, there is no lull to go by
        return room if level >= room + STANDS_OUT else None

    def _measure(self, sound: _Sound) -> None:
        """At a new peak: how patient to be, and where the utterance began."""
        contrast = min(sound.peak - sound.room, DEPTH)
        columns = zip(*TIMINGS.values(), strict=True)
        sound.timing = Timing(*(round(float(np.interp(contrast, list(TIMINGS), c))) for c in columns))
        sound.end, sound.given = self._count, None
        if sound.anchored:
            return
        sound.start, threshold = self._count - 1, sound.threshold
        for frame in range(self._count - 1, max(self._spent, self._count - len(self._levels)) - 1, -1):
            if sound.start - frame > GAP:
                break
            if self._levels[frame - self._count] > threshold:
                sound.start = frame

    def _found(self, sound: _Sound) -> tuple[Utterance, bool] | None:
        quiet, timing = self._count - sound.end, sound.timing
        if sound.end - sound.start > LONGEST:
            self._close(sound)
        elif quiet >= (SENTENCE_END if sound.patient else timing.end):
            whole = self._cut(sound, timing.before + WIDER)
            self._close(sound)
            return (whole, True) if sound.given else None
        elif quiet >= timing.lull and not sound.given and sound.end - sound.start >= SHORTEST:
            sound.given, sound.paused = self._cut(sound, timing.before), False
        elif quiet >= timing.pause and sound.given and not sound.paused:
            sound.paused = True
            return sound.given, False
        return None

    def _close(self, sound: _Sound) -> None:
        self._sound, self._last = None, sound
        self._spent = min(self._count, sound.end + sound.timing.pause) - SMOOTHING

    def _cut(self, sound: _Sound, margin: int) -> Utterance:
        first = max(sound.start - margin, self._spent, self._count - len(self._frames))
        samples = np.concatenate(self._frames[first - self._count :])
        return Utterance(_seconds(sound.start), _seconds(sound.end), samples, first * FRAME)


def _seconds(frames: int) -> float:
    return frames * FRAME / RATE
