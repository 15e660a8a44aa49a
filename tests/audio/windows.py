"""Stands in for sounddevice on a Windows laptop, as the libraries' sources and reports describe it.

- PortAudio lists the devices once, as it starts (sounddevice issue 125).
- MME opens whichever device is now at the listed position (pa_win_wmme.c; sounddevice issue 427).
- WASAPI needs COM on the thread that opens a stream. Starting PortAudio provides it (PortAudio issue 250).
- A muted or denied microphone gives zeros, and no error (sounddevice issue 267).
"""

import threading
from types import SimpleNamespace

import numpy as np

APIS = ("MME", "Windows WASAPI")


class Windows:
    class PortAudioError(Exception):
        pass

    def __init__(self, *microphones):
        self.microphones = list(microphones)  # the first is the default
        self.muted, self.busy, self.with_com = set(), set(), set()
        self.streams = []
        self.while_opening = self.while_closing = lambda: None
        self._initialize()

    def _initialize(self):
        self.start_com(None)
        self._listed = list(self.microphones)
        self.default = SimpleNamespace(device={"input": 0, "output": -1})

    def _terminate(self):
        self._listed = []

    def start_com(self, _):
        self.with_com.add(threading.get_ident())

    def query_hostapis(self):
        return [{"name": api} for api in APIS]

    def query_devices(self):
        common = {"max_input_channels": 1, "max_output_channels": 0, "default_samplerate": 48_000}
        listed = [(api, name) for api in range(len(APIS)) for name in self._listed]
        return [
            {"index": at, "name": name, "hostapi": api, **common} for at, (api, name) in enumerate(listed)
        ]

    def RawInputStream(self, *, device, callback, blocksize, **_):
        self.while_opening()
        api, position = divmod(device, len(self._listed))
        name = [*self.microphones[position:], None][0] if APIS[api] == "MME" else self._listed[position]
        lacks_com = APIS[api] != "MME" and threading.get_ident() not in self.with_com
        if name not in self.microphones or name in self.busy or lacks_com:
            raise self.PortAudioError("Invalid device")

        def close():
            stream.active = False
            self.while_closing()

        stream = SimpleNamespace(name=name, api=APIS[api], active=True, latency=0.1, block=blocksize)
        stream.callback, stream.start, stream.close = callback, lambda: None, close
        self.streams.append(stream)
        return stream

    def unplug(self, name):
        self.microphones.remove(name)
        for stream in self.streams:
            stream.active &= stream.name != name

    def record(self, blocks):
        for stream in (stream for stream in self.streams if stream.active):
            block = np.full(stream.block, 0 if stream.name in self.muted else 0.01, np.float32).tobytes()
            for _ in range(blocks):
                stream.callback(block, stream.block, None, None)

    @property
    def in_use(self):
        return [(stream.name, stream.api) for stream in self.streams if stream.active]
