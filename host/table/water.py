from collections.abc import Callable


class WaterReminder:
    def __init__(self, minutes: int, clock: Callable[[], float]) -> None:
        """With 0 minutes it is never due."""
        self._seconds = minutes * 60
        self._clock = clock
        self._last = clock()

    def is_due(self) -> bool:
        """True once in each interval."""
        if due := 0 < self._seconds <= self._clock() - self._last:
            self._last = self._clock()
        return due
