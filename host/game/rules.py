"""Each game is a value. A variant is the same value with a few fields changed."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, get_args

MIN_PLAYERS, MAX_PLAYERS = 2, 20
MAX_NICKNAMES = 10  # of one player; the oldest is forgotten
MAX_HAND = 10
MAX_ROWS = 20
MAX_DECKS = 10
MAX_LIMIT_PER_PENALTY, MAX_LIMIT_PER_PLAYER = 1000, 10_000
MAX_SECONDS = 120  # of a countdown

Game = Literal["pyramid", "bullshit"]
RowWorth = Literal["counting", "doubling"]
# The rules that `SetRule` changes, by their keys in a rules file.
Switch = Literal["sideways", "pairs", "split", "recall", "recall_suits", "bus", "everyone"]
Amount = Literal[
    "hand", "decks", "row_worth", "giver_multiplier", "challenger_multiplier", "recall_penalty",
    "look_seconds", "water_minutes",
]  # fmt: skip
SWITCHES: tuple[str, ...] = get_args(Switch)
# The whole numbers that each setting allows, wherever it comes from.
RANGES = {
    "hand": (1, MAX_HAND),
    "rows": (1, MAX_ROWS),
    "decks": (1, MAX_DECKS),
    "row_worth": (1, 1000),
    "giver_multiplier": (1, 20),
    "challenger_multiplier": (1, 20),
    "recall_penalty": (1, 100),
    "look_seconds": (0, MAX_SECONDS),
    "limit_per_penalty": (0, MAX_LIMIT_PER_PENALTY),
    "limit_per_player": (0, MAX_LIMIT_PER_PLAYER),
    "water_minutes": (0, 600),
}


@dataclass(frozen=True, slots=True)
class Rules:
    game: Game
    usual_players: tuple[int, int]
    inverted: bool
    sideways: bool
    challenger_multiplier: int
    pairs: bool
    recall: bool
    hand: int = 4
    rows: int | Literal["max"] = 5
    decks: int | None = None  # None: as many as are needed
    row_worth: RowWorth | tuple[int, ...] = "counting"
    giver_multiplier: int = 2
    split: bool = False
    recall_penalty: int = 5
    recall_suits: bool = False
    look_seconds: int = 0  # counted down at each deal; 0 for no limit
    everyone: bool = False
    bus: bool = False

    @property
    def most_rows(self) -> int:
        return len(self.row_worth) if isinstance(self.row_worth, tuple) else MAX_ROWS


@dataclass(frozen=True, slots=True)
class Care:
    """When sips become points. It holds for the whole night, whichever game is on."""

    family: bool = False
    limit_per_penalty: int | None = None
    limit_per_player: int | None = None


PYRAMID = Rules(
    "pyramid",
    usual_players=(3, MAX_PLAYERS),
    inverted=False,
    sideways=True,
    challenger_multiplier=4,
    pairs=False,
    recall=True,
)
BULLSHIT = Rules(
    "bullshit",
    usual_players=(3, 7),
    inverted=True,
    sideways=False,
    challenger_multiplier=2,
    pairs=True,
    recall=False,
)
GAMES: dict[str, Rules] = {rules.game: rules for rules in (PYRAMID, BULLSHIT)}


def standard(rules: Rules) -> Rules:
    """The same game as it is printed. The rows are a choice, and no house rule."""
    return replace(GAMES[rules.game], rows=rules.rows)


def with_rows(
    rulebook: tuple[Rules, ...], rows: int | Literal["max"], games: Collection[str] = tuple(GAMES)
) -> tuple[Rules, ...]:
    """A game that lists worths for fewer rows keeps its own."""
    return tuple(
        replace(rules, rows=rows)
        if rules.game in games and (rows == "max" or rows <= rules.most_rows)
        else rules
        for rules in rulebook
    )
