"""How well does the host hear, beside its peers? Run: python -m benchmarks.hearing AUDIO_FOLDER"""

import argparse
import os
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path

from pyramid_host.hearing.engines import DEFAULT_WHISPER

from . import scenes, scoring, systems
from .material import Material
from .peers import convert_stock

_SAME_SCENES = "host, on the peers' third"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="real voices and noise, with a manifest.tsv")
    parser.add_argument("--half", choices=["tune", "report"], default="report")
    parser.add_argument("--systems", nargs="+", default=systems.available())
    parser.add_argument("--only", default="", help="the sets whose names hold this")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--mistakes", action="store_true", help="list the first system's")
    args = parser.parse_args()

    sets = {
        name: s for name, s in scenes.every_set(Material(args.audio, args.half)).items() if args.only in name
    }
    if "stock Whisper" in args.systems:
        convert_stock(DEFAULT_WHISPER)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    scores: scoring.Scores = defaultdict(lambda: defaultdict(scoring.Score))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for system in args.systems:
            for name, staged in sets.items():
                if not (part := _share(system, staged)):
                    continue
                for scene, result in zip(part, pool.map(systems.react, repeat(system), part), strict=True):
                    scores[system][name].add(scene, *result)
                    if system == "host" and any(scene is other for other in _share("peer", staged)):
                        scores[_SAME_SCENES][name].add(scene, *result)
                print(f"{system}, {name}: {dict(scores[system][name].counts)}", file=sys.stderr)
    first = scores[args.systems[0]]
    if args.mistakes:
        print(
            *(f"{name}: {mistake}" for name, score in first.items() for mistake in score.mistakes), sep="\n"
        )
    print(scoring.table(scores), scoring.details(first), sep="\n\n")
    if args.chart:
        scoring.chart({system: sets for system, sets in scores.items() if system != "host"}, args.chart)


def _share(system: str, staged: list[scenes.Scene]) -> list[scenes.Scene]:
    """The peers are slow, so all but the host get every third run of four scenes, and none with echo."""
    if system == "host":
        return staged
    return [scene for number, scene in enumerate(staged) if number // 4 % 3 == 0 and scene.played is None]


if __name__ == "__main__":
    main()
