"""The whole way from running audio to verdicts. The microphone, recordings and the benchmarks all take it."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ..audio.samples import Samples, silence
from .lines import Line
from .own_voice import is_own_voice, is_word_for_word
from .policy import Judgement, judge
from .transcriber import Transcriber
from .turns import Reading, Turns
from .verdict import Hearing, Situation

_CLOSING_SECONDS = 1.5  # of silence, which ends whatever a recording stops in the middle of


class Listener:
    def __init__(
        self,
        transcriber: Transcriber,
        situation: Callable[[Line], Situation | None],
        host_said: Callable[[float, float], str] = lambda start, end: "",
    ) -> None:
        """`situation` is asked for each line; None means that it is not to be listened to.
        `host_said` gives the host's own words that the microphone may have picked up between two times."""
        self._transcriber, self._situation, self._host_said = transcriber, situation, host_said
        self._turns = Turns()

    def hear_all(self, blocks: Iterable[Samples]) -> Iterator[Hearing]:
        """Act on each hearing before taking the next, which is judged in the state that it leaves."""
        for block in chain(blocks, [silence(_CLOSING_SECONDS)]):
            for written in self._transcriber.feed(block):
                if line := self._turns.news_in(written):
                    yield from self._turns.quiet_until(line.start)
                    yield from self._hear(line)
            yield from self._turns.quiet_until(self._transcriber.quiet_until)
        yield from self._turns.quiet_until(math.inf)

    def _hear(self, line: Line) -> list[Hearing]:
        if not line.text or (situation := self._situation(line)) is None:
            return []
        alone = _read(line, situation)
        # Someone who is asked to speak freely may well begin as the host's example did.
        is_echo = is_word_for_word if situation.transcribe else is_own_voice
        said = self._host_said(line.start, line.end)
        if is_echo(line.text, said) or is_echo(alone.judgement.text, said):
            return []
        earlier = self._turns.belongs_with(alone)
        return self._turns.hear(alone, earlier and _read(earlier.line.followed_by(line), earlier.situation))


def _read(line: Line, situation: Situation) -> Reading:
    situation = replace(situation, speaker=line.speaker)
    judgement = Judgement("ignore") if situation.transcribe else judge(line.candidates, situation)
    return Reading(line, situation, judgement)
