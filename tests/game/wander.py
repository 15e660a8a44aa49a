"""Random commands, legal or not, and random rules to play them by."""

import random
from dataclasses import replace
from typing import get_args

from pyramid_host.game import commands as c
from pyramid_host.game.cards import SUITS, Card
from pyramid_host.game.deal import open_night
from pyramid_host.game.history import History
from pyramid_host.game.refusals import Refused
from pyramid_host.game.rules import GAMES, SWITCHES, Amount, Care
from pyramid_host.game.step import TRANSITIONS, expected
from pyramid_host.storage.house import House

NAMES = ("Zoë", "Mary-Jane", "DJ", "Big Tom", "Jack", "Ace", "O'Neil", "李明", "Ольга")


def any_house(chance):
    def varied(rules):
        switches = {key: chance.random() < 0.5 for key in ("pairs", "recall", "recall_suits", "sideways")}
        sizes = {"hand": chance.randint(1, 5), "rows": chance.randint(1, 4)}
        return replace(rules, split=chance.random() < 0.3, **switches, **sizes)

    care = Care(chance.random() < 0.2, chance.choice([None, 0, 3]), chance.choice([None, 10]))
    return House(tuple(map(varied, GAMES.values())), care).starting_with(chance.choice(list(GAMES)))


def _weight(kind):
    if kind in (c.WasNextCard, c.DropChallenge, c.StopBus):
        return 8
    return 1 if kind.rare or kind is c.NewGame else 40 if kind is c.Give else 16


def any_command(chance, state, kind=None):
    def seat():
        return chance.randrange(len(state.players))

    def maybe_seat():
        return chance.choice([None, seat()])

    def shower():
        return chance.choice([None, None, None, seat()])

    def cards(count):
        return tuple(Card(chance.choice([1, 7, 7, 7, 11]), chance.choice(SUITS)) for _ in range(count))

    def rank():
        return cards(1)[0].rank

    def change():
        field, value = chance.choice(
            [
                ("card", cards(1)[0]),
                ("seat", seat()),
                ("giver", seat()),
                ("count", 1),
                ("proved", chance.random() < 0.5),
            ]
        )
        return tuple(c.ChangeMove(chance.randint(1, 6), **{field: value}).values().values())

    def give():
        targets = tuple(seat() for _ in range(chance.choice([1, 1, 2])))
        shares = (1, chance.choice([1, 3])) if len(targets) == 2 and chance.random() < 0.4 else None
        return targets, maybe_seat(), shares

    def rule():
        key = chance.choice([*SWITCHES, *get_args(Amount)])
        if key == "row_worth":
            return key, chance.choice(["counting", "doubling", (1, 3), (2, 2, 5, 9)])
        return key, chance.random() < 0.5 if key in SWITCHES else chance.randint(0, 4)

    timely = expected(state)
    kinds = [*TRANSITIONS, c.Undo, c.Redo]
    weights = [1 if kind not in timely else _weight(kind) for kind in kinds]
    kind = kind or chance.choices(kinds, weights)[0]
    arguments = {
        c.Flip: lambda: cards(1),
        c.Give: give,
        c.Show: lambda: (tuple(Card(card.rank) for card in cards(chance.choice([1, 1, 2]))), shower()),
        **dict.fromkeys((c.Proved, c.Busted), lambda: (shower(),)),
        c.Recall: lambda: (cards(chance.choice([state.rules.hand, 2])),),
        c.Misses: lambda: (chance.randint(0, 5),),
        c.NewGame: lambda: (chance.choice(list(GAMES)),),
        c.ChangeCard: lambda: (*cards(1), chance.choice([None, rank()])),
        c.MissedCard: lambda: chance.choice([(), (rank(),), (None, chance.randint(1, 6))]),
        c.DropCard: lambda: (rank(),),
        c.ChangeMove: change,
        c.DropMove: lambda: (chance.randint(1, 8),),
        c.SetRows: lambda: (chance.randint(1, 4),),
        c.SetRule: rule,
        c.SetFamily: lambda: (state.care.family or chance.random() < 0.1,),
        c.SetRules: lambda: (None, None, chance.randint(0, 60)),
        **dict.fromkeys((c.SetPenaltyLimit, c.SetNightLimit), lambda: (chance.choice([None, 3, 50]),)),
        **dict.fromkeys((c.Plus, c.Minus, c.SetTally), lambda: (seat(), chance.choice([1, 2, 25]))),
        **dict.fromkeys((c.Recalls, c.DropGive), lambda: (seat(),)),
        c.Join: lambda: (f"Guest {chance.randrange(30)}",),
        c.Rename: lambda: (seat(), f"Guest {chance.randrange(30)}"),
        c.Nickname: lambda: (seat(), f"Chum {chance.randrange(30)}"),
        **dict.fromkeys((c.Accept, c.Challenge), lambda: (maybe_seat(), None, shower())),
        **dict.fromkeys((c.Pass, c.ChangeGiver), lambda: (maybe_seat(),)),
        **dict.fromkeys(
            (c.Redirect, c.NameGiver, c.Rejoin, c.SitOut, c.Leave, c.ForPoints, c.ForSips), lambda: (seat(),)
        ),
    }
    return kind(*arguments.get(kind, tuple)())


def wander(seed, steps=250):
    """Yields the history, the state before, the command, and its events or its refusal."""
    chance = random.Random(seed)
    house = any_house(chance).with_rules(bus=seed % 3 == 0, everyone=seed % 2 == 0)
    history = History(open_night(chance.sample(NAMES, chance.randint(2, 5)), house.rulebook, house.care))
    for _ in range(steps):
        before = history.state
        command = any_command(chance, before)
        try:
            outcome = history.apply(command)
        except Refused as refusal:
            outcome = refusal
        yield history, before, command, outcome
