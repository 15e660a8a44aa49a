"""Does a night survive kills, and stay quick when it is long? Run: python -m benchmarks.night"""

import argparse
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from pyramid_host.game.state import Phase
from pyramid_host.storage.house import House
from pyramid_host.storage.journal import Journal
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices
from tests.kills import PLAY, PLAYERS, endless_night, environment_for, kill_and_resume

LONG_NIGHT = 10_000
REPAIRS = 200


def _milliseconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return (time.perf_counter() - start) * 1000


def _running(arguments: list[str], home: Path) -> str:
    # As installed: Python keeps its compiled files, which the first run here writes.
    environment = {
        **environment_for(home),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(home / "pyc"),
    }

    def run() -> None:
        subprocess.run(arguments, input=b"", capture_output=True, env=environment, check=True)

    times = [_milliseconds(run) for _ in range(10)][1:]
    return f"{statistics.median(times):.0f} ms (slowest {max(times):.0f})"


def _repairs(host: Host) -> list[float]:
    """The dearest kind: every move of a finished game is played again, with its challenges judged anew."""
    while host.state.phase is not Phase.GAME_OVER:
        host.type("undo")
    times = []
    for _ in range(REPAIRS):
        times.append(_milliseconds(lambda: host.type("change move 1 to king")))
        assert host.state.flipped[0].rank == 13
        host.type("undo")
    return times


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
    repairs = _repairs(host)
    journal.close()
    for name, times in (("A command", commands), ("An undo", undos)):
        first, last = statistics.median(times[:200]), statistics.median(times[-200:])
        yield f"{name}, typed, saved and answered: first 200 / last 200", f"{first:.2f} / {last:.2f} ms"
    yield (
        "A repair of a whole game's first card, likewise",
        f"{statistics.median(repairs):.1f} ms (slowest {max(repairs):.1f})",
    )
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
