"""The rules and limits that the page can change, before the night and during it."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from ..errors import UserError
from ..game.rules import MAX_DECKS, MAX_HAND, MAX_ROWS, SWITCHES
from ..storage.house import House
from .messages import Choose
from .snapshot import Json
from .words import Words, plain

_SWITCH = (False, True)
# Each field's usual values. One from a rules file is offered beside them.
RULES: dict[str, Sequence[object]] = {
    "rows": (*range(1, MAX_ROWS + 1), "max"),
    "hand": range(1, MAX_HAND + 1),
    "decks": (None, *range(1, MAX_DECKS + 1)),
    "row_worth": ("counting", "doubling"),
    "giver_multiplier": range(1, 5),
    "challenger_multiplier": range(1, 5),
    "recall_penalty": (1, 2, 3, 4, 5, 10),
    "look_seconds": (0, 5, 10, 15, 20, 30),
    **dict.fromkeys(SWITCHES, _SWITCH),
}
LIMITS: dict[str, Sequence[object]] = {
    "family": _SWITCH,
    "limit_per_penalty": (None, 2, 3, 4, 5, 6, 8, 10),
    "limit_per_player": (None, 10, 20, 30, 40, 50, 75, 100),
    "water_minutes": (0, 15, 30, 45, 60),
}


def fields_view(house: House, words: Words) -> list[list[Json]]:
    return [[_field(house, key, words) for key in section] for section in (RULES, LIMITS)]


def value_of(house: House, key: str) -> object:
    return getattr(house.rules if key in RULES else house if key == "water_minutes" else house.care, key)


def with_value(house: House, key: str, value: object) -> House:
    change = {key: value}
    if key in RULES:
        return house.with_rules(**change)
    if key == "water_minutes":
        return replace(house, **change)  # type: ignore[arg-type]
    return replace(house, care=replace(house.care, **change))  # type: ignore[arg-type]


def with_choice(house: House, choice: Choose) -> House:
    """Raises UserError for a value that is not on offer."""
    for value in _options(house, choice.key) if choice.key in RULES | LIMITS else ():
        if msgspec.json.encode(value) == msgspec.json.encode(choice.value):
            return with_value(house, choice.key, value)
    raise UserError(plain("too_late"))


def described(house: House, key: str, words: Words) -> str:
    label, value = words(f"field_{key}"), value_of(house, key)
    return words("field_is", field=label.partition(":")[0], value=_option(key, value, words))


def _options(house: House, key: str) -> list[object]:
    return list(dict.fromkeys([*(RULES | LIMITS)[key], value_of(house, key)]))


def _field(house: House, key: str, words: Words) -> Json:
    field = {
        "key": key,
        "label": words(f"field_{key}"),
        "value": value_of(house, key),
        "wide": key == "family",
        "disabled": house.care.family and key in LIMITS and key != "family",
    }
    if (RULES | LIMITS)[key] is _SWITCH:
        return field
    return field | {
        "options": [{"value": one, "label": _option(key, one, words)} for one in _options(house, key)]
    }


def _option(key: str, value: object, words: Words) -> str:
    match value:
        case bool():
            return words("on" if value else "off")
        case tuple():
            return ", ".join(map(str, value))
        case int() if value or key not in ("water_minutes", "look_seconds"):
            return words(f"{key}_number", number=value)
    return words(f"{key}_{value or 'none'}")
