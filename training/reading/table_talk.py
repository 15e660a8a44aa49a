"""Counts which of Whisper's tokens follow which, for `host/hearing/whisper/table_talk.py`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from pyramid_host.hearing.whisper.table_talk import NAME, START, context
from pyramid_host.hearing.whisper.vocabulary import SPACE, Vocabulary
from pyramid_host.reading.mentions import pieces_of

from .lines import Line
from .tables import PHRASEBOOK, moment
from .variety import Example, other_cards

DISCOUNT = 0.8  # of each count, kept for what was not seen (Kneser-Ney smoothing)
UNSEEN = 0.1  # the share of tokens that no line has


def write_table_talk(lines: Sequence[Line], vocabulary: Vocabulary, path: Path) -> None:
    random = Random(0)
    triples: Counter[tuple[int, ...]] = Counter()
    for line in lines:
        tokens = [START, START, *_tokens(line, vocabulary, random), vocabulary.end]
        triples.update(zip(tokens, tokens[1:], tokens[2:], strict=False))
    pairs = Counter(triple[1:] for triple in triples)
    alone = np.bincount([token for _, token in pairs], minlength=START + 1) / len(pairs)
    following: dict[int, dict[int, int]] = defaultdict(dict)
    for (*before, token), count in (*pairs.items(), *triples.items()):
        following[context(*before)][token] = count
    totals = {key: sum(counts.values()) for key, counts in following.items()}
    rows = [
        (key, token, (count - DISCOUNT) / (totals[key] + 1))
        for key in sorted(following)
        for token, count in following[key].items()
    ]
    contexts, tokens, chances = zip(*rows, strict=True)
    np.savez_compressed(
        path,
        alone=np.log((1 - UNSEEN) * alone + UNSEEN / len(alone)).astype(np.float16),
        contexts=np.array(contexts, np.int64),
        tokens=np.array(tokens, np.uint16),
        chances=np.array(chances, np.float16),
        **_letter_cases(vocabulary),
    )


def _letter_cases(vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    """For each token, the one that spells it in small letters, if any; and the names, which have none."""
    pieces = [vocabulary.tokeniser.id_to_token(token) for token in range(vocabulary.end)]
    small = [vocabulary.tokeniser.token_to_id(piece.encode().lower().decode()) for piece in pieces]
    is_name = re.compile(f"{SPACE}[A-Z][a-z]").match
    return {
        "plain": np.array([*(at if one is None else one for at, one in enumerate(small)), vocabulary.end]),
        "proper_nouns": np.flatnonzero(
            [one is None and bool(is_name(piece)) for piece, one in zip(pieces, small, strict=True)]
        ),
    }


def _tokens(line: Line, vocabulary: Vocabulary, random: Random) -> Iterator[int]:
    """As the adapter writes: in lower case, without punctuation."""
    said = other_cards(Example(line.text, line.meaning, None, (line.moment or moment("")).scene), random)
    pieces = pieces_of(said.text, PHRASEBOOK.called(said.scene.state))
    words = (
        "\0" if piece.seats and piece.plainly else piece.text for piece in pieces if piece.text not in ",?"
    )
    text = " ".join(words)
    for at, part in enumerate(f" {text}".replace(" ' ", "'").split(" \0")):
        yield from [NAME] * bool(at) + vocabulary.encode(part)
