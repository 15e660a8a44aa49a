"""The whole way from running audio to verdicts. The microphone, recordings and the benchmark all take it."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from ..audio.samples import Samples, silence
from .own_voice import is_own_voice, is_word_for_word
from .policy import Judgement, judge
from .recogniser import Recogniser
from .streaming import Speech, StreamingRecogniser
from .turns import Reading, Turns
from .utterances import Utterance
from .verdict import Hearing, Situation

_CLOSING_SECONDS = 1.0  # of silence, which ends whatever a recording stops in the middle of


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        situation: Callable[[Utterance], Situation | None],
        host_said: Callable[[float, float], str] = lambda start, end: "",
    ) -> None:
        """`situation` is asked at each pause; None means that the utterance is not to be listened to.
        `host_said` gives the host's own words that the microphone may have picked up between two times."""
        self._stream = StreamingRecogniser(recogniser, situation)
        self._host_said = host_said
        self._turns = Turns()
        self.heard_nothing = True  # no sound so far was loud enough to be recognised

    @property
    def now(self) -> float:
        """Seconds of audio so far."""
        return self._stream.now

    def hear_all(self, blocks: Iterable[Samples]) -> Iterator[Hearing]:
        """Act on each hearing before taking the next, which is judged in the state that it leaves."""
        for block in chain(blocks, [silence(_CLOSING_SECONDS)]):
            for speech in self._stream.feed(block):
                self.heard_nothing = False
                yield from self._turns.quiet_until(speech.utterance.start)
                yield from self._hear(speech)
            yield from self._turns.quiet_until(self._stream.quiet_until)
        yield from self._turns.quiet_until(math.inf)

    def _hear(self, speech: Speech) -> list[Hearing]:
        alone, together = self._read(speech), None
        # Someone who is asked to speak freely may well begin as the host's example did.
        is_echo = is_word_for_word if speech.situation.transcribe else is_own_voice
        if is_echo(alone.judgement.text, self._host_said(speech.utterance.start, speech.utterance.end)):
            alone = Reading(speech, Judgement("ignore"))
        elif earlier := self._turns.belongs_with(alone):
            together = self._read(self._stream.joined(earlier, speech))
        hearings = self._turns.hear(alone, together)
        if self._turns.has_answered(speech):
            self._stream.take()
        elif alone.judgement.verdict == "act":
            self._stream.keep_start()
        return hearings

    def _read(self, speech: Speech) -> Reading:
        if speech.situation.transcribe:
            return Reading(speech, Judgement("ignore", speech.candidates[0].text))
        return Reading(speech, judge(speech.candidates, speech.situation))
