"""The whole way from running audio to verdicts. The microphone, recordings and the benchmark all take it."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..audio.samples import Samples, silence
from ..game.commands import Recall, Show
from .policy import NEAR_MISS, Judgement, judge
from .recogniser import Candidate, Recogniser
from .utterances import Segmenter, Utterance
from .verdict import Hearing, Situation

SECOND_LOOK, SURE = 0.15, 0.8  # confidences
PAUSE_SECONDS = 1.5  # inside a command
THINKING_SECONDS = 4.0  # between cards being remembered
_PIECE_SECONDS = 2.5  # what follows a pause takes this long to be said and noticed
_LONGEST_JOINED_SECONDS = 20.0


class _Held(NamedTuple):
    utterance: Utterance
    judgement: Judgement
    until: float


class _HeadStart(NamedTuple):
    utterance: Utterance
    situation: Situation
    judgement: Judgement


class Listener:
    def __init__(self, recogniser: Recogniser, situation: Callable[[Utterance], Situation | None]) -> None:
        """`situation` is asked at each utterance; None means that it is not to be listened to."""
        self._recogniser = recogniser
        self._situation = situation
        self._segmenter = Segmenter()
        self._held: _Held | None = None
        self._head_start: _HeadStart | None = None

    @property
    def now(self) -> float:
        """Seconds of audio so far."""
        return self._segmenter.now

    def hear_all(self, blocks: Iterable[Samples]) -> Iterator[Hearing]:
        """Act on each hearing before taking the next, which is judged in the state that it leaves."""
        for block in chain(blocks, [silence(0.8)]):
            for utterance in self._segmenter.feed(block):
                yield from self._hear(utterance)
            if self._held and self.now > self._held.until + _PIECE_SECONDS:
                yield from self._give_up()
        yield from self._give_up()

    def _hear(self, utterance: Utterance) -> Iterator[Hearing]:
        if self._held and utterance.start > self._held.until:
            yield from self._give_up()
        if (situation := self._situation(utterance)) is None:
            return
        if utterance.early:
            candidates = self._recogniser.recognise(utterance.samples, situation.phrases)
            self._head_start = _HeadStart(utterance, situation, judge(candidates, situation))
            return
        judgement = self._already_clear(utterance, situation) or self._judge(utterance, situation)
        if self._held and judgement.hesitation:
            self._held = self._held._replace(until=utterance.end + THINKING_SECONDS)
            return
        heard, continued = utterance, self._continued(utterance, situation)
        # A clear command is not spoiled by stray words that were held before it.
        if continued and continued[1].confidence + 0.08 > judgement.confidence * (judgement.verdict == "act"):
            heard, judgement = continued
        if judgement.verdict != "ignore" or judgement.unfinished:
            self._segmenter.was_command(utterance, finished=not judgement.unfinished)
            self._held = None
        if judgement.unfinished and not situation.transcribe:
            cards = situation.phrases.expected & {Recall, Show}
            self._held = _Held(heard, judgement, heard.end + (THINKING_SECONDS if cards else PAUSE_SECONDS))
        elif situation.transcribe and judgement.verdict != "act":
            yield _hearing(heard, Judgement("ignore", self._recogniser.transcribe(heard.samples)))
        else:
            yield _hearing(heard, judgement)

    def _already_clear(self, utterance: Utterance, situation: Situation) -> Judgement | None:
        """What was recognised while waiting for the end, if nothing came after and it was a sure command."""
        early, self._head_start = self._head_start, None
        if early is None or early.situation != situation or early.judgement.confidence < SURE:
            return None
        moved = abs(early.utterance.start - utterance.start) + abs(early.utterance.end - utterance.end)
        return early.judgement if moved < 0.07 else None

    def _continued(self, utterance: Utterance, situation: Situation) -> tuple[Utterance, Judgement] | None:
        """The held beginning and this utterance as one, if that gets further."""
        if self._held is None or utterance.end - self._held.utterance.start > _LONGEST_JOINED_SECONDS:
            return None
        joined = self._held.utterance.followed_by(utterance)
        judgement = self._judge(joined, situation)
        if judgement.unfinished:
            further = len(judgement.text.split()) > len(self._held.judgement.text.split())
            return (joined, judgement) if further else None
        return (joined, judgement) if judgement.verdict != "ignore" else None

    def _judge(self, utterance: Utterance, situation: Situation) -> Judgement:
        candidates = self._recogniser.recognise(utterance.samples, situation.phrases)
        judgement = judge(candidates, situation)
        if judgement.verdict == "act" or judgement.confidence < SECOND_LOOK:
            return judgement
        # A close call is heard again with less of the room around it, and the two count alike.
        candidates += self._recogniser.recognise(utterance.tightened().samples, situation.phrases)
        return judge([Candidate(text, log_odds - math.log(2)) for text, log_odds in candidates], situation)

    def _give_up(self) -> Iterator[Hearing]:
        held, self._held = self._held, None
        if held:
            yield _hearing(held.utterance, held.judgement)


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
    )
