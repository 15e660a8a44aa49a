"""Runs trials on all cores, and keeps each result, so that no version of the host hears a trial twice."""

import hashlib
import json
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

from simulation import CACHE

from . import checkout, worker
from .trials import Trial
from .worker import Job, Result, System

_MOST_WAITING = 16


class Results:
    def __init__(self, system: System, pool: ProcessPoolExecutor) -> None:
        self._system, self._pool = system, pool
        self._path = CACHE / "results" / f"{checkout.version(system.checkout)}.jsonl"
        self._path.parent.mkdir(parents=True, exist_ok=True)
        lines = self._path.read_text("utf-8").splitlines() if self._path.exists() else []
        whole = (json.loads(line) for line in lines if line.endswith("}"))  # a run may have been killed
        self._known = {entry.pop("key"): Result(**entry) for entry in whole}

    def of(self, trials: Iterable[Trial]) -> Iterator[tuple[Trial, Result]]:
        waiting: deque[tuple[Trial, str, Future[Result]]] = deque()
        for trial in trials:
            job = Job(
                trial.case.players,
                trial.case.state,
                trial.case.said,
                trial.samples,
                trial.played,
                trial.voices,
            )
            if (key := self._key(job)) in self._known:
                yield trial, self._known[key]
            else:
                waiting.append((trial, key, self._pool.submit(worker.react, self._system, job)))
            if len(waiting) > _MOST_WAITING:
                yield self._kept(*waiting.popleft())
        yield from (self._kept(*entry) for entry in waiting)

    def _key(self, job: Job) -> str:
        digest = hashlib.sha256(repr((self._system[1:], job.players, job.state, job.typed)).encode())
        digest.update(b"" if job.samples is None else job.samples.tobytes())
        if self._system.peer:
            digest.update(Path(__file__).with_name("peers.py").read_bytes())
        return digest.hexdigest()[:20]

    def _kept(self, trial: Trial, key: str, pending: Future[Result]) -> tuple[Trial, Result]:
        result = pending.result()
        with self._path.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps({"key": key, **result._asdict()}))
        return trial, result


@contextmanager
def results_of(system: System, jobs: int | None) -> Iterator[Results]:
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(jobs, get_context("spawn"), worker.start, (system, home)) as pool,
    ):
        yield Results(system, pool)
