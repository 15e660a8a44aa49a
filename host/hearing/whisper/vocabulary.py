"""Whisper's tokens, looked up by the letters that they spell."""

import json
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

TICK = 0.1  # seconds; the adapter uses every fifth of Whisper's timestamps
_TICKS = 121
_TASK = ("startoftranscript", "en", "transcribe")
_MOST_PROMPT_TOKENS = 200
_WORD = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]+| ?\d+| ?(?:[^\w\s]|_)+")
_NOT_LETTERS = re.compile(r"[\s'’.,!?-]")


def letters(text: str) -> bytes:
    return _NOT_LETTERS.sub("", text).lower().encode()


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        byte_of = _byte_alphabet()
        stored = json.loads((folder / "vocab.json").read_text("utf-8"))
        named: dict[str, int] = stored | json.loads((folder / "added_tokens.json").read_text("utf-8"))
        self.end = named["<|endoftext|>"]
        self._context_start = named["<|startofprev|>"]
        self._task = [named[f"<|{name}|>"] for name in _TASK]
        self.times = range(named["<|notimestamps|>"] + 1, 2**16, 5)[:_TICKS]
        self._ids = {
            text.translate(byte_of).encode("latin-1"): i for text, i in stored.items() if i < self.end
        }
        self._pieces = {token: piece for piece, token in self._ids.items()}
        self.marks = self._ids[b"-"], self._ids[b"'"]  # as in Mary-Jane and it's
        # Case and spaces make no sound, so " Bull", "bull" and " BULL" all spell b"bull".
        self.spelling: dict[bytes, list[int]] = {}
        for piece, token in self._ids.items():
            if key := piece.lstrip(b" '").lower():
                self.spelling.setdefault(key, []).append(token)

    @property
    def lower_case(self) -> list[int]:
        """For each token up to the end mark, the one that spells it in small letters, or else itself."""
        return [*(self._ids.get(self._pieces[token].lower(), token) for token in range(self.end)), self.end]

    @property
    def proper_nouns(self) -> list[int]:
        capitals = ((piece, token) for piece, token in self._ids.items() if re.match(rb" [A-Z][a-z]", piece))
        return [token for piece, token in capitals if piece.lower() not in self._ids]

    def prompt(self, names: Sequence[str]) -> list[int]:
        """What comes before the first time. The adapter was taught to spell names as they stand here."""
        context = self.encode(f" {', '.join(names)}".rstrip())[-_MOST_PROMPT_TOKENS:]
        return [self._context_start, *context, *self._task]

    def time(self, seconds: float) -> int:
        return self.times[min(max(round(seconds / TICK), 0), _TICKS - 1)]

    def encode(self, text: str) -> list[int]:
        return [token for word in _WORD.findall(text) for token in self._merge(word.encode())]

    def decode(self, tokens: list[int]) -> str:
        return b"".join(self._pieces.get(token, b"") for token in tokens).decode(errors="ignore").strip()

    def _merge(self, word: bytes) -> list[int]:
        """A lower token is an earlier merge. `tokenizers` would need merges.txt, which is not downloaded."""
        parts = [bytes([byte]) for byte in word]
        while merges := [
            (self._ids[a + b], at) for at, (a, b) in enumerate(pairwise(parts)) if a + b in self._ids
        ]:
            at = min(merges)[1]
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [self._ids[part] for part in parts]


def _byte_alphabet() -> dict[int, int]:
    """vocab.json writes bytes that do not print as the characters from U+0100 on."""
    hidden = [byte for byte in range(256) if byte <= 32 or 127 <= byte <= 160 or byte == 173]
    return {256 + index: byte for index, byte in enumerate(hidden)}
