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
from pyramid_host.storage.house import House
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.mouth import Mouth
from pyramid_host.table.notices import Notices
from pyramid_host.voice.announcer import Announcer
from pyramid_host.voice.renderer import Renderer

troubles = []
loudspeaker = Loudspeaker(None, troubles.append)
microphone = Microphone(None, troubles.append, echo_of=loudspeaker)
announcer = Announcer(Renderer("system"), loudspeaker, troubles.append)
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


def hosting(*lines):
    """A host with a voice of its own on the same loudspeaker, once it has answered these lines."""
    notices, settings = Notices(), SettingsFile(print, read_only=True)
    lobby = Lobby(notices, settings, House(), None)
    lobby.host = Host(begin(Setup(("Alice", "Bob", "Carol"), House(), 0)), notices, settings)
    mouth = Mouth(lobby, settings, troubles.append, loudspeaker, "system")
    for line in lines:
        lobby.host.type(line)
    mouth.announcer.interrupt()
    extra.append(mouth)
    return lobby.host, mouth.announcer


def said_after(*lines):
    """What the room hears when these come faster than the host can answer."""
    host, voice = hosting("flip two")
    for line in lines:
        host.type(line)
    voice.wait(30)
    return voice.recent_text(60)


def said_over_talk(line):
    """What the room hears while a player talks on, and by the time that they have stopped."""
    host, voice = hosting()
    voice.someone_is_talking = lambda: True
    host.type(line)
    until(lambda: voice.recent_text(60) and not voice.recent_text(0))
    meanwhile, voice.someone_is_talking = voice.recent_text(60), lambda: False
    until(lambda: voice.recent_text(60) != meanwhile)
    voice.interrupt()
    return meanwhile, voice.recent_text(60)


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
