"""Dataclasses to JSON values and back. Their annotations say what is allowed, and msgspec checks it."""

from typing import Any, TypeVar

import msgspec

from ..errors import UserError
from ..game import commands as c
from ..game.cards import BLANK
from ..language.names import clean_name
from .house import House, check_house

T = TypeVar("T")


def to_json(value: Any) -> Any:
    return msgspec.to_builtins(value)


def from_json(kind: type[T], value: Any) -> T:
    """Raises ValueError when the value does not fit."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error!s:.120}") from None


def command_fields(command: c.Command) -> dict[str, Any]:
    return {"do": type(command).__name__, **to_json(command)}


def read_command(record: dict[str, Any]) -> c.Command:
    """Any command, from a saved night or a page. Its seats may still be beyond this table's.

    Raises ValueError for what is no command, and UserError for a name or a rule that will not do.
    """
    values = dict(record)
    name = values.pop("do", None)
    if not isinstance(name, str) or name not in c.KINDS:
        raise ValueError(f"unknown command {name!r:.40}")
    if unknown := values.keys() - c.KINDS[name].__match_args__:
        raise ValueError(f"unknown field {min(unknown)!r:.40}")
    if isinstance(values.get("name"), str):
        values["name"] = clean_name(values["name"])
    command = from_json(c.KINDS[name], values)
    if any(not card.rank and not (card == BLANK and name == "Recall") for card in command.named_cards):
        raise ValueError("a card without a rank")
    if isinstance(command, c.SetRules):
        _check_rules(command)
    return command


def _check_rules(command: c.SetRules) -> None:
    house = House(**{key: value for key, value in command.values().items() if value is not None})
    check_house(house)
    if house.with_every_game() != house:
        raise UserError("The rules must cover every game.")
