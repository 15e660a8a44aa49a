"""What a page can send, read strictly. Private to the page: none of this is an API."""

import json
from dataclasses import dataclass, replace

from ..game import commands as c
from ..game.cards import RANKS, SUITS
from ..game.rules import GAMES, MAX_HAND, MAX_PLAYERS
from ..game.step import TRANSITIONS
from ..language import requests as r
from ..language.names import clean_name
from ..storage.codec import from_json
from .setup import Start
from .staleness import seats_in

MAX_MESSAGE_BYTES = 8192


class BadMessage(ValueError):
    """No page of ours would have sent it."""


@dataclass(frozen=True)
class Tap:
    view: int
    command: c.Command


@dataclass(frozen=True)
class CarryOn:
    """With the unfinished night."""


@dataclass(frozen=True)
class Phones:
    on: bool


@dataclass(frozen=True)
class Talk:
    """The push-to-talk key is down."""


Message = Tap | Start | CarryOn | Phones | Talk

_COMMANDS: dict[str, type[c.Command]] = {
    kind.__name__: kind
    for kind in (
        *TRANSITIONS,
        c.Undo,
        c.Redo,
        r.Tell,
        r.Pause,
        r.Resume,
        r.Pick,
        r.AdjustVoice,
        r.SetVerbosity,
        r.SetListening,
    )
}
_OTHERS: dict[str, type[Message]] = {kind.__name__: kind for kind in (Start, CarryOn, Phones, Talk)}


def read_message(text: str) -> Message:
    """Raises ValueError for what no page of ours would send, and UserError for a name that will not do."""
    try:
        fields = json.loads(text)
        kind, view = fields.pop("do"), fields.pop("view", 0)
        if kind in _OTHERS:
            other: Message = from_json(_OTHERS[kind], fields)
            return other
        return Tap(from_json(int, view), _checked(from_json(_COMMANDS[kind], fields)))
    except (AttributeError, KeyError, TypeError, RecursionError, ValueError) as error:
        raise BadMessage("not a message") from error


def _checked(command: c.Command) -> c.Command:
    if not (_is_possible(command) and all(0 <= seat < MAX_PLAYERS for seat in seats_in(command))):
        raise ValueError("an impossible command")
    if isinstance(command, c.Join | c.Rename):
        return replace(command, name=clean_name(command.name))
    return command


def _is_possible(command: c.Command) -> bool:
    match command:
        case c.Flip(card):
            return card.rank in RANKS and card.suit in (None, *SUITS)
        case c.Show(cards) | c.Recall(cards):
            return bool(cards) and all(_is_possible(c.Flip(card)) for card in cards)
        case c.Give(targets):
            return bool(targets)
        case c.Misses(count):
            return 0 <= count <= MAX_HAND
        case c.NewGame(game):
            return game in GAMES
        case r.Pick(rank, seat):
            return rank in RANKS if seat is None else rank in (None, *RANKS)
    return True
