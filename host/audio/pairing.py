"""Pairs each recorded block with a played one, so that the echo's delay holds steady."""

from collections import deque

from .loudspeaker import QUIET
from .samples import Samples

STEADY_LOOKS = 8
MOST_OWED = 3  # blocks to wait for a loudspeaker that is late, before taking it for silent
MOST_SPARE = 2  # any more, and the echo might come before its cause
HOPELESS = 12


class Pairing:
    """Any slip costs the echo canceller a moment's confusion, so a passing hiccup must not cause one."""

    def __init__(self, played: deque[Samples]) -> None:
        played.clear()
        self._played = played
        self._spare: deque[int] = deque(maxlen=STEADY_LOOKS)

    def take(self, recorded: int, most: int) -> list[Samples]:
        """Played blocks for the first of the `recorded` ones that are waiting; none if those are late."""
        spare = len(self._played) - recorded
        self._spare.append(spare)
        steady = len(self._spare) == STEADY_LOOKS
        if spare < -MOST_OWED or (steady and max(self._spare) < 0):
            self._spare.clear()
            self._played.extend([QUIET] * -spare)
        elif spare > HOPELESS or (steady and min(self._spare) > MOST_SPARE):
            self._spare.clear()
            for _ in range(spare - 1):
                self._played.popleft()
        return [self._played.popleft() for _ in range(min(recorded, most, len(self._played)))]
