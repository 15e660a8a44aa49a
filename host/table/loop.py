"""The one thread that owns the game. Ears, keyboard and screen hand it jobs."""

import contextlib
import queue
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")
_TICK_SECONDS = 0.25  # also lets Ctrl-C through on Windows


class Loop:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._running = True

    def post(self, job: Callable[[], object]) -> None:
        """From any thread. An exception in the job ends `run`."""
        self._jobs.put(job)

    def call(self, job: Callable[[], T]) -> "Future[T]":
        """From any thread. The result, or the exception, goes back to the caller."""
        future: Future[Any] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

        self.post(run)
        return future

    def stop(self) -> None:
        """After the jobs that are already waiting."""
        self.post(lambda: setattr(self, "_running", False))

    def run(self, tick: Callable[[], None]) -> None:
        while self._running:
            with contextlib.suppress(queue.Empty):
                self._jobs.get(timeout=_TICK_SECONDS)()
            tick()
