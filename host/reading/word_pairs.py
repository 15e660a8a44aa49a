"""A second opinion on what kind of move a line is, from its words and pairs of words alone.

MiniLM follows a sentence's shape, and so may take "Alice, have a samosa" for a give. These notice the samosa,
and remember slang that they have seen only twice. The two make different mistakes, so both are asked.
"""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .mentions import COUNTS, RANKS, has_a_word
from .prompt import Mark, Word

PLACES = 2**19  # a feature's place in the table is its checksum
TALK = ("",)
_SHORT, _LONG = 3, 14  # words
_STEM = 4  # letters
_LEAST_TALK = 1e-4
_NETWORK_ALONE = np.array([1, 0, 0])  # as a balance
_ROLES = (Mark.OWES, Mark.GAVE, Mark.CALLING, Mark.CALLED, Mark.RECALLING, Mark.PLAYER)
_SAME = {"drink": "drinks", "gives": "drinks", "to": "drinks", "accepts": "cheers", "shows": "show"}
_BEGUN = {"unclear player": "drinks", "unclear card": "flip"}  # words alone hardly tell these apart
_NO_MATTER = {*RANKS, *COUNTS, "blank", "calls", "and", "on", "from", "for"}

Kinds = tuple[str, ...]
Found = list[tuple[float, tuple[Word, ...]]]  # canonical forms, with their chances


class WordPairs:
    def __init__(self, path: Path) -> None:
        """Each place has weights for a few kinds, which lie between two `starts`."""
        with np.load(path) as stored:
            self._kinds: list[str] = stored["kinds"].tolist()
            self._starts, self._columns, self._weights, self._balance = (
                stored[name] for name in ("starts", "columns", "weights", "balance")
            )

    def weighed(self, prompt: Sequence[Word], found: Found) -> Found:
        """With each kind's chance as both opinions have it, in the balance that training fitted."""
        opinions, balance = self.opinions(prompt, found), self._balance
        is_tail = any(Mark.DONE in word.marks for word in prompt)
        if is_tail or len(max(opinions, key=lambda kinds: opinions[kinds][0])) > 1:
            balance = (balance + _NETWORK_ALONE) / 2  # words alone do not show how two parts join
        scores = {kinds: both @ balance for kinds, both in opinions.items()}
        total = np.logaddexp.reduce(list(scores.values()))
        times = {kinds: float(np.exp(scores[kinds] - total - opinions[kinds][0])) for kinds in scores}
        return [(chance * times[_kinds_written(words)], words) for chance, words in found]

    def opinions(self, prompt: Sequence[Word], found: Found) -> dict[Kinds, NDArray[np.float64]]:
        """For talk and each kind found: the network's log-probability, ours, and whether it is a move."""
        chances: dict[Kinds, float] = {TALK: max(1 - sum(chance for chance, _ in found), _LEAST_TALK)}
        for chance, kinds in ((chance, _kinds_written(words)) for chance, words in found):
            chances[kinds] = chances.get(kinds, 0) + chance
        rows = np.concatenate([np.arange(*self._starts[place : place + 2]) for place in places(prompt)])
        scores = np.bincount(self._columns[rows], self._weights[rows], len(self._kinds))
        scores -= np.logaddexp.reduce(scores)
        ours = dict(zip(self._kinds, scores, strict=True))
        ours |= {begun: np.logaddexp(ours[begun], ours[whole]) for begun, whole in _BEGUN.items()}

        def our_view(kinds: Kinds) -> float:
            """The moves of one line share its chance."""
            return float(np.mean([ours.get(one, scores.min()) for one in kinds]) + np.log(len(kinds)))

        return {
            one: np.array([np.log(chance), our_view(one), one != TALK]) for one, chance in chances.items()
        }


def kinds_of(meaning: Sequence[str]) -> Kinds:
    """Its moves without players and cards, so that `Bob gives Alice` and `Carol drinks` are one kind."""

    def kind(move: list[str]) -> str:
        if move[-1] in ("right", "wrong"):
            return " ".join(move)
        words = (_SAME.get(word, word) for word in move if word.islower() and word not in _NO_MATTER)
        return " ".join(dict.fromkeys(words)) or ("a hand" if move[0].islower() else "a name")

    moves = filter(None, map(str.split, " ".join(meaning).split(";")))
    return tuple(dict.fromkeys(map(kind, moves))) or TALK


