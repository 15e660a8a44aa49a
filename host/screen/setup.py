"""The set-up screen: the choices on offer, and the house that they make."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from ..game.rules import MAX_DECKS, MAX_HAND, MAX_PLAYERS, MAX_ROWS, Rules
from ..storage.codec import to_json
from ..storage.house import House
from ..storage.saved_night import Night
from ..table.lobby import Lobby
from .colours import colour
from .sight import Json
from .words import Words

_BLURBS = {
    "pyramid": "Bluff your way to the top, then name your cards from memory.",
    "bullshit": "Upside down, pairs give twice, and the deals keep coming.",
}
_SWITCHES = {
    "sideways": "Sideways cards",
    "pairs": "Pairs give twice",
    "split": "Split a card",
    "recall": "Recall at the end",
}


@dataclass(frozen=True)
class Start:
    """The filled-in form."""

    names: tuple[str, ...]
    game: Literal["pyramid", "bullshit"]
    rows: int | Literal["max"]
    hand: int
    decks: int | None
    row_worth: Literal["counting", "doubling"] | tuple[int, ...]
    giver_multiplier: int
    challenger_multiplier: int
    sideways: bool
    pairs: bool
    split: bool
    recall: bool
    family: bool
    limit_per_penalty: int | None
    limit_per_player: int | None
    water_minutes: int

    def house(self, offered: House) -> House:
        """What the form does not ask about stays as offered."""
        house, chosen = offered.starting_with(self.game), vars(self)
        house = house.with_rules(**{key: chosen[key] for key in to_json(house.rules) if key in chosen})
        care = replace(house.care, **{key: chosen[key] for key in to_json(house.care) if key in chosen})
        return replace(house, care=care, water_minutes=self.water_minutes)


def setup_view(lobby: Lobby) -> Json:
    house = lobby.house
    plain, family = (Words(replace(house, care=replace(house.care, family=on))) for on in (False, True))
    return {
        "stage": "setup",
        "names": lobby.players,
        "colours": [colour(seat) for seat in range(MAX_PLAYERS)],
        "game": house.rules.game,
        "games": [
            {
                "game": rules.game,
                "title": plain(rules.game.capitalize()),
                "family_title": family(rules.game.capitalize()),
                "blurb": _BLURBS[rules.game],
                "inverted": rules.inverted,
                "fields": _rule_fields(rules),
            }
            for rules in sorted(house.rulebook, key=lambda rules: rules.inverted)
        ],
        "family": house.care.family,
        "care": _care_fields(house, plain),
        "unfinished": _describe(lobby.unfinished[1]) if lobby.unfinished else None,
    }


def _rule_fields(rules: Rules) -> list[Json]:
    worths = {"counting": "1, 2, 3, 4…", "doubling": "1, 2, 4, 8…"}
    return [
        _choice("rows", "Rows", rules.rows, [*range(1, MAX_ROWS + 1), "max"], "{}", {"max": "Most that fit"}),
        _choice("hand", "Cards each", rules.hand, range(1, MAX_HAND + 1)),
        _choice("decks", "Decks", rules.decks, [None, *range(1, MAX_DECKS + 1)], "{}", {None: "As needed"}),
        _choice("row_worth", "Rows are worth", rules.row_worth, worths, "{}", dict(worths.items())),
        _choice("giver_multiplier", "Caught bluffing", rules.giver_multiplier, range(1, 5), "× {}"),
        _choice("challenger_multiplier", "Wrong call", rules.challenger_multiplier, range(1, 5), "× {}"),
        *({"key": key, "label": label, "value": getattr(rules, key)} for key, label in _SWITCHES.items()),
    ]


def _care_fields(house: House, words: Words) -> list[Json]:
    care, no_limit = house.care, "No limit"
    at_once, a_night = [None, 2, 3, 4, 5, 6, 8, 10], [None, 10, 20, 30, 40, 50, 75, 100]
    return [
        _choice(
            "limit_per_penalty",
            words("Sips at once"),
            care.limit_per_penalty,
            at_once,
            "Up to {}",
            {None: no_limit},
        ),
        _choice(
            "limit_per_player",
            words("Sips a night"),
            care.limit_per_player,
            a_night,
            "Up to {}",
            {None: no_limit},
        ),
        _choice(
            "water_minutes",
            "Water reminder",
            house.water_minutes,
            [0, 15, 30, 45, 60],
            "Every {} min",
            {0: "Never"},
        ),
    ]


def _choice(
    key: str,
    label: str,
    value: object,
    usual: Iterable[object],
    pattern: str = "{}",
    special: dict[object, str] | None = None,
) -> Json:
    """A value from a rules file is offered beside the usual ones."""

    def text(option: object) -> str:
        if isinstance(option, tuple):
            return ", ".join(map(str, option))
        return (special or {}).get(option) or pattern.format(option)

    options = [{"value": option, "label": text(option)} for option in dict.fromkeys([*usual, value])]
    return {"key": key, "label": label, "value": value, "options": options}


def _describe(night: Night) -> str:
    state, words = night.history.state, Words(night.setup.house)
    names = [state.players[seat].name for seat in state.playing]
    listed = words.script.listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
    game = words(state.rules.game.capitalize())
    return f"{game} with {listed}: {len(state.flipped)} of {len(state.layout.slots)} cards flipped"
