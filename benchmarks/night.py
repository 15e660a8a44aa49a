"""Does a night survive kills, and stay quick when it is long? Run: python -m benchmarks.night"""

import argparse
import contextlib
import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from pyramid_host.language.canonical import canonical
from pyramid_host.storage.house import House
from pyramid_host.storage.journal import Journal
from pyramid_host.storage.saved_night import Setup, begin, read_night
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices

COMMAND = str(Path(sys.executable).with_name("pyramid-host"))
PLAYERS = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank")
PLAY = [COMMAND, "play", "--typed", "--mute", "--json"]
RANKS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
LONG_NIGHT = 10_000


class Kill(NamedTuple):
    announced: int
    lost: int


def endless_night(chance: random.Random) -> Iterator[str]:
    """Legal commands, in their canonical forms, for game after game of pyramid."""
    for _ in count():
        for position in range(15):
            rank = RANKS[position % len(RANKS)]
            yield f"flip {rank}"
            for giver in chance.sample(PLAYERS, 2):
                target = chance.choice([name for name in PLAYERS if name != giver])
                yield f"{giver} gives {target}"
                yield from chance.choice(
                    [[f"{target} accepts"], ["bullshit", f"show {rank}"], ["bullshit", "busted"]]
                )
        yield "next card"
        yield from (chance.choice(["all correct", "two wrong"]) for _ in PLAYERS)
        yield "deal again"


def kill_and_resume(home: Path, chance: random.Random) -> Kill:
    """Kills a host in full flow, resumes it, and compares what was saved with what had been announced."""
    lines = list(islice(endless_night(chance), 3000))
    environment = _environment(home)
    with tempfile.TemporaryFile() as script:
        script.write("\n".join(lines).encode())
        script.seek(0)
        with subprocess.Popen(
            [*PLAY, *PLAYERS], stdin=script, stdout=subprocess.PIPE, env=environment
        ) as host:
            assert host.stdout
            output = host.stdout.readline()
            killer = threading.Timer(chance.uniform(0, 0.25), host.kill)
            killer.start()
            output += host.stdout.read()
            killer.join()
    announced = _announced(output)
    subprocess.run([*PLAY, "--resume"], input=b"", capture_output=True, env=environment, check=True)
    (path,) = (home / "nights").glob("*.jsonl")
    saved = [canonical(move.command, move.state) for move in read_night(path).history.moves()]
    kept = sum(ours == theirs for ours, theirs in zip(lines[:announced], saved, strict=False))
    return Kill(announced, announced - kept)


def _announced(output: bytes) -> int:
    """How many commands the host had begun to answer."""
    heard = answered = 0
    for line in output.splitlines():
        with contextlib.suppress(ValueError):  # the kill can cut the last line short
            event = json.loads(line)["event"]
            heard += event == "heard"
            answered = heard if event == "said" else answered
    return answered


def _environment(home: Path) -> dict[str, str]:
    return {**os.environ, "PYRAMID_HOST_HOME": str(home)}


def _milliseconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return (time.perf_counter() - start) * 1000


def _running(arguments: list[str], home: Path) -> str:
    # As installed: Python keeps its compiled files, which the first run here writes.
    environment = {
        **_environment(home),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(home / "pyc"),
    }

    def run() -> None:
        subprocess.run(arguments, input=b"", capture_output=True, env=environment, check=True)

    times = [_milliseconds(run) for _ in range(10)][1:]
    return f"{statistics.median(times):.0f} ms (slowest {max(times):.0f})"


def _long_night(home: Path) -> Iterator[tuple[str, str]]:
    os.environ["PYRAMID_HOST_HOME"] = str(home)
    night, notices = begin(Setup(PLAYERS, House(), time.time())), Notices()
    journal = Journal(print)
    journal.start(night.setup)
    host = Host(night, notices, SettingsFile(print), journal)
    commands, undos = [], []
    for number, line in enumerate(islice(endless_night(random.Random(0)), LONG_NIGHT)):
        commands.append(_milliseconds(lambda line=line: host.type(line)))  # type: ignore[misc]
        if number < 200 or number >= LONG_NIGHT - 200:
            undos.append(_milliseconds(lambda: host.type("undo")))
            host.type("redo")
    journal.close()
    for name, times in (("A command", commands), ("An undo", undos)):
        first, last = statistics.median(times[:200]), statistics.median(times[-200:])
        yield f"{name}, typed, saved and answered: first 200 / last 200", f"{first:.2f} / {last:.2f} ms"
    with (home / "baseline").open("wb", buffering=0) as file:
        writes = [_milliseconds(lambda: (file.write(b"x" * 60), os.fsync(file.fileno()))) for _ in range(200)]
    yield "  baseline: writing one line to this disk", f"{statistics.median(writes):.2f} ms"
    yield f"Resuming after {LONG_NIGHT:,} commands, start to exit", _running([*PLAY, "--resume"], home)
    yield "  baseline: starting a new typed game, start to exit", _running([*PLAY, *PLAYERS], home)
    yield "  baseline: Python doing nothing", _running([sys.executable, "-c", ""], home)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as folder:
        for name, figure in _long_night(Path(folder, "long")):
            print(f"{name:<62}{figure}", flush=True)
        results = [kill_and_resume(Path(folder, str(seed)), random.Random(seed)) for seed in range(kills)]
    lost, announced = sum(kill.lost for kill in results), sum(kill.announced for kill in results)
    print(f"{f'Announced commands lost in {kills} kills':<62}{lost} of {announced:,}")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
