"""One recogniser that becomes another in mid-game."""

import threading
from collections.abc import Callable

from ..audio.samples import Samples
from ..language.phrases import Phrases
from .recogniser import Recogniser, Turn, Window
from .speakers.voiceprint import Voiceprint


class Handover:
    """A window holds all that is still to be written, so a change at any moment loses no command."""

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

    def turns(self, window: Window, phrases: Phrases | None) -> list[Turn]:
        return self._current.turns(window, phrases)

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return self._current.voiceprint(samples)

    def _take_over(
        self, successor: Callable[[], Recogniser | None], prepare: Callable[[Recogniser], None]
    ) -> None:
        if recogniser := successor():
            prepare(recogniser)
            self._current, self.name = recogniser, recogniser.name
