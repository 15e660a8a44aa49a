"""Reads training/talk, and works out which words of each line fill which slot of its meaning."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pyramid_host.understanding.mentions import RANKS, SUITS, Piece, pieces_of, plural
from pyramid_host.understanding.patterns import Role
from pyramid_host.understanding.stage import Stage

FOLDER = Path(__file__).parents[1] / "talk"
MISHEARD = Path(__file__).with_name("misheard.txt")
PLAYERS = ("Alice", "Bob", "Carol", "Dave")
CALLED = tuple((name, seat) for seat, name in enumerate(PLAYERS))
ANY = tuple(Stage)
_NUMBER = "|".join((*RANKS, "zero", "one", "blank"))
_PLAYER = "|".join(PLAYERS)
_MENTIONS = re.compile(
    rf"\b(?:(?:{_PLAYER})(?: and (?:{_PLAYER}))*|(?:{_NUMBER})(?:(?: and)? (?:{_NUMBER}))*)\b"
)
# Meanings whose slots take several names or cards.
_LISTS = {
    "{player} drink": "{players} drinks",
    "{player} drinks": "{players} drinks",
    "{other player} gives {player}": "{other player} gives {players}",
    "show {number}": "show {numbers}",
    "{number}": "{numbers}",
}


class Line(NamedTuple):
    text: str
    stages: tuple[Stage, ...]
    pattern: str
    pieces: tuple[Piece, ...]
    roles: tuple[int, ...]
    meaning: str
    file: str = ""

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{self.text} {self.meaning}".encode())


def written_lines() -> list[Line]:
    return [line for path in sorted(FOLDER.glob("*.txt")) for line in read_lines(path)]


def read_lines(path: Path) -> Iterator[Line]:
    stages, meaning = (), ""
    for number, text in enumerate(map(str.strip, path.read_text("utf-8-sig").splitlines()), 1):
        if heading := re.fullmatch(r"@(.+?)->(.+)", text):
            names = [name.strip().upper() for name in heading[1].split(",")]
            if unknown := set(names) - {"ANY", *Stage.__members__}:
                raise SystemExit(
                    f"{path}:{number}: {min(unknown).lower()!r} is no stage. See README.md there."
                )
            stages = ANY if "ANY" in names else tuple(Stage[name] for name in names)
            meaning = heading[2].strip()
        elif text.startswith("@") or (text and not meaning and not text.startswith("#")):
            raise SystemExit(f"{path}:{number}: a heading such as '@ card -> Bob drinks' is needed here.")
        elif text and not text.startswith("#"):
            yield line_of(text, stages, meaning)._replace(file=path.name)


def line_of(text: str, stages: tuple[Stage, ...], meaning: str) -> Line:
    pieces = tuple(pieces_of(text, CALLED))
    roles = [Role.NONE] * len(pieces)
    pattern, last_of_kind = re.sub(rf" of ({'|'.join(SUITS)})", "", meaning), set()
    for slot in reversed(list(_MENTIONS.finditer(pattern))):
        values = [word for word in slot[0].split() if word != "and"]
        kind = "player" if values[0] in PLAYERS else "number"
        free = tuple((at, piece) for at, piece in enumerate(pieces) if piece.is_mention and not roles[at])
        found = _players(values, free) if kind == "player" else _numbers(tuple(values), free)[1]
        # A number that is only implied, as in "just missed the nine", stays in the pattern.
        if found is not None:
            other = kind in last_of_kind
            last_of_kind.add(kind)
            for at, times in found:
                roles[at] = Role.OTHER if other else Role(times)
            pattern = f"{pattern[: slot.start()]}{{{'other ' * other}{kind}}}{pattern[slot.end() :]}"
    pattern = " ; ".join(_LISTS.get(command, command) for command in pattern.split(" ; "))
    return Line(text, stages, pattern, pieces, tuple(roles), meaning)


Mentions = tuple[tuple[int, Piece], ...]
Found = tuple[tuple[int, int], ...] | None  # places in the line, each with how many times it counts


def _players(names: Sequence[str], mentions: Mentions) -> Found:
    places = [[at for at, piece in mentions if PLAYERS.index(name) in piece.seats] for name in names]
    return tuple((at, 1) for some in places for at in some) if all(places) else None


@cache
def _numbers(values: tuple[str, ...], mentions: Mentions) -> tuple[float, Found]:
    """The least strained match, in order. Of equals the later wins, since people correct themselves."""
    if not values or not mentions:
        return (float("inf"), None) if values else (0.0, ())
    at, piece = mentions[-1]
    options = []
    value, run = next(groupby(reversed(values)))
    for times in range(1, min(len(list(run)), 4) + 1) if piece.number == value else ():
        strain, found = _numbers(values[:-times], mentions[:-1])
        is_plural = piece.text == plural(piece.number)
        strain += (is_plural != (times > 1)) + 2 * (not piece.plainly and piece.text in ("to", "too", "for"))
        options.append((strain, None if found is None else (*found, (at, times))))
    return min([*options, _numbers(values, mentions[:-1])], key=lambda option: option[0])
