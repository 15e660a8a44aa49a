"""Whole games, live in a room with echo, by simulated players who put the host right when it slips.

python -m benchmarks.table [GAME.txt...]
"""

import argparse
import json
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from pyramid_host.audio.samples import RATE, Samples, silence
from pyramid_host.storage.saved_night import read_night
from simulation.conversations import Game, Saying, conversation, read_game
from simulation.seats import Seats
from tests.command import COMMAND, acted
from tests.room import Room
from tests.speech import saved

from .hearing.conversations import GAMES, dealt, outcome

_LONGEST_SECONDS = 1200  # of a game
MOST_TRIES = 3  # by voice, at one slip; then someone types


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.table", description=__doc__)
    parser.add_argument("games", nargs="*", type=Path, default=sorted(GAMES.glob("report/*.txt")))
    parser.add_argument("--mistakes", action="store_true", help="show what was heard at each slip")
    options = parser.parse_args()
    print("| Game | Moves | Interventions | Lines said again | Typed | Right tally |\n" + "| --- " * 6 + "|")
    for path in options.games:
        with Room(echo=True) as room, tempfile.TemporaryDirectory() as folder:
            counts = Table(path, room, Path(folder), options.mistakes).play()
        figures = [counts[key] for key in ("moves", "interventions", "again", "typed")]
        print(
            "|",
            " | ".join(map(str, [path.stem, *figures, "yes" if counts["right"] else "no"])),
            "|",
            flush=True,
        )


class Table:
    def __init__(self, path: Path, room: Room, folder: Path, shows_mistakes: bool) -> None:
        self._game: Game = read_game(path)
        self._seats = Seats(self._game, path, "report")
        self._room, self._folder, self._shows_mistakes = room, folder, shows_mistakes
        self._events: list[dict] = []
        self._counts: Counter[str] = Counter()
        self._rng = np.random.default_rng(0)

    def play(self) -> Counter[str]:
        game, meant = self._game, list[str]()
        for saying in (one for sayings in game.rounds for one in sayings if one.who):
            self._seats.speech(saying)  # made now, so as not to slow the host
        voices = [
            f"--voice-of={who}={saved(self._seats.hello(who), self._folder / f'{who}.wav')}"
            for who in game.voices
        ]
        command = [
            COMMAND,
            "play",
            *game.voices,
            *game.flags,
            *voices,
            "--voice=system",
            "--no-screen",
            "--json",
        ]
        hiss = saved(self._rng.normal(0, 3e-4, _LONGEST_SECONDS * RATE), self._folder / "hiss.wav")
        threading.Thread(target=self._hiss, args=(hiss,), daemon=True).start()
        env = self._room.env | {"PYRAMID_HOST_HOME": str(self._folder)}
        with subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as self._host:
            reader = threading.Thread(
                target=lambda: [self._events.append(json.loads(line)) for line in self._host.stdout]
            )
            reader.start()
            while not any(event["event"] == "listening" for event in self._events):
                time.sleep(0.2)
            time.sleep(12)  # how to deal
            for sayings in game.rounds:
                # They look up when a card is about to be turned over, and before the next one.
                for part in (
                    list(some) for speaks, some in groupby(sayings, lambda one: bool(one.who)) if speaks
                ):
                    meant += (move for saying in part for move in saying.moves)
                    self._play_part(part, meant)
            self._host.terminate()  # a job in the background ignores Ctrl-C
            reader.join(30)
        return self._counts + Counter(moves=len(meant), right=self._agrees([], meant))

    def _play_part(self, part: list[Saying], meant: list[str]) -> None:
        before, start = len(acted(self._events)), len(self._events)
        self._say(conversation(part, self._seats.speech, self._rng)[RATE:-RATE])
        for tries in range(MOST_TRIES + 1):
            if self._settles_on(meant):
                return
            if self._shows_mistakes:
                heard = (
                    f"{e['speaker']}: {e['text']} => {e['verdict']} {e['command']}"
                    for e in self._events[start:]
                    if e["event"] == "heard"
                )
                print(
                    *(f"  {one.who}: {one.text}" for one in part),
                    *(f"    {line}" for line in heard),
                    sep="\n",
                )
            start = len(self._events)
            mending = self._mending(part, before, meant, plainly=tries > 0)
            self._counts.update(interventions=1, **{"again" if tries < MOST_TRIES else "typed": len(mending)})
            for saying in mending:
                if tries < MOST_TRIES:
                    self._say(np.concatenate([self._seats.speech(saying), silence(1.5)]))
                else:
                    print(*saying.moves, sep="\n", file=self._host.stdin, flush=True)

    def _mending(self, part: list[Saying], before: int, meant: list[str], *, plainly: bool) -> list[Saying]:
        """The fewest lines that put it right: a yes, or undoing and repeating, `plainly` if need be."""
        done, lines = acted(self._events), [one for one in part if one.moves]
        who, last = part[0].who, next(e for e in reversed(self._events) if e["event"] == "heard")
        if last["verdict"] == "ask" and not plainly and self._agrees([last["command"]], meant):
            return [Saying(who, "Yes.", ("yes",))]
        single = [Saying(one.who, f"{move}.", (move,)) for one in lines for move in one.moves]
        plans = (
            [*[Saying(who, "Undo that.", ("undo",))] * undone, *again[first:]]
            for again in ([single] if plainly else [lines, single])
            for undone in range(len(done) - before + 1)
            for first in range(len(again) + 1)
        )
        good = (plan for plan in plans if self._agrees([move for one in plan for move in one.moves], meant))
        return min(good, key=len, default=single)

    def _settles_on(self, meant: list[str]) -> bool:
        """The host may still be waiting for the rest of a line."""
        deadline = time.monotonic() + 3
        while not (agrees := self._agrees([], meant)) and time.monotonic() < deadline:
            time.sleep(0.5)
        return agrees

    def _agrees(self, more: Sequence[str], meant: Sequence[str]) -> bool:
        """Whether the night that the host has saved, and then `more`, comes to what was meant."""
        (night,) = self._folder.glob("nights/*.jsonl")
        return outcome(read_night(night), more) == outcome(dealt(self._game.voices, self._game.flags), meant)

    def _hiss(self, path: Path) -> None:
        """A real microphone is never silent. It ends with the room."""
        subprocess.run(["paplay", "-d", "table", path], env=self._room.env, capture_output=True)

    def _say(self, samples: Samples) -> None:
        # PulseAudio loses the first moments of a new stream.
        self._room.play(saved(np.concatenate([silence(0.3), samples]), self._folder / "said.wav"))


if __name__ == "__main__":
    main()