def places(prompt: Sequence[Word]) -> list[int]:
    prompt = [word for word in prompt if Mark.OLDER not in word.marks]
    earlier = [word for word in prompt[1:] if {Mark.EARLIER, Mark.DONE} & set(word.marks)]
    label, *line, _ = (word for word in prompt[1:] if word not in earlier)
    stage = "".join(mark.name for mark in prompt[0].marks if Mark.START <= mark <= Mark.MEETING)
    at_the_meeting = Mark.MEETING in prompt[0].marks  # where every name is a new one
    said = (word for word in line if word.text != ",")
    words = ["NAME" if at_the_meeting and Mark.CAPITAL in word.marks else _in_general(word) for word in said]
    before = [_in_general(word) for word in earlier if Mark.PLAYER not in word.marks]
    answer = _yes_or_no(" ".join(word.text for word in line).replace(" ' ", "'"))
    padded = ["START", *words, "END"]
    pairs = list(map(" ".join, pairwise(padded)))
    features = [
        *words,
        *pairs,
        *map(" ".join, zip(padded, words, padded[2:], strict=False)),
        *map(" _ ".join, zip(padded, padded[2:], strict=False)),
        *(f"{word[:_STEM]}-" for word in words if len(word) > _STEM and word.islower()),
        *(word.text for word in line if Mark.NUMBER in word.marks),
        *(f"{_role(word)} {Mark.SPEAKER in word.marks}" for word in line if Mark.PLAYER in word.marks),
        *(f"{stage} {part}" for part in ("", min(len(words), _LONG), *words, *pairs)),
        *(f"{_role(label)} {part}" for part in (stage, *words)),
        *(f"EARLIER {word}" for word in before),
        *(f"{word} THEN {words[0]}" for word in before if 0 < len(words) <= _SHORT),
        *(f"{stage} {part} THEN {answer}" for part in (*before, *pairwise(before)) if answer),
        *(f"{one} {other} THEN" for one, other in pairwise(before) if len(words) <= _SHORT),
        *(f"AS_NAMED {word}" for word in ("", *words) if _is_as_named(line)),
        *(f"CHARGED {word}" for word in ("", *words) if any(Mark.CHARGED in one.marks for one in line)),
        f"{Mark.LAST_CARD in prompt[0].marks} {sum(Mark.NUMBER in word.marks for word in line)} NUMBERS",
        *(f"DONE {word}" for word in ("", *words) if any(Mark.DONE in one.marks for one in earlier)),
        " ".join(mark.name for mark in prompt[0].marks if mark >= Mark.JUST_SETTLED),
    ]
    return sorted({zlib.crc32(feature.encode()) % PLACES for feature in features})


def _kinds_written(words: Sequence[Word]) -> Kinds:
    return kinds_of(["NAME" if Mark.PLAYER in word.marks else word.values[0] for word in words])


def _yes_or_no(text: str) -> str:
    """The question says what each means, so all the ways of saying one share their features."""
    said = (name for name in ("for_no", "for_yes") if has_a_word(name, text))
    return next(said, "") if len(text.split()) <= _SHORT + 1 else ""


def _is_as_named(line: Sequence[Word]) -> bool:
    cards = [word for word in line if Mark.NUMBER in word.marks and word.values[0] in RANKS]
    return bool(cards) and all(Mark.AS_NAMED in word.marks for word in cards)


def _role(word: Word) -> str:
    return next((role.name for role in _ROLES if role in word.marks), "NOBODY")


def _in_general(word: Word) -> str:
    if Mark.PLAYER in word.marks and Mark.PERHAPS not in word.marks:
        return "PLAYER"
    return "UP" if Mark.RANK_UP in word.marks else "NUMBER" if Mark.NUMBER in word.marks else word.text
