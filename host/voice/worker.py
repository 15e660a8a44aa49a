"""The process that a speech engine runs in: one JSON request a line, one JSON reply a line.

Arguments: "system" and a voice id (or ""), or "piper" and a model file; then a folder to render into.
"""

import json
import os
import queue
import shutil
import signal
import sys
import threading
from pathlib import Path
from typing import TextIO

from .engines import PiperEngine, SystemEngine


def main(kind: str, voice: str, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the host, which may yet say goodbye
    source, replies = _take_pipes()
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests, folder), daemon=True).start()

    def reply(**fields: object) -> None:
        print(json.dumps(fields), file=replies, flush=True)

    try:
        engine = PiperEngine(voice) if kind == "piper" else SystemEngine(voice)
        reply(remark=engine.remark)
        while True:
            request = json.loads(requests.get())
            if "text" in request:
                engine.render(request["text"], request["speed"], Path(request["path"]))
                reply()
            else:
                reply(voices=engine.voices() if isinstance(engine, SystemEngine) else [])
    except Exception as error:  # engines raise anything; the host reports it and starts a new worker
        reply(error=" ".join(str(error).split()) or type(error).__name__)
    finally:
        _leave(folder)


def _take_pipes() -> tuple[TextIO, TextIO]:
    """Move the pipes off standard input and output, where engines print."""
    pipes = os.fdopen(os.dup(0), encoding="ascii"), os.fdopen(os.dup(1), "w", encoding="ascii")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(source: TextIO, requests: queue.SimpleQueue[str], folder: str) -> None:
    for line in source:
        requests.put(line)
    _leave(folder)  # the pipe closes however the host ends, and this thread notices even if the engine hangs


def _leave(folder: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
