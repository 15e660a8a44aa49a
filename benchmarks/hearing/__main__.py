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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="real voices and noise, with a manifest.tsv")
    parser.add_argument("--half", choices=["tune", "report"], default="report")
    parser.add_argument(
        "--systems", nargs="+", default=systems.available(), help='also "host with base" or tiny'
    )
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
    scores: scoring.Scores = {system: defaultdict(scoring.Score) for system in args.systems}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for system in args.systems:
            for name, staged in sets.items():
                if staged[0].played is None or system.startswith("host"):  # the peers cancel no echo
                    for scene, result in zip(
                        staged, pool.map(systems.react, repeat(system), staged), strict=True
                    ):
                        scores[system][name].add(scene, *result)
                    print(system, name, dict(scores[system][name].counts), file=sys.stderr)
    first = scores[args.systems[0]]
    if args.mistakes:
        print(
            *(f"{name}: {mistake}" for name, score in first.items() for mistake in score.mistakes), sep="\n"
        )
    print(scoring.table(scores), scoring.details(first), sep="\n\n")
    if args.chart:
        scoring.chart(scores, args.chart)


if __name__ == "__main__":
    main()
