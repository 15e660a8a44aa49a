"""One recogniser that becomes another in mid-game."""

import threading
from collections.abc import Callable

from ..audio.samples import Samples
from ..language.phrases import Phrases
from .recogniser import Candidate, Recogniser
from .speakers.voiceprint import Voiceprint


class Handover:
    """Engines take whole clips and keep nothing between them, so a change at any moment loses no command."""

    def __init__(
        self,
        first: Recogniser,
        successor: Callable[[], Recogniser | None],
        prepare: Callable[[Recogniser], None],
    ) -> None:
        """`successor` may take minutes, so it runs in a thread, as does `prepare`, just before the change."""
        self._current, self.name = first, first.name
        threading.Thread(
            target=self._take_over, args=(successor, prepare), name="handover", daemon=True
        ).start()

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]:
        return self._current.recognise(samples, phrases)

    def transcribe(self, samples: Samples) -> str:
        return self._current.transcribe(samples)

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return self._current.voiceprint(samples)

    def _take_over(
        self, successor: Callable[[], Recogniser | None], prepare: Callable[[Recogniser], None]
    ) -> None:
        if recogniser := successor():
            prepare(recogniser)
            self._current, self.name = recogniser, recogniser.name
