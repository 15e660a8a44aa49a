"""A long typed night, and a host that is killed in the middle of it."""

import contextlib
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from pyramid_host.language.canonical import canonical
from pyramid_host.storage.saved_night import read_night

COMMAND = str(Path(sys.executable).with_name("pyramid-host"))
PLAYERS = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank")
PLAY = [COMMAND, "play", "--typed", "--mute", "--json"]
RANKS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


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
    environment = environment_for(home)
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


def environment_for(home: Path) -> dict[str, str]:
    return {**os.environ, "PYRAMID_HOST_HOME": str(home)}
