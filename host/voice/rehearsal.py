"""Renders sentences before they are needed, so that the renderer has them ready."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator

from ..errors import UserError
from .renderer import Renderer
from .speaker import RETRY_SECONDS


class Rehearsal:
    """The sentences are drawn one by one in its own thread, so working them out delays nobody."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._plans: deque[Iterator[str]] = deque()
        self._speed = 1.0
        self._closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="rehearsal", daemon=True).start()

    def plan(self, sentences: Iterable[str], speed: float) -> None:
        """In place of what was planned before."""
        with self._changed:
            self._plans, self._speed = deque([iter(sentences)]), speed
            self._changed.notify()

    def put_first(self, sentences: Iterable[str]) -> None:
        with self._changed:
            self._plans.appendleft(iter(sentences))
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._plans or self._closed)
                if self._closed:
                    return
                plans, plan = self._plans, self._plans[0]
            if (sentence := next(plan, None)) is None:
                with self._changed:
                    plans.remove(plan)
                continue
            try:
                self._renderer.render(sentence, speed=self._speed)
            except UserError:  # the speaker meets the same fault, and reports it
                time.sleep(RETRY_SECONDS)
