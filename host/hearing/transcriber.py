"""Writes down running talk as lines. It is fed audio, and knows only the table's names, voices and wordings.

It keeps a window on the sound since the last line that it settled, and has the engine look at that again and
again: as soon as the sound dies down, and at a steady beat while it does not. The engine says where each
person's turn begins and ends. A turn is settled once someone else has gone on, or a pause has lasted; the
window then moves up. So that a move need not wait that long, a line is also given, unsettled, at the first
pause. Times are seconds into the audio, so a recording gives the same lines at any speed.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from ..audio.samples import RATE, Samples, silence
from .company import Company
from .levels import DEPTH, FRAME, Levels, powers
from .lines import Line, Lull
from .masking import in_noise
from .recogniser import Recogniser, Turn, Window

BEAT = 0.5  # between looks, while talk runs on
HURRIED_BEAT = 1.2  # while the ears are behind the microphone
FOLLOWED = 0.3  # a turn is settled this long after its end, if another has begun
ENDED = 0.55  # or this long, if none has
JITTER = 0.1  # by which two looks may differ about a time
MARGIN = 0.6  # of sound before the first word that is still to be written
LEAD = 0.35  # is enough in a quiet room, where no first word can hide
SWEEP = 2.2  # a window that is looked at though nothing stood out, in a room so loud that nothing need
LONGEST = 6.5  # a window; a longer sentence is cut where it is quietest
CLOSING = 1.5  # of silence, which ends whatever a recording stops in the middle of
# Weak syllables sink into noise, so the less a voice stands out, the longer the quiet must last.
CONTRASTS = (6.0, 10.0, DEPTH)
LULLS = (0.24, 0.12, 0.02)  # before a look
PAUSES = (0.4, 0.26, 0.12)  # before an unsettled line is given


class Transcriber:
    def __init__(
        self, engine: Recogniser, company: Callable[[], Company], behind: Callable[[], float] = lambda: 0.0
    ) -> None:
        """`behind` gives the seconds of sound that are waiting to be fed."""
        self.heard_nothing = True  # no sound so far was loud enough to be looked at
        self._engine, self._company, self._behind = engine, company, behind
        self._levels = Levels()
        self._sound, self._first = silence(0), 0  # from the window's start, which is this sample
        self._done = 0.0
        self._looked = self._still = 0.0  # the last look, and the last moment at which nothing stirred
        self._waiting: list[Turn] = []  # found by the last look, and not settled
        self._given: Line | None = None  # unsettled, since the last loud sound
        self._last: Line | None = None  # settled

    @property
    def now(self) -> float:
        return self._levels.now

    @property
    def is_in_a_line(self) -> bool:
        """Whether someone was still speaking at the last look."""
        return any(turn.end is None for turn in self._waiting[-1:])

    @property
    def _is_stirring(self) -> bool:
        return bool(self._waiting) or self._levels.last_loud > self._looked

    def follow(self, blocks: Iterable[Samples]) -> Iterator[Line | Lull]:
        """To the end of the sound. The microphone, recordings and the benchmarks all take this way."""
        told = 0.0
        for block in chain(blocks, [silence(CLOSING)]):
            yield from (line for line in self.feed(block) if line.text)
            if (until := self._waiting[0].start if self._waiting else self._start) > told:
                yield Lull(told := until)
        yield Lull(math.inf)

    def feed(self, samples: Samples) -> Iterator[Line]:
        """The lines are the same however the audio is divided into blocks."""
        self._sound = np.concatenate([self._sound, samples])
        unheard = self._sound[round(self.now * RATE) - self._first :]
        for power in powers(unheard[: len(unheard) // FRAME * FRAME]):
            self._levels.add(power)
            if self._has_surely_ended():
                yield from self._settle_if_over()
            elif self._is_time_to_look():
                yield from self._look(self.now)
            elif not self._is_stirring:
                yield from self._idle()
            yield from self._at_a_pause()

    @property
    def _start(self) -> float:
        return self._first / RATE

    def _is_quiet_for(self, lengths: tuple[float, ...]) -> bool:
        """Loudness cannot tell when a voice stops that never stood out."""
        needed = np.interp(self._levels.contrast, CONTRASTS, lengths)
        return bool(self._start < self._levels.last_loud <= self.now - needed + 1e-6)

    def _idle(self) -> Iterator[Line]:
        self._looked = self.now
        if not self._levels.may_hide_a_voice:
            self._still = self.now
            if self.now - self._start > MARGIN + BEAT / 2:
                self._move_up(self.now - MARGIN)
        elif self.now - self._start > SWEEP:
            yield from self._look(self.now)

    def _has_surely_ended(self) -> bool:
        """A sure line in a quiet room, where no word can hide in the noise, needs no second look."""
        is_hushed = self._levels.last_loud < self._looked and self._levels.contrast >= DEPTH
        return is_hushed and self._given is not None and self._given.is_sure and len(self._waiting) == 1

    def _settle_if_over(self) -> Iterator[Line]:
        if self._given and self._is_over(self._waiting[0], self._waiting):
            line, self._given, self._waiting = replace(self._given, settled=True), None, []
            yield self._settled(line)
            self._move_up(self._done - MARGIN)

    def _is_time_to_look(self) -> bool:
        if not self._is_stirring:
            return False
        since = self.now - self._looked + 1e-6
        if self._behind() > BEAT / 2:
            return since >= HURRIED_BEAT
        if self._levels.last_loud >= self._looked - 1e-6 and self._is_quiet_for(LULLS):
            return since >= BEAT / 4
        return since >= BEAT or (bool(self._waiting) and self._is_over(self._waiting[0], self._waiting))

    def _is_over(self, turn: Turn, turns: list[Turn], slack: float = 0) -> bool:
        wait = ENDED if turn is turns[-1] else FOLLOWED
        return turn.end is not None and self.now - turn.end >= wait - slack

    def _look(self, until: float) -> Iterator[Line]:
        self.heard_nothing, self._looked, company = False, self.now, self._company()
        if self._levels.contrast >= DEPTH and self._still - LEAD > self._done:
            self._move_up(self._still - LEAD)
        samples, is_cut = self._sound[: round(until * RATE) - self._first], until < self.now
        window = Window(samples, self._start, self._done, hushed=is_cut or self._is_quiet_for(LULLS))
        found = self._engine.turns(window, company.phrases)
        turns = [turn for turn in found if turn.end is None or turn.end > self._done + JITTER]
        self._waiting = list(turns)
        while self._waiting and (is_cut or self._is_over(self._waiting[0], turns, JITTER)):
            yield self._settled(self._line(self._waiting.pop(0), until, company))
        if is_cut:
            self._done = until
            self._levels.was_talk(self.now)
            self._move_up(until)
            self._levels.last_loud = self.now + 1e-3  # the rest is still to be looked at
        elif self._waiting:
            self._move_up(
                min(max(self._done, self._waiting[0].start - MARGIN), self._waiting[0].start + 0.4) - MARGIN
            )
            if self.now - self._start > LONGEST:
                yield from self._look(self._levels.quietest(self.now - LONGEST / 2, self.now - ENDED))
        else:
            self._levels.was_room(self.now - MARGIN)
            self._move_up(max(self._done, self.now - MARGIN) - MARGIN)

    def _at_a_pause(self) -> Iterator[Line]:
        if self._given and self._given.end + FOLLOWED < self._levels.last_loud > self._looked:
            self._given = None
        is_fresh = self._waiting and not self._given and self._levels.last_loud < self._looked
        if is_fresh and self._waiting[-1].end is not None and self._is_quiet_for(PAUSES):
            company = self._company()
            while len(self._waiting) > 1:
                yield self._settled(self._line(self._waiting.pop(0), self._looked, company))
            self._given = replace(self._line(self._waiting[0], self._looked, company), settled=False)
            yield self._given

    def _line(self, turn: Turn, until: float, company: Company) -> Line:
        end, voice = until if turn.end is None else turn.end, turn.voice() if company.voices else None
        sound = self._sound[max(round(turn.start * RATE) - self._first, 0) : round(end * RATE) - self._first]
        text, candidates = turn.words()
        candidates = in_noise(candidates, self._levels.over_the_room(turn.start, end + JITTER))
        line = Line(text, candidates, turn.start, end, voice=voice, peak=float(np.abs(sound).max(initial=0)))
        if voice and company.voices:
            # Had one person gone straight on, it would have been the same line.
            last = self._last if self._last and line.start - self._last.end < FOLLOWED else None
            return replace(line, speaker=company.voices.who(voice, other_than=last.voice if last else None))
        return line

    def _settled(self, line: Line) -> Line:
        if (
            (given := self._given)
            and abs(given.end - line.end) < FOLLOWED
            and abs(given.start - line.start) < FOLLOWED
        ):
            # Two looks at the same words, which count alike.
            both = (*given.candidates, *line.candidates)
            line = replace(
                line, candidates=[one._replace(log_odds=one.log_odds - math.log(2)) for one in both]
            )
        self._levels.was_room(line.start - FOLLOWED)
        self._levels.was_talk(line.end + FOLLOWED / 2)
        self._done, self._given, self._last = max(line.end, self._done + FOLLOWED / 3), None, line
        return line

    def _move_up(self, start: float) -> None:
        """The end of the last line is kept whole as the window's beginning, or not at all."""
        if self._done - MARGIN + 0.1 < start < self._done and not self._waiting:
            return
        if (dropped := round(start * RATE) // FRAME * FRAME - self._first) > 0:
            self._sound, self._first = self._sound[dropped:], self._first + dropped
            self._levels.was_room(start if self._waiting else self.now - FOLLOWED)
