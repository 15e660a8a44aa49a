"""What a laptop's sound does, and a virtual room's cannot."""

import sys
import threading
import time
from types import SimpleNamespace

import pytest

from pyramid_host.audio import devices, streams, watcher
from pyramid_host.audio.streams import BLOCK_SECONDS, Stream
from tests.audio.windows import Windows


class Laptop(Windows):
    """With a watcher that moves only when told to."""

    def __init__(self, *microphones):
        super().__init__(*microphones)
        self.watcher, self.told = watcher.Watcher(), []
        self.watcher._thread = threading.current_thread()

    def listen(self, wanted=None):
        self.stream = Stream(
            "input", wanted, lambda *_: None, self.told.append, on_silence=lambda: self.told.append("silent")
        )
        self.watcher.add(self.stream, wait=False)

    def wait(self, seconds=1):
        self.record(round(seconds / BLOCK_SECONDS))
        self.watcher._mend()
        self.watcher._look()
        if self.watcher._restart_due:
            self.watcher._restart()


@pytest.fixture
def laptop(monkeypatch):
    laptop = Laptop("USB", "Laptop")

    def look_afresh():
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, "sounddevice", Windows(*laptop.microphones))
            return {kind: devices.list_devices(kind) for kind in devices.NOUNS}

    monkeypatch.setitem(sys.modules, "sounddevice", laptop)
    monkeypatch.setattr(devices, "look_afresh", look_afresh)
    return laptop


def test_silence_is_told_once_and_a_microphone_that_gates_its_noise_does_not_nag(laptop):
    laptop.listen()
    for muted, seconds, told in [(1, 3, 0), (1, 2, 1), (1, 60, 1), (0, 1, 1), (1, 10, 1), (1, 10, 2)]:
        laptop.muted = {"USB"} if muted else set()
        laptop.wait(seconds)
        assert laptop.told == ["silent"] * told


@pytest.mark.parametrize(("muted", "used"), [(set(), "USB"), ({"USB"}, "Boombox")])
def test_a_new_default_microphone_takes_over_only_from_one_that_never_worked(laptop, muted, used):
    laptop.muted = muted
    laptop.listen()
    laptop.wait()
    laptop.microphones.insert(0, "Boombox")
    laptop.wait()
    laptop.watcher._restart()  # as when the loudspeaker moves
    assert laptop.in_use == [(used, "MME")]


def test_an_unplugged_microphone_is_replaced_by_name_and_taken_back(laptop):
    laptop.listen()
    laptop.wait()
    laptop.unplug("USB")
    laptop.wait()
    assert laptop.in_use == [("Laptop", "MME")]
    laptop.microphones.append("USB")
    laptop.wait()
    assert laptop.in_use == [("USB", "MME")]
    assert laptop.told == ["The microphone dropped out. It is now Laptop.", "The microphone is now USB."]


@pytest.mark.parametrize(("wanted", "api"), [("usb", "MME"), (2, "Windows WASAPI")])
def test_a_named_microphone_is_waited_for_and_keeps_its_interface(laptop, wanted, api):
    laptop.listen(wanted)
    laptop.unplug("USB")
    laptop.wait()
    laptop.wait()
    assert laptop.in_use == []
    laptop.microphones.append("USB")
    laptop.busy = {"USB"}
    laptop.wait()
    laptop.busy = set()
    laptop.wait()
    assert laptop.in_use == [("USB", api)]


def test_the_interface_is_remembered_and_a_bare_name_still_works(laptop):
    remembered = devices.pick("input", 3).full_name
    assert [devices.pick("input", name).number for name in (remembered, "Laptop")] == [3, 1]


def test_waiting_for_permission_is_no_drop_out(laptop, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(streams, "time", SimpleNamespace(monotonic=lambda: clock[-1]))
    laptop.while_opening = lambda: clock.append(clock[-1] + 20)
    laptop.listen()
    laptop.watcher._mend()
    assert (laptop.told, len(laptop.streams)) == ([], 1)


def test_the_watchers_thread_can_open_wasapi_without_restarting_portaudio(laptop, monkeypatch):
    ole32 = SimpleNamespace(CoInitialize=laptop.start_com)
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(devices, "ctypes", SimpleNamespace(windll=SimpleNamespace(ole32=ole32)))
    monkeypatch.setattr(streams, "CLOSE_SECONDS", 0)
    released = threading.Event()
    laptop.while_closing = released.wait  # a restart would hang too, so there is none
    laptop.watcher = watcher.Watcher()
    laptop.listen("USB (Windows WASAPI)")
    try:
        laptop.streams[0].active = False
        deadline = time.monotonic() + 30
        while not laptop.told and time.monotonic() < deadline:
            time.sleep(0.01)
        assert laptop.told == ["The microphone dropped out. It is working again."]
    finally:
        released.set()
        laptop.watcher.remove(laptop.stream)
        for closer in streams._closing:
            closer.join()
