"""Makes an engine that recognises clips into one that is fed audio and answers while people speak."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..audio.samples import Samples
from .recogniser import Candidate, Recogniser, averaged
from .speakers.voiceprint import Voiceprint
from .utterances import Segmenter, Utterance
from .verdict import Situation

HEAD_START_SECONDS = 3.0  # a longer utterance has too many lulls to start again at each


class Speech(NamedTuple):
    """A result: what has been said so far, when, and by whom."""

    utterance: Utterance
    situation: Situation  # in which it was recognised, with its speaker
    candidates: list[Candidate]
    voice: Voiceprint | None
    final: bool = False  # otherwise the speaker has only paused


class StreamingRecogniser:
    def __init__(self, engine: Recogniser, situation: Callable[[Utterance], Situation | None]) -> None:
        self._engine = engine
        self._situation = situation
        self._segmenter = Segmenter()
        self._asked_about: Utterance | None = None
        self._latest: Speech | None = None

    @property
    def now(self) -> float:
        return self._segmenter.now

    @property
    def quiet_until(self) -> float:
        return self._segmenter.quiet_until

    def feed(self, samples: Samples) -> Iterator[Speech]:
        """The results are the same however the audio is divided into blocks."""
        for utterance, final in self._segmenter.feed(samples):
            if speech := self._final(utterance) if final else self._partial(utterance):
                yield speech
        # A head start: by the time that the pause is certain, the words are known.
        lull = self._segmenter.in_lull
        if lull and lull is not self._asked_about and lull.end - lull.start <= HEAD_START_SECONDS:
            self._asked_about = lull
            self._partial(lull)

    def keep_start(self) -> None:
        """The last result was part of a command, so the next one begins where it did."""
        self._segmenter.keep_start()

    def take(self) -> None:
        """The last result was a command, so what follows is a new utterance."""
        self._segmenter.take()

    def joined(self, earlier: Speech, later: Speech) -> Speech:
        """Two utterances heard again as one."""
        whole = earlier.utterance.followed_by(later.utterance)
        return self._recognise(whole, earlier.situation)._replace(final=later.final)

    def _partial(self, utterance: Utterance) -> Speech | None:
        situation, latest = self._situation(utterance), self._latest
        if situation is None or situation.transcribe:
            if situation:
                self._segmenter.wait_for_sentence()
            self._latest = None
        elif not (latest and latest.utterance is utterance and _still_holds(latest, situation)):
            self._latest = self._recognise(utterance, situation)
        return self._latest

    def _final(self, utterance: Utterance) -> Speech | None:
        """Noise hides weak words, so this clip has more at both ends than the last partial result had."""
        situation, partial = self._situation(utterance), self._latest
        if situation is None:
            return None
        speech = self._recognise(utterance, situation)._replace(final=True)
        if partial and partial.utterance.end == utterance.end and _still_holds(partial, situation):
            return speech._replace(candidates=averaged(partial.candidates, speech.candidates))
        return speech

    def _recognise(self, utterance: Utterance, situation: Situation) -> Speech:
        if situation.transcribe:
            candidates = [Candidate(self._engine.transcribe(utterance.samples), 0.0, free=True)]
        else:
            candidates = self._engine.recognise(utterance.samples, situation.phrases)
        voice = self._engine.voiceprint(utterance.samples) if situation.who else None
        speaker = situation.who(voice) if situation.who and voice else None
        return Speech(utterance, replace(situation, speaker=speaker), candidates, voice)


def _still_holds(speech: Speech, situation: Situation) -> bool:
    """A tap or a typed line may have moved the game on meanwhile."""
    return speech.situation.phrases is situation.phrases and speech.situation.state == situation.state
