"""Start-up, reply time, load and memory of the real command, beside the last release.

Run alone: python -m benchmarks.live [PART...]. Needs PulseAudio and flite, as the tests do.
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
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

from benchmarks.hearing import checkout
from benchmarks.hearing.__main__ import LAST_RELEASE
from pyramid_host.audio.samples import RATE, Samples, silence
from pyramid_host.hearing.engines import DEFAULT_WHISPER, load_whisper
from pyramid_host.hearing.transcriber import Transcriber
from pyramid_host.storage.house import House
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices
from simulation import CACHE
from simulation.mixing import loudest_frame, with_energy
from tests.command import COMMAND
from tests.room import Room
from tests.speech import babble, in_babble, saved, spoken

PLAYERS = ("Alice", "Bob", "Carol")
PLAY = ["play", *PLAYERS, "--rows", "7", "--engine", "whisper", "--json"]
ROUNDS = [
    (f"{rank} of {suit}", f"{giver} gives {target}", "bullshit!", f"show {rank}")
    for rank, suit, giver, target in zip(
        ("seven", "king", "nine", "four", "queen", "six"),
        cycle(("hearts", "spades", "clubs", "diamonds")),
        cycle(PLAYERS),
        cycle(PLAYERS[1:] + PLAYERS[:1]),
    )
]
TEXTS = [text for texts in ROUNDS for text in texts]
CLIPS = [spoken(text, voice) for texts, voice in zip(ROUNDS, cycle(("slt", "awb"))) for text in texts]
ROOMS = {"quiet": ("system", None), "babble": ("system", 12), "piper": ("piper:ljspeech", None)}
AUDIBLE = 0.005
NO_REPLY_SECONDS = 3.0
FINISHED_SECONDS = 0.7  # longer than the host's pause between sentences
IDLE_SECONDS = 6


class Tap:
    """Records one of the room's devices, and notes when its first sample sounded."""

    def __init__(self, room: Room, device: str) -> None:
        options = ["--latency-msec=10", "--format=float32le", "--channels=1", f"--rate={RATE}"]
        self._process = subprocess.Popen(
            ["parec", "-d", device, *options], env=room.env, stdout=subprocess.PIPE
        )
        self._data = bytearray()
        self.began = np.inf
        self._thread = threading.Thread(target=self._read)
        self._thread.start()

    def since(self, moment: float) -> Samples:
        first = max(round((moment - min(self.began, moment)) * RATE), 0) * 4
        data = self._data[first:]
        return np.frombuffer(data[: len(data) // 4 * 4], np.float32)

    def wait_for_silence(self) -> None:
        while (np.abs(self.since(time.monotonic() - FINISHED_SECONDS)) > AUDIBLE).any():
            time.sleep(0.05)

    def close(self) -> None:
        self._process.terminate()
        self._thread.join()

    def _read(self) -> None:
        while chunk := self._process.stdout.read1():
            self._data += chunk
            self.began = min(self.began, time.monotonic() - len(self._data) / 4 / RATE)


class Running:
    """One host in the room."""

    def __init__(self, process: psutil.Popen) -> None:
        self.acted: list[str] = []
        self._process = process
        next(line for line in process.stdout if json.loads(line)["event"] == "listening")
        threading.Thread(target=self._read, daemon=True).start()

    def type(self, *lines: str) -> None:
        self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self._process.stdin.flush()

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self._family()) / 1e6

    @contextlib.contextmanager
    def load(self, figures: dict[str, float], name: str) -> Iterator[None]:
        before, began = self._used(), time.monotonic()
        yield
        figures[name] = 100 * (self._used() - before) / (time.monotonic() - began)

    def _used(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def _family(self) -> list[psutil.Process]:
        return [self._process, *self._process.children(recursive=True)]

    def _read(self) -> None:
        for event in map(json.loads, self._process.stdout):
            if event["event"] == "heard" and event["verdict"] == "act":
                self.acted.append(event["command"])


def installed(source: Path, folder: Path) -> dict[str, str]:
    """The environment in which `python` and its children run this checkout's host."""
    for part, place in (("host", ""), ("grammars", "grammars"), ("models", "models")):
        shutil.copytree(source / part, folder / "pyramid_host" / place)
    home = {"PYTHONPATH": str(folder), "PYRAMID_HOST_HOME": str(folder / "home")}
    return home | checkout.own_models(source)


@contextlib.contextmanager
def started(*command: str | Path, env: dict[str, str]) -> Iterator[psutil.Popen]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with psutil.Popen(command, env=env, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.wait()


def reply_to(clip: Samples, room: Room, table: Tap, speaker: Tap, folder: Path) -> float | None:
    """Seconds from the command's last sound at the microphone to the loudspeaker's first."""
    began = time.monotonic()
    room.play(saved(np.concatenate([clip, silence(0.1)]), folder / "command.wav"))
    deadline = time.monotonic() + NO_REPLY_SECONDS
    while not (np.abs(speaker.since(began)) > AUDIBLE).any():
        if time.monotonic() > deadline:
            return None
        time.sleep(0.05)
    time.sleep(0.1)
    ended = correlate(table.since(began), clip, "valid").argmax() + len(clip)
    return float((np.abs(speaker.since(began)) > AUDIBLE).argmax() - ended) / RATE


def measured(system: dict[str, str], part: str, count: int, folder: Path) -> dict[str, float]:
    """Each command is said once the host has finished talking. One that goes wrong is then typed."""
    voice, decibels = ROOMS[part]
    run = [sys.executable, "-P", "-c", "from pyramid_host.cli.main import main; main()"]
    # So that converting the model and compiling the code do not count as starting.
    warm_up = ["hear", saved(CLIPS[0], folder / "command.wav"), "--players", "A,B,C", "--engine", "whisper"]
    subprocess.run([*run, *warm_up], env=os.environ | system, check=True, capture_output=True)
    figures, waits, wrong = {}, [], 0
    with contextlib.ExitStack() as parts:
        room = parts.enter_context(Room(echo=True))
        table, speaker = (
            parts.enter_context(contextlib.closing(Tap(room, f"{name}.monitor")))
            for name in ("table", "speaker")
        )
        began = time.monotonic()
        host = Running(parts.enter_context(started(*run, *PLAY, "--voice", voice, env=room.env | system)))
        figures["Listening after, s"] = time.monotonic() - began
        host.type("be brief")
        time.sleep(9)  # the room is perfectly silent, which the host remarks on once
        speaker.wait_for_silence()
        if decibels:
            speech = statistics.median(map(loudest_frame, CLIPS))
            noise = with_energy(babble(count * 15 * RATE), speech / 10 ** (decibels / 10))
            path = saved(noise, folder / "babble.wav")
            parts.enter_context(started("paplay", "--latency-msec=60", "-d", "table", path, env=room.env))
        with host.load(figures, "One core between commands, %"):
            time.sleep(IDLE_SECONDS)
        with host.load(figures, "One core in play, %"):
            for text, clip in list(zip(TEXTS, CLIPS, strict=True))[:count]:
                host.acted.clear()
                waits.append(reply_to(clip, room, table, speaker, folder))
                speaker.wait_for_silence()
                if [command.removeprefix("flip ") for command in host.acted] != [text.rstrip("!")]:
                    wrong += waits[-1] is not None
                    host.type(*["undo"] * len(host.acted), text)
                    time.sleep(1)
                    speaker.wait_for_silence()
        figures["Memory with the voice's process, MB"] = host.megabytes()
    times = [1000 * (NO_REPLY_SECONDS if wait is None else wait) for wait in waits]
    return {
        "Reply, median, ms": statistics.median(times),
        "Reply, slowest, ms": max(times),
        f"No reply (timed as {NO_REPLY_SECONDS:.0f} s), of {count}": waits.count(None),
        "Replied with a question or wrongly": wrong,
    } | figures


def replies(part: str, systems: dict[str, dict[str, str]], count: int, folder: Path) -> None:
    columns = [measured(system, part, count, folder) for system in systems.values()]
    print(f"| {part} | {' | '.join(systems)} |", "|---" * (len(systems) + 1) + "|", sep="\n")
    for row in columns[0]:
        digits = row.endswith((", s", "%"))
        print(f"| {row} | {' | '.join(f'{column[row]:.{digits:d}f}' for column in columns)} |")
    if len(columns) == 2:
        ours, theirs = (column["Reply, median, ms"] for column in columns)
        print(f"| Median over the release's | {ours / theirs:.2f} | |")
    print(flush=True)


def beside_stock_whisper() -> None:
    from benchmarks.hearing.peers import StockWhisper

    host = Host(begin(Setup(PLAYERS, House(), 0)), Notices(), SettingsFile(print, read_only=True))
    ours, stock = load_whisper(None), StockWhisper(DEFAULT_WHISPER, threads=2)
    systems = {
        "the host": lambda clip: list(Transcriber(ours, host.company).follow([clip])),
        "stock Whisper": lambda clip: list(stock.sentences(clip, PLAYERS)),
    }
    for name, hear in systems.items():
        times = []
        for command in CLIPS:
            began = time.perf_counter()
            hear(np.concatenate([silence(0.3), command, silence(0.3)]))
            times.append(time.perf_counter() - began)
        print(f"Recognising a command, {name}: {1000 * statistics.median(times):.0f} ms")


def an_hour(folder: Path) -> None:
    """Three commands a minute, and babble every sixth minute."""
    commands = cycle(CLIPS)
    with soundfile.SoundFile(folder / "night.flac", "w", RATE, 1) as night:
        for minute in range(60):
            clips = np.concatenate([np.pad(c, (RATE, 19 * RATE - len(c))) for c in islice(commands, 3)])
            night.write(clips if minute % 6 else in_babble(clips, 12))
    arguments = [COMMAND, *PLAY, "--rows", "20", "--decks", "10", "--mute", "--audio", folder / "night.flac"]
    with psutil.Popen(arguments, stdout=subprocess.PIPE) as host:
        sizes = [host.memory_info().rss / 1e6 for line in host.stdout if b'"heard"' in line]
    print(
        "Resident MB through an hour:",
        *(f"{part.max():.0f}" for part in np.array_split(np.array(sizes), 6)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live", description=__doc__)
    parser.add_argument("parts", nargs="*", default=["quiet"], help=f"of: {', '.join(ROOMS)}, stock, memory")
    parser.add_argument("--commands", type=int, default=12, choices=range(1, len(TEXTS) + 1), metavar="N")
    parser.add_argument("--systems", nargs="+", choices=["host", "release"], default=["host", "release"])
    parser.add_argument("--release", default=LAST_RELEASE, help="a commit, or the folder of a checkout")
    args = parser.parse_args()
    if unknown := set(args.parts) - {*ROOMS, "stock", "memory"}:
        parser.error(f"there is no part called {min(unknown)}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PYRAMID_HOST_HOME"] = name
        systems = {
            system: installed(
                checkout.HERE if system == "host" else checkout.found(args.release, CACHE), folder / system
            )
            for system in args.systems
        }
        for part in args.parts:
            if part == "stock":
                beside_stock_whisper()
            elif part == "memory":
                an_hour(folder)
            else:
                replies(part, systems, args.commands, folder)


if __name__ == "__main__":
    main()
