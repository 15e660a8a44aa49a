"""Runs a speech engine in a worker process, and replaces one that hangs or dies."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..audio.files import read_recording
from ..audio.samples import Samples, silence
from ..errors import UserError
from .engines import Voice

START_SECONDS = 30.0  # Windows builds its speech bindings on first use
REPLY_SECONDS = 5.0
SECONDS_PER_LETTER = 0.05
_AUDIBLE = 0.001


class EngineError(Exception):
    """The message is the cause, as a clause."""


class Watchdog:
    """Starts the engine at once, in the background. For one thread at a time, except `close`."""

    def __init__(self, kind: str, voice: str = "") -> None:
        self._arguments = kind, voice
        self._closed = False
        self._replacing = threading.Lock()
        self._worker: _Worker | None = None
        with suppress(EngineError):  # the first request tries again, and has someone to tell
            self._running()

    @property
    def remark(self) -> str:
        """What the engine had to say about itself as it started."""
        return self._worker.remark if self._worker else ""

    def voices(self) -> list[Voice]:
        return [Voice(*voice) for voice in self._running().ask({}, REPLY_SECONDS)["voices"]]

    def render(self, text: str, speed: float) -> Samples:
        """Raises EngineError, after which the next call gets a new worker."""
        worker = self._running()
        # macOS writes AIFF whatever the name. The reader goes by the content.
        path = worker.folder / ("line.aiff" if sys.platform == "darwin" else "line.wav")
        request = {"text": text, "speed": speed, "path": str(path)}
        worker.ask(request, REPLY_SECONDS + SECONDS_PER_LETTER * len(text))
        try:
            samples = read_recording(path)
        except UserError:
            samples = silence(0)
        with suppress(OSError):
            path.unlink()
        # Silence is right only for a text that is all in a script which the engine cannot read.
        if np.abs(samples).max(initial=0) < _AUDIBLE and re.search("[a-zA-Z0-9]", text):
            worker.stop()
            raise EngineError("it made no sound")
        return samples

    def close(self) -> None:
        with self._replacing:
            self._closed = True
            if self._worker:
                self._worker.stop()

    def _running(self) -> "_Worker":
        with self._replacing:
            if self._closed:
                raise EngineError("it has been closed")
            if self._worker is None or self._worker.stopped:
                try:
                    self._worker = _Worker(*self._arguments)
                except OSError as error:
                    raise EngineError(str(error)) from error
            return self._worker


class _Worker:
    def __init__(self, kind: str, voice: str) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="pyramid-host-voice-"))
        self.stopped = False
        self.remark = ""
        self._ready = False
        self._replies: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        # Not multiprocessing, which would import the host's main module again. -P: nothing from this folder.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", kind, voice, str(self.folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=os.environ
            | {"MALLOC_TRIM_THRESHOLD_": "131072"},  # or Linux keeps 50 MB that Piper has freed
        )
        threading.Thread(target=self._listen, name="voice replies", daemon=True).start()

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        if not self._ready:
            self.remark = self._reply(START_SECONDS)["remark"]
            self._ready = True
        assert self._process.stdin
        with suppress(OSError, ValueError):  # a dead worker shows in the reply
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
        return self._reply(seconds)

    def stop(self) -> None:
        self.stopped = True
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _reply(self, seconds: float) -> dict[str, Any]:
        try:
            reply = self._replies.get(timeout=seconds)
        except queue.Empty:
            reply = {"error": "it hung"}
        if "error" in reply:
            self.stop()
            raise EngineError(reply["error"])
        return reply

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                with suppress(ValueError):  # whatever Python printed while starting
                    self._replies.put(json.loads(line))
        self._replies.put({"error": "it stopped"})
