"""The words and pairs of words in a line, as places in a table of weights for a move against talk.

MiniLM follows a sentence's shape, and so may take "Alice, have a samosa" for a give. These notice the samosa.
"""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from .prompt import Mark, Word

PLACES = 2**18  # a feature's place is its checksum
_LONG = 14  # words
_ROLES = (Mark.OWES, Mark.GAVE, Mark.CALLING, Mark.CALLED, Mark.RECALLING, Mark.PLAYER)


def places(prompt: Sequence[Word]) -> list[int]:
    label, *line, _ = (word for word in prompt[1:] if not {Mark.EARLIER, Mark.DONE} & set(word.marks))
    stage = "".join(mark.name for mark in prompt[0].marks if Mark.START <= mark <= Mark.MEETING)
    speaker = next((role.name for role in _ROLES if role in label.marks), "")
    words = [_kind(word) for word in line if word.text not in ",?"]
    features = [
        *words,
        *map(" ".join, pairwise(["START", *words, "END"])),
        *(f"{stage} {word}" for word in ("", *words)),
        *(f"{speaker} {word}" for word in (stage, *words)),
        *(f"DONE {word}" for word in ("", *words) if any(Mark.DONE in one.marks for one in prompt)),
        f"{stage} {min(len(words), _LONG)}",
        " ".join(mark.name for mark in prompt[0].marks if mark >= Mark.JUST_SETTLED),
    ]
    return sorted({zlib.crc32(feature.encode()) % PLACES for feature in features})


def _kind(word: Word) -> str:
    if Mark.PLAYER in word.marks and Mark.PERHAPS not in word.marks:
        return "PLAYER"
    return "UP" if Mark.RANK_UP in word.marks else "NUMBER" if Mark.NUMBER in word.marks else word.text
