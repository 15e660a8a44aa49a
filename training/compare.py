"""Which adapter writes most faithfully? Each is tried on people who were kept back from training."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from pyramid_host.downloads import store
from pyramid_host.hearing.recogniser import Window
from pyramid_host.hearing.whisper.recogniser import Whisper
from pyramid_host.language.words import plain_words

from . import cast, people, sentences
from .examples import Company, Example, Examples


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.compare", description=__doc__)
    parser.add_argument("audio", type=Path)
    parser.add_argument("transcript", type=Path)
    parser.add_argument("adapters", type=Path, nargs="+")
    parser.add_argument("--cases", type=Path, help="the table of practice cases that training was given")
    parser.add_argument("--size", default="base")
    parser.add_argument("--windows", type=int, default=120)
    args = parser.parse_args()
    sets = dict(_kept_back(args.audio, sentences.read_lines(args.cases, args.transcript), args.windows))
    name = f"whisper-{args.size}"
    print(f"| Words wrong / windows cut rightly, % | {' | '.join(sets)} |\n{'|---' * (len(sets) + 1)}|")
    for adapter in args.adapters:
        with tempfile.TemporaryDirectory() as cache:
            whisper = Whisper(name, store.fetch(name), adapter, Path(cache), 1)
            cells = [_errors(whisper, examples) for examples in sets.values()]
        print(f"| {adapter.stem} | {' | '.join(cells)} |", flush=True)


def _kept_back(audio: Path, lines: sentences.Lines, count: int) -> Iterator[tuple[str, list[Example]]]:
    natural, plain = ([make(n, lines) for n in range(cast.CHECKING)] for make in (cast.natural, cast.plain))
    talkers = people.talkers(audio, slice(people.CHECKING_DIALOGUES))
    everyone = Company(natural, plain, talkers, people.readers(audio, slice(people.CHECKING_READERS)), [])
    kinds = {"Synthetic": (1, 1, 0, 0, 0), "Real dialogue": (0, 0, 1, 0, 0), "Real readers": (0, 0, 0, 1, 0)}
    for kind, shares in kinds.items():
        examples = Examples(audio, everyone, shares)
        yield kind, [examples[-number] for number in range(1, count + 1)]


def _errors(whisper: Whisper, examples: list[Example]) -> str:
    """Of the lines that end within their window. No names are prompted."""
    counts = Counter()
    for example in examples:
        turns = whisper.turns(Window(example.samples, 0, example.done, hushed=False), None)
        said = [line.text for line in example.lines if line.end]
        written = [turn.words().text for turn in turns][: max(len(said), sum(bool(t.end) for t in turns))]
        due, done = plain_words(" ".join(said)), plain_words(" ".join(written))
        cut = sum(bool(turn.end) for turn in turns) == len(said)
        counts.update(words=len(due), wrong=min(Levenshtein.distance(due, done), len(due) + 2), cut=cut)
    return f"{100 * counts['wrong'] / counts['words']:.1f} / {100 * counts['cut'] / len(examples):.0f}"


if __name__ == "__main__":
    main()
