"""Start-up, reply time, load and memory of the real command. Run alone: python -m benchmarks.live

Needs PulseAudio and flite, as the tests do.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil
import soundfile
from scipy.signal import correlate

from benchmarks.hearing.peers import StockWhisper
from pyramid_host.audio.samples import RATE, Samples, silence
from pyramid_host.hearing.engines import DEFAULT_WHISPER, load_whisper
from pyramid_host.hearing.listener import Listener
from pyramid_host.storage.house import House
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices
from tests.command import COMMAND
from tests.room import Room
from tests.speech import in_babble, saved, spoken

PLAYERS = ("Alice", "Bob", "Carol")
PLAY = [COMMAND, "play", *PLAYERS, "--rows", "7", "--engine", "whisper", "--json"]
ROUNDS = [
    (f"{rank} of {suit}", f"{giver} gives {target}", "bullshit!", f"show {rank}")
    for rank, suit, giver, target in zip(
        ("seven", "king", "nine", "four", "queen", "six"),
        cycle(("hearts", "spades", "clubs", "diamonds")),
        cycle(PLAYERS),
        cycle(PLAYERS[1:] + PLAYERS[:1]),
    )
]
COMMANDS = [spoken(text, voice) for texts, voice in zip(ROUNDS, cycle(("slt", "awb"))) for text in texts]
GAP_SECONDS = 4.5


class Tap:
    """Records one of the room's devices, and notes when its first sample sounded."""

    def __init__(self, room: Room, device: str) -> None:
        command = [
            "parec",
            "-d",
            device,
            "--latency-msec=10",
            "--format=float32le",
            "--channels=1",
            f"--rate={RATE}",
        ]
        self._process = subprocess.Popen(command, env=room.env, stdout=subprocess.PIPE)
        self._data = bytearray()
        self._starts: list[float] = []
        self._thread = threading.Thread(target=self._read)
        self._thread.start()

    def stop(self) -> tuple[Samples, float]:
        self._process.terminate()
        self._thread.join()
        return np.frombuffer(self._data[: len(self._data) // 4 * 4], np.float32), min(self._starts)

    def _read(self) -> None:
        while chunk := self._process.stdout.read1():
            self._data += chunk
            self._starts.append(time.monotonic() - len(self._data) / 4 / RATE)


@contextlib.contextmanager
def hosting(room: Room, *arguments: str) -> Iterator[psutil.Popen]:
    began = time.monotonic()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with psutil.Popen([*PLAY, *arguments], env=room.env, **pipes) as host:
        next(line for line in host.stdout if json.loads(line)["event"] == "listening")
        print(f"  listening after {time.monotonic() - began:.1f} s")
        try:
            yield host
        finally:
            host.terminate()


def family(host: psutil.Process) -> list[psutil.Process]:
    return [host, *host.children(recursive=True)]


@contextlib.contextmanager
def load(host: psutil.Process, during: str) -> Iterator[None]:
    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in family(host))

    before, began = used(), time.monotonic()
    yield
    print(f"  {100 * (used() - before) / (time.monotonic() - began):.1f}% of a core {during}")


def replies(folder: Path, voice: str, decibels: int | None) -> None:
    print(f"Voice {voice}, {f'{decibels} dB over babble' if decibels else 'quiet room'}")
    parts = [part for command in COMMANDS for part in (silence(GAP_SECONDS), command)]
    ends = np.cumsum([len(part) for part in parts])[1::2] / RATE
    table = np.concatenate([*parts, silence(3)])
    table = in_babble(table, decibels) if decibels else table
    with Room(echo=True) as room, hosting(room, "--voice", voice) as host:
        host.stdin.write(b"be brief\n")
        host.stdin.flush()
        time.sleep(4)
        with load(host, "in silence"):
            time.sleep(15)
        taps = Tap(room, "table.monitor"), Tap(room, "speaker.monitor")
        with load(host, "in play"):
            room.play(saved(table, folder / "table.wav"))
        (heard, heard_from), (answered, answered_from) = (tap.stop() for tap in taps)
        sizes = [f"{process.memory_info().rss / 1e6:.0f}" for process in family(host)]
        print(f"  {' + '.join(sizes)} MB resident, by process")
    lag = correlate(heard[: 12 * RATE], table[: 8 * RATE], "valid").argmax() / RATE
    sounds = answered_from + np.flatnonzero(np.abs(answered) > 0.005) / RATE
    onsets = sounds[np.diff(sounds, prepend=0) > 0.6]
    waits = [wait for end in heard_from + lag + ends for wait in [w for w in onsets - end if 0 < w < 3][:1]]
    median, slow = np.percentile(waits, [50, 95]) * 1000
    print(f"  reply after {median:.0f} ms, 95% within {slow:.0f} ms ({len(waits)}/{len(ends)} timed)")


def beside_stock_whisper() -> None:
    host = Host(begin(Setup(PLAYERS, House(), 0)), Notices(), SettingsFile(print, read_only=True))
    host.type("flip queen")
    host.type("Alice drinks")
    situation = host.situation()
    ours, stock = load_whisper(None), StockWhisper(DEFAULT_WHISPER, threads=2)
    systems = {
        "the host": lambda clip: list(Listener(ours, lambda _: situation).hear_all([clip])),
        "stock Whisper": lambda clip: list(stock.sentences(clip, PLAYERS)),
    }
    for name, hear in systems.items():
        times = []
        for command in COMMANDS:
            began = time.perf_counter()
            hear(np.concatenate([silence(0.3), command, silence(0.3)]))
            times.append(time.perf_counter() - began)
        print(f"Recognising a command, {name}: {1000 * statistics.median(times):.0f} ms")


def three_hours(folder: Path) -> None:
    """Three commands a minute, and babble every sixth minute."""
    commands = cycle(COMMANDS)
    with soundfile.SoundFile(folder / "night.flac", "w", RATE, 1) as night:
        for minute in range(180):
            clips = np.concatenate([np.pad(c, (RATE, 19 * RATE - len(c))) for c in islice(commands, 3)])
            night.write(clips if minute % 6 else in_babble(clips, 12))
    arguments = [*PLAY, "--rows", "20", "--decks", "10", "--mute", "--audio", folder / "night.flac"]
    with psutil.Popen(arguments, stdout=subprocess.PIPE) as host:
        sizes = [host.memory_info().rss / 1e6 for line in host.stdout if b'"heard"' in line]
    print(
        "Resident MB through three hours:",
        *(f"{part.max():.0f}" for part in np.array_split(np.array(sizes), 6)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["quiet", "babble", "piper", "stock", "memory"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PYRAMID_HOST_HOME"] = name
        parts = {
            "quiet": lambda: replies(folder, "system", None),
            "babble": lambda: replies(folder, "system", 12),
            "piper": lambda: replies(folder, "piper:ljspeech", None),
            "stock": beside_stock_whisper,
            "memory": lambda: three_hours(folder),
        }
        for part in parser.parse_args().parts:
            parts[part]()


if __name__ == "__main__":
    main()
