"""The whole way from running audio to verdicts. The microphone, recordings and the benchmark all take it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..audio.samples import Samples, silence
from ..game.commands import Recall, Show
from .policy import NEAR_MISS, Judgement, judge, standing
from .recogniser import Candidate, Recogniser, averaged, chained
from .utterances import Segmenter, Utterance
from .verdict import Hearing, Situation

SURE = 0.8  # a confidence
SECOND_LOOK = -3.0  # the log-odds from which something ignored may be a command that was cut short
PAUSE_SECONDS = 1.5  # inside a command
THINKING_SECONDS = 4.0  # between cards being remembered
_PIECE_SECONDS = 2.5  # what follows a pause takes this long to be said and noticed
_LONGEST_JOINED_SECONDS = 20.0


class _Reading(NamedTuple):
    utterance: Utterance
    situation: Situation
    candidates: list[Candidate]
    judgement: Judgement


class Listener:
    def __init__(self, recogniser: Recogniser, situation: Callable[[Utterance], Situation | None]) -> None:
        """`situation` is asked at each utterance; None means that it is not to be listened to."""
        self._recogniser = recogniser
        self._situation = situation
        self._segmenter = Segmenter()
        self._head_start: _Reading | None = None
        self._first_look: list[Candidate] = []
        self._held: _Reading | None = None  # the beginning of a command
        self._held_until = 0.0

    @property
    def now(self) -> float:
        """Seconds of audio so far."""
        return self._segmenter.now

    def hear_all(self, blocks: Iterable[Samples]) -> Iterator[Hearing]:
        """Act on each hearing before taking the next, which is judged in the state that it leaves."""
        for block in chain(blocks, [silence(1.3)]):
            for utterance in self._segmenter.feed(block):
                yield from self._hear(utterance)
            if self._held and self.now > self._held_until + _PIECE_SECONDS:
                yield from self._give_up()
        yield from self._give_up()

    def _hear(self, utterance: Utterance) -> Iterator[Hearing]:
        if self._held and utterance.start > self._held_until:
            yield from self._give_up()
        if (situation := self._situation(utterance)) is None:
            return
        if utterance.early:
            self._head_start = self._read(utterance, situation)
            return
        before = self._first_look if utterance.widened else []
        alone = self._already_clear(utterance, situation) or self._read(utterance, situation, before)
        if self._held and alone.judgement.hesitation:
            self._held_until = utterance.end + THINKING_SECONDS
            return
        reading = self._continued(alone) or alone
        if self._held and reading is alone and _is_stray(alone.judgement, self._held.judgement):
            return
        if _deserves_second_look(reading):
            self._first_look = alone.candidates
            self._segmenter.look_again(utterance)
        else:
            yield from self._conclude(reading, last_piece=utterance)

    def _conclude(self, reading: _Reading, last_piece: Utterance) -> Iterator[Hearing]:
        utterance, situation, _, judgement = reading
        if judgement.verdict != "ignore" or judgement.unfinished:
            self._segmenter.was_command(last_piece, finished=not judgement.unfinished)
            self._held = None
        if judgement.unfinished and not situation.transcribe:
            cards = situation.phrases.expected & {Recall, Show}
            self._held = reading
            self._held_until = utterance.end + (THINKING_SECONDS if cards else PAUSE_SECONDS)
        elif situation.transcribe and judgement.verdict != "act":
            yield _hearing(utterance, Judgement("ignore", self._recogniser.transcribe(utterance.samples)))
        else:
            yield _hearing(utterance, judgement)

    def _read(self, utterance: Utterance, situation: Situation, before: Sequence[Candidate] = ()) -> _Reading:
        candidates = self._recogniser.recognise(utterance.samples, situation.phrases)
        candidates = averaged(before, candidates) if before else candidates
        return _Reading(utterance, situation, candidates, judge(candidates, situation))

    def _already_clear(self, utterance: Utterance, situation: Situation) -> _Reading | None:
        """What was recognised while waiting for the end, if nothing came after and it was a sure command."""
        early, self._head_start = self._head_start, None
        if early is None or early.situation != situation or early.judgement.confidence < SURE:
            return None
        moved = abs(early.utterance.start - utterance.start) + abs(early.utterance.end - utterance.end)
        return early._replace(utterance=utterance) if moved < 0.07 else None

    def _continued(self, alone: _Reading) -> _Reading | None:
        """The held beginning and this piece as one, if that gets further: by their words, or else by ear."""
        held, situation = self._held, alone.situation
        if held is None or alone.utterance.end - held.utterance.start > _LONGEST_JOINED_SECONDS:
            return None
        joined = held.utterance.followed_by(alone.utterance)
        words = chained(held.candidates, alone.candidates)
        reading = _Reading(joined, situation, words, judge(words, situation))
        # Where the pieces overlap, both may hold the same word.
        if held.utterance.overlap(alone.utterance) or not _gets_further(reading.judgement, held.judgement):
            reading = self._read(joined, situation)
        if not _gets_further(reading.judgement, held.judgement):
            return None
        return None if _stands_alone(alone.judgement, reading) else reading

    def _give_up(self) -> Iterator[Hearing]:
        held, self._held = self._held, None
        if held:
            yield _hearing(held.utterance, held.judgement)


def _gets_further(joined: Judgement, held: Judgement) -> bool:
    if joined.unfinished:
        return len(joined.text.split()) > len(held.text.split())
    return joined.verdict != "ignore"


def _is_stray(alone: Judgement, held: Judgement) -> bool:
    """An "um" that sounds like "Tom" begins a command, but must not displace the cards before it."""
    return alone.unfinished and alone.verdict == "ignore" and held.verdict == "act"


def _stands_alone(alone: Judgement, joined: _Reading) -> bool:
    """A clear command is not spoiled by a false start, or by stray words that were held before it."""
    if alone.verdict != "act":
        return False
    options = joined.judgement.options
    forbidden = bool(options) and standing(options[0], joined.situation) == "forbidden"
    return forbidden or (not alone.unfinished and alone.confidence > joined.judgement.confidence + 0.08)


def _deserves_second_look(reading: _Reading) -> bool:
    utterance, situation, candidates, judgement = reading
    settled = judgement.verdict == "act" or judgement.unfinished or judgement.hesitation
    if settled or utterance.widened or situation.transcribe:
        return False
    return any(candidate.log_odds > SECOND_LOOK for candidate in candidates)


def _hearing(utterance: Utterance, judgement: Judgement) -> Hearing:
    return Hearing(
        judgement.verdict,
        judgement.text,
        judgement.options,
        utterance.start,
        utterance.end,
        peak=float(np.abs(utterance.samples).max()),
        near_miss=judgement.verdict == "ignore"
        and not judgement.unfinished
        and judgement.confidence >= NEAR_MISS,
        unclear=getattr(judgement, "unclear", ""),
    )
