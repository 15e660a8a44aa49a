"""The one wording of each command that `--json` reports and that always works when typed."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ..game import commands as c
from ..game.cards import SUITS, Card
from ..game.state import State
from .grammar import slots_in
from .grammar_files import shipped_commands
from .intents import INTENTS
from .script import Script


def worded(script: Script, command: c.Command, state: State) -> str:
    """The canonical form, in the house's words."""
    return script.in_house_words(canonical(command, state), [player.name for player in state.players])


def canonical(command: c.Command, state: State) -> str:
    """The first of the command's forms in grammars/commands.toml whose every {slot} it can fill."""
    if command == c.Accept() and state.unanswered:
        command = c.Accept(state.unanswered[-1].seat)
    values = command.values()
    words = dict(pair for field, v in values.items() if v is not None for pair in _worded(field, v, state))
    if isinstance(command, c.Give) and command.shares and len(command.targets) > 1:
        shares = zip(command.shares, command.targets, strict=False)
        words["split"] = " and ".join(f"{_word('number', n)} to {state.players[s].name}" for n, s in shares)
    return next(
        form.format_map(words)
        for fixed, form, slots in _forms(type(command).__name__)
        if slots <= words.keys() and all(values[field] == value for field, value in fixed)
    )


def rank_word(rank: int) -> str:
    return _word("rank", rank - 1) if rank else _word("blank", 0)


def card_words(card: Card) -> str:
    return rank_word(card.rank) + (f" of {_word('suit', SUITS.index(card.suit))}" if card.suit else "")


@cache
def _forms(kind: str) -> list[tuple[list[tuple[str, object]], str, set[str]]]:
    return [
        (list(intent.fixed.items()), form, set(slots_in(form)))
        for heading, intent in INTENTS.items()
        if intent.kind.__name__ == kind
        for form in shipped_commands()["commands"][heading].get("canonical", ())
    ]


def _worded(field: str, value: Any, state: State) -> Iterator[tuple[str, str]]:
    match field:
        case "seat" | "giver" | "wrong":
            yield "player" if field == "seat" else field, state.players[value].name
        case "targets":
            yield (
                "player" if len(value) == 1 else "players",
                " and ".join(state.players[s].name for s in value),
            )
        case "card":
            yield field, card_words(value)
        case "cards":
            yield "ranks", " and ".join(rank_word(card.rank) for card in value)
            yield "hand", " ".join(card_words(c if state.rules.recall_suits else Card(c.rank)) for c in value)
        case "rank" | "old":
            yield field, rank_word(value)
        case "count" | "number":
            yield field, _word(field, value)
        case "value" if type(value) in (int, tuple):
            numbers = value if isinstance(value, tuple) else (value,)
            yield "number", " ".join(_word("number", number) for number in numbers)
        case _:
            yield field, str(value)


def _word(slot: str, index: int) -> str:
    words = shipped_commands()["words"][slot]
    assert isinstance(words, list)
    return words[index].split("|")[0] if index < len(words) else str(index)
