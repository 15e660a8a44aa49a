"""Runs inside a room: opens the devices, then evaluates each line of input and prints the result as JSON."""

import json
import sys
import threading
import time

import numpy as np

from pyramid_host.audio import devices, watcher
from pyramid_host.audio.loudspeaker import Loudspeaker
from pyramid_host.audio.microphone import Microphone
from pyramid_host.errors import UserError
from pyramid_host.voice.renderer import Renderer
from pyramid_host.voice.speaker import Speaker

troubles = []
loudspeaker = Loudspeaker(None, troubles.append)
microphone = Microphone(None, troubles.append, echo_of=loudspeaker)
speaker = Speaker(Renderer("system"), loudspeaker, troubles.append)
peaks = []
extra = []  # devices that a test opens


def listen():
    while True:
        if (samples := microphone.read(0.1)) is not None:
            peaks.append(float(np.abs(samples).max()))


def loudest():
    """Since the last call."""
    time.sleep(0.6)
    heard, peaks[:] = peaks[:], []
    return max(heard, default=None)


def until(condition):
    deadline = time.monotonic() + 40
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return bool(condition())


def closing_hangs():
    """As it sometimes does on macOS."""
    type(loudspeaker._stream._stream).close = lambda _: threading.Event().wait()


threading.Thread(target=listen, daemon=True).start()
for line in sys.stdin:
    try:
        result = eval(line, globals() | {"devices": devices, "watcher": watcher})
    except UserError as error:
        result = f"UserError: {error}"
    print(json.dumps(result), flush=True)
