"""For each heading in grammars/commands.toml, the command that its words stand for."""

from collections.abc import Callable, Sequence

from ..game import commands as c
from ..game.cards import SUITS, Card
from . import requests as r
from .names import clean_name
from .templates import Tag


class Slots:
    """What a sentence put in a template's {slots}."""

    def __init__(self, tags: Sequence[Tag], hand: int) -> None:
        self._tags = tags
        self.hand = hand

    def numbers(self, slot: str) -> tuple[int, ...]:
        return tuple(int(tag.value) for tag in self._tags if tag.slot == slot)

    def number(self, slot: str) -> int | None:
        return next(iter(self.numbers(slot)), None)

    def text(self, slot: str) -> str:
        return next(str(tag.value) for tag in self._tags if tag.slot == slot)

    @property
    def seat(self) -> int:
        return self.numbers("player")[0]

    @property
    def cards(self) -> tuple[Card, ...]:
        cards: list[Card] = []
        for slot, value in self._tags:
            if slot == "rank":
                cards.append(Card(int(value) + 1))
            elif slot == "suit":
                cards[-1] = Card(cards[-1].rank, SUITS[int(value)])
        return tuple(cards)


Build = Callable[[Slots], c.Command]


def _always(command: c.Command) -> tuple[type[c.Command], Build]:
    return type(command), lambda _: command


# Where the same words fit two intents, and the game expects both, the earlier one wins.
INTENTS: dict[str, tuple[type[c.Command], Build]] = {
    "yes": _always(c.Yes()),
    "no": _always(c.No()),
    "pick": (r.Pick, lambda s: r.Pick(s.cards[0].rank if s.cards else None, s.number("player"))),
    "name_giver": (c.NameGiver, lambda s: c.NameGiver(s.seat)),
    "flip": (c.Flip, lambda s: c.Flip(s.cards[0])),
    "accept": (c.Accept, lambda s: c.Accept(s.number("player"))),
    "give": (c.Give, lambda s: c.Give(s.numbers("player"), s.number("giver"))),
    "redirect": (c.Redirect, lambda s: c.Redirect(s.seat)),
    "challenge": (c.Challenge, lambda s: c.Challenge(s.number("player"))),
    "pass": (c.Pass, lambda s: c.Pass(s.number("player"))),
    "show": (c.Show, lambda s: c.Show(s.cards)),
    "proved": _always(c.Proved()),
    "busted": _always(c.Busted()),
    "next_card": _always(c.NextCard()),
    "recall": (c.Recall, lambda s: c.Recall(s.cards)),
    "misses": (c.Misses, lambda s: c.Misses(s.number("count") or 0)),
    "all_wrong": (c.Misses, lambda s: c.Misses(s.hand)),
    "deal_again": _always(c.DealAgain()),
    "new_game": (c.NewGame, lambda s: c.NewGame(s.text("game"))),
    "end_game": _always(c.EndGame()),
    "rejoin": (c.Rejoin, lambda s: c.Rejoin(s.seat)),
    "sit_out": (c.SitOut, lambda s: c.SitOut(s.seat)),
    "leave": (c.Leave, lambda s: c.Leave(s.seat)),
    "for_points": (c.ForPoints, lambda s: c.ForPoints(s.seat)),
    "for_sips": (c.ForSips, lambda s: c.ForSips(s.seat)),
    "rename": (c.Rename, lambda s: c.Rename(s.seat, clean_name(s.text("name")))),
    "join": (c.Join, lambda s: c.Join(clean_name(s.text("name")))),
    "undo": _always(c.Undo()),
    "redo": _always(c.Redo()),
    "score": _always(r.Tell("score")),
    "repeat": _always(r.Tell("repeat")),
    "help": _always(r.Tell("help")),
    "explain_rules": _always(r.Tell("rules")),
    "recap": _always(r.Tell("recap")),
    "pause": _always(r.Pause()),
    "resume": _always(r.Resume()),
    "louder": _always(r.AdjustVoice("louder")),
    "quieter": _always(r.AdjustVoice("quieter")),
    "slower": _always(r.AdjustVoice("slower")),
    "faster": _always(r.AdjustVoice("faster")),
    "be_brief": _always(r.SetVerbosity("brief")),
    "be_normal": _always(r.SetVerbosity("normal")),
    "be_chatty": _always(r.SetVerbosity("chatty")),
    "open_mode": _always(r.SetListening("open")),
    "host_mode": _always(r.SetListening("host")),
    "push_to_talk": _always(r.SetListening("push")),
}
