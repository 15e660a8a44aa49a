"""How well does the host hear, beside the last release? Run: python -m benchmarks.hearing AUDIO_FOLDER"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from simulation import CACHE, HALVES
from simulation.mixing import LEVELS
from simulation.recordings import Recordings

from . import checkout, conversations, tables
from .results import results_of
from .scoring import Score
from .trials import SETS, Trial, natural_talk
from .worker import System

LAST_RELEASE = "a9fab38"
_SYSTEMS = {
    "host": System(checkout.HERE),
    "tiny": System(checkout.HERE, ("--engine", "whisper", "--whisper-size", "tiny")),
    "vosk": System(checkout.HERE, ("--engine", "vosk")),
    "stock-whisper": System(checkout.HERE, peer="stock-whisper"),
    "pocketsphinx": System(checkout.HERE, peer="pocketsphinx"),
}
_CONVERSATIONS = {
    "games": conversations.games,
    "asides": conversations.asides,
    "recalls": conversations.recalls,
    "dialogues": conversations.dialogues,
}
_LEVELS = {level.removesuffix(" dB"): level for level in ("typed", *LEVELS, *conversations.PACES)}


def main() -> None:
    args = _arguments()
    recordings = Recordings(args.audio, args.half)
    scores: tables.Scores = defaultdict(dict)
    for name in args.systems:
        system = _SYSTEMS.get(name) or System(checkout.found(args.release, CACHE))
        with results_of(system, args.jobs) as results:
            for set_name in filter(lambda set_name: _can_take(name, set_name), [*args.sets, *args.talk]):
                score = scores[set_name][name] = Score(natural=set_name not in SETS)
                for trial, result in results.of(_trials(set_name, recordings, args)):
                    score.add(trial, result)
                print(f"{name}, {set_name}: {score.processor_seconds:.0f} processor seconds", file=sys.stderr)
                if args.mistakes and name == args.systems[0]:
                    print(*score.mistakes, "", sep="\n", flush=True)
    print(*tables.tables(scores), sep="\n\n")
    if args.chart:
        tables.chart(scores, args.chart)


def _can_take(system: str, set_name: str) -> bool:
    return set_name != "echo" or system not in ("stock-whisper", "pocketsphinx")


def _trials(name: str, recordings: Recordings, args: argparse.Namespace) -> Iterator[Trial]:
    if name in _CONVERSATIONS:
        sayings = islice(_CONVERSATIONS[name](recordings), args.size)
    elif name in SETS:
        sayings = islice(SETS[name].make(recordings), args.size or SETS[name].size)
    else:
        sayings = islice(natural_talk(recordings, Path(name), aloud=args.levels != ["typed"]), args.size)
    left_out = {level for short, level in _LEVELS.items() if short not in args.levels}
    return (trial for saying in sayings for trial in saying if trial.level not in left_out)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("audio", type=Path, help="real voices and noise, with a manifest.tsv")
    parser.add_argument("--half", choices=HALVES, default="report")
    parser.add_argument(
        "--sets", nargs="*", choices=[*_CONVERSATIONS, *SETS], help="default: all; none, to run --talk alone"
    )
    parser.add_argument("--talk", nargs="+", default=[], metavar="CASES.tsv", help="tables of natural talk")
    parser.add_argument("--size", type=int, help="sayings in each set, or minutes of chatter")
    parser.add_argument("--levels", nargs="+", choices=_LEVELS, default=list(_LEVELS))
    parser.add_argument("--systems", nargs="+", choices=["release", *_SYSTEMS], default=["host", "release"])
    parser.add_argument("--release", default=LAST_RELEASE, help="a commit, or the folder of a checkout")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--mistakes", action="store_true", help="list the first system's, on the tuning half")
    parser.add_argument("--chart", type=Path, metavar="FILE.png")
    args = parser.parse_args()
    if args.sets is None:
        args.sets = [*_CONVERSATIONS, *SETS]
    for path in (args.audio / "manifest.tsv", *map(Path, args.talk)):
        if not path.is_file():
            parser.error(f"there is no file {path}; docs/benchmarks.md says what it should hold")
    if args.half == "report" and args.mistakes:
        parser.error(
            "mistakes on the reporting half are not shown, so that nobody tunes on it: add --half tune"
        )
    if args.chart and not set(args.levels) >= {"quiet", "12", "6"}:
        parser.error("the chart needs every spoken level: leave out --levels")
    return args


if __name__ == "__main__":
    main()
