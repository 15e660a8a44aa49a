"""Renders sentences before they are needed, so that the renderer has them ready."""

import threading
import time
from collections.abc import Iterable, Iterator

from ..errors import UserError
from .announcer import RETRY_SECONDS
from .renderer import Renderer

_SECONDS_FOR_A_PLAN = 2.0  # about as long as a reply lasts; then the recogniser needs the processor


class Rehearsal:
    """The sentences are drawn one by one in its own thread, so working them out delays nobody."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._plan: Iterator[str] | None = None
        self._speed = 1.0
        self._deadline = 0.0
        self._closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="rehearsal", daemon=True).start()

    def plan(self, sentences: Iterable[str], speed: float) -> None:
        """In place of what was planned before."""
        with self._changed:
            self._plan, self._speed = iter(sentences), speed
            self._deadline = time.monotonic() + _SECONDS_FOR_A_PLAN
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._plan or self._closed)
                if self._closed or (plan := self._plan) is None:
                    return
            if time.monotonic() > self._deadline or (sentence := next(plan, None)) is None:
                with self._changed:
                    self._plan = None if self._plan is plan else self._plan
                continue
            try:
                self._renderer.render(sentence, speed=self._speed)
            except UserError:  # the announcer meets the same fault, and reports it
                time.sleep(RETRY_SECONDS)
