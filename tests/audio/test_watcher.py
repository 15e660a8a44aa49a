import pytest

from pyramid_host.audio.devices import Device
from pyramid_host.audio.streams import Stream
from pyramid_host.audio.watcher import _would_gain


def device(name, default=False):
    return Device(0, name, "Core Audio", 2, 48_000, default)


@pytest.mark.parametrize(
    ("wanted", "now", "moves"),
    [
        (None, [device("Laptop"), device("Boombox", default=True)], True),
        (None, [device("Laptop", default=True), device("Boombox")], False),
        (None, [device("HDMI", default=True)], False),  # ours is hidden while we hold it
        ("Laptop", [device("Laptop"), device("Boombox", default=True)], False),
    ],
)
def test_the_voice_follows_the_systems_default_unless_a_loudspeaker_was_named(wanted, now, moves):
    stream = Stream("output", wanted, print, print)
    stream.device = device("Laptop")
    assert _would_gain(stream, {"output": now}) == moves
