"""Which adapter writes most faithfully? Run: python -m training.compare AUDIO_FOLDER CASES.tsv ADAPTER...

Each writes freely what it hears in tuning material that was kept back from training.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from rapidfuzz.distance import Levenshtein

from pyramid_host.downloads import store
from pyramid_host.hearing.whisper.network import Network, TokenTree
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from pyramid_host.language.words import plain_words
from simulation.cases import TUNING_LINES, at_a_party, read_cases, shuffled, speech_of
from simulation.mixing import LEVELS
from simulation.recordings import Recordings
from simulation.tables import TABLES

from . import people
from .examples import Example

_MOST_TOKENS = 32
_PHRASES_PER_READER = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path)
    parser.add_argument("cases", type=Path, help="the table of practice cases that training was given")
    parser.add_argument("adapters", type=Path, nargs="+")
    parser.add_argument("--size", default="base")
    parser.add_argument("--lines", type=int, default=TUNING_LINES)
    args = parser.parse_args()
    sets = dict(_kept_back(args.audio, args.cases, min(args.lines, TUNING_LINES)))
    folder = store.fetch(f"whisper-{args.size}")
    print(f"| Words wrong / lines wholly right, % | {' | '.join(sets)} |\n{'|---' * (len(sets) + 1)}|")
    for adapter in args.adapters:
        with tempfile.TemporaryDirectory() as cache:
            network, vocabulary = Network(folder, adapter, Path(cache), 1), Vocabulary(folder)
            cells = [_errors(network, vocabulary, examples) for examples in sets.values()]
        print(f"| {adapter.stem} | {' | '.join(cells)} |", flush=True)


def _kept_back(audio: Path, cases: Path, lines: int) -> Iterator[tuple[str, list[Example]]]:
    recordings, names, random = Recordings(audio, "tune"), list(TABLES["tune"][0]), Random(1)
    readers = people.passages(audio, slice(people.CHECKING_READERS))
    kinds = {
        "Table talk": [(speech_of(case, "tune"), case.said) for case in shuffled(read_cases(cases))[:lines]],
        "Real readers": [passage.phrase(random) for passage in readers * _PHRASES_PER_READER],
    }
    for kind, said in kinds.items():
        for level, decibels in LEVELS.items():
            yield (
                f"{kind} ({len(said)}), {level}",
                [
                    Example(at_a_party(s, recordings, decibels, n), names, text)
                    for n, (s, text) in enumerate(said)
                ],
            )


def _errors(network: Network, vocabulary: Vocabulary, examples: list[Example]) -> str:
    pairs = [(plain_words(e.text), plain_words(_written(network, vocabulary, e))) for e in examples]
    wrong = [min(Levenshtein.distance(said, written), len(said)) for said, written in pairs]
    words = sum(len(said) for said, _ in pairs)
    return f"{100 * sum(wrong) / words:.1f} / {100 * wrong.count(0) / len(wrong):.0f}"


def _written(network: Network, vocabulary: Vocabulary, example: Example) -> str:
    tree = TokenTree(network, network.encode(example.samples), vocabulary.prompt(example.names))
    node, scores, tokens = tree.root, tree.first, []
    while (token := int(scores[: vocabulary.end + 1].argmax())) != vocabulary.end and len(
        tokens
    ) < _MOST_TOKENS:
        tokens.append(token)
        (node,), (scores,) = tree.grow([(node, token)])
    return vocabulary.decode(tokens)


if __name__ == "__main__":
    main()
