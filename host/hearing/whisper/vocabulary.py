"""Whisper's tokens: its prompt, its times, and those that spell some letters."""

import json
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from tokenizers import Tokenizer, decoders, models, pre_tokenizers

TICK = 0.1  # seconds; the adapter uses every fifth of Whisper's timestamps
SPACE = "Ġ"  # tokens are written a character to a byte, and all of those print
_TICKS = 121
_TASK = ("startoftranscript", "en", "transcribe")
_MOST_PROMPT_TOKENS = 200
_AS_BYTES = pre_tokenizers.ByteLevel(add_prefix_space=False)


def letters(text: str) -> str:
    """As tokens write them. Case, spaces and punctuation make no sound."""
    return "".join(part for part, _ in _AS_BYTES.pre_tokenize_str(re.sub(r"[\s'’.,!?-]", "", text).lower()))


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        ids = json.loads((folder / "vocab.json").read_text("utf-8"))
        named: dict[str, int] = ids | json.loads((folder / "added_tokens.json").read_text("utf-8"))
        self.end = named["<|endoftext|>"]
        self._context_start = named["<|startofprev|>"]
        self._task = [named[f"<|{name}|>"] for name in _TASK]
        self.times = range(named["<|notimestamps|>"] + 1, 2**16, 5)[:_TICKS]
        self.marks = ids["-"], ids["'"]  # as in Mary-Jane and it's
        # A lower token is an earlier merge, so merges.txt need not be downloaded.
        halves = ((piece[:at], piece[at:]) for piece in sorted(ids, key=ids.get) for at in range(len(piece)))
        self.tokeniser = Tokenizer(
            models.BPE(ids, [(a, b) for a, b in halves if a and a in ids and b in ids])
        )
        self.tokeniser.pre_tokenizer, self.tokeniser.decoder = _AS_BYTES, decoders.ByteLevel()

    def spelling(self, letters: str) -> list[int]:
        """The tokens " Bull", "bull" and " BULL" all spell "bull"."""
        cases = dict.fromkeys(
            [letters, letters.capitalize(), letters.upper()] if letters.isascii() else [letters]
        )
        tokens = map(self.tokeniser.token_to_id, map("".join, product(("", SPACE, "'"), cases)))
        return [token for token in tokens if token is not None]

    def prompt(self, names: Sequence[str]) -> list[int]:
        """What comes before the first time. The adapter was taught to spell names as they stand here."""
        context = self.encode(f" {', '.join(names)}".rstrip())[-_MOST_PROMPT_TOKENS:]
        return [self._context_start, *context, *self._task]

    def time(self, seconds: float) -> int:
        return self.times[min(max(round(seconds / TICK), 0), _TICKS - 1)]

    def encode(self, text: str) -> list[int]:
        return list(self.tokeniser.encode(text).ids)

    def decode(self, tokens: list[int]) -> str:
        """Without any half of a character."""
        return str(self.tokeniser.decode(tokens)).replace("\ufffd", "").strip()
