"""A game with a slip and its repair ends like the game without the slip."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.cards import BLANK, Card
from pyramid_host.game.deal import open_night
from pyramid_host.game.history import History
from pyramid_host.game.moves import listed
from pyramid_host.game.refusals import Refused
from pyramid_host.game.state import Phase
from tests.game.wander import NAMES, any_house

SEATS = range(5)
STRAY = Card(13)  # no true game here holds a king


class NoPlaceForIt(Exception):
    pass


class Game:
    """The commands of a random game, and who really made each give."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        house = any_house(chance).with_rules(rows=4, split=False, recall_suits=False)
        self.opening = open_night(NAMES[:5], house.rulebook, house.care)
        self.commands, self.givers = [], {}
        self.true = History(self.opening)
        for rank in chance.sample(range(1, 13), 10):
            self._say(c.Flip(Card(rank)))
            for giver in chance.sample(SEATS, chance.choice([0, 1, 2, 3])):
                self._give(giver, rank)
        self._say(c.NextCard())
        while self.true.state.phase is Phase.RECALL:
            self._say(c.Misses(chance.randint(0, 1)))

    def _give(self, giver, rank):
        chance, state = self.chance, self.true.state
        count = chance.choice([1, 2]) if state.rules.pairs and state.rules.hand > 1 else 1
        targets = tuple(chance.sample([seat for seat in SEATS if seat != giver], count))
        self.givers[state.gives_made] = giver
        self._say(c.Give(targets, chance.choice([giver, None])))
        shown = c.Show((Card(chance.choice([rank, rank, rank % 12 + 1])),) * count)
        called = [c.Challenge(), chance.choice([shown, shown, c.Proved(), c.Busted()])]
        for command in chance.choice([[], [c.Accept()], [c.Pass()], called, called]):
            self._say(command)

    def _say(self, command):
        self.commands.append(command)
        self.tell(self.true, [command])

    def tell(self, history, commands):
        """The table answers "who gave it?" whenever it is asked."""
        for command in commands:
            history.apply(command)
            while debt := history.state.debt:
                history.apply(c.NameGiver(self.givers[debt.claim.id]))
        return history

    def told(self, commands):
        return self.tell(History(self.opening), commands)

    def pick(self, kind, fits=lambda at: True):
        found = [at for at, command in enumerate(self.commands) if isinstance(command, kind) and fits(at)]
        if not found:
            raise NoPlaceForIt
        return self.chance.choice(found)

    def flips(self):
        return [at for at, command in enumerate(self.commands) if isinstance(command, c.Flip)]

    def later(self, at, before=None):
        return self.chance.randint(at + 1, before or len(self.commands))


def misheard_card(game):
    at = game.pick(c.Flip, lambda at: any(isinstance(later, c.Show) for later in game.commands[at : at + 6]))
    said, noticed = game.commands, game.later(at)
    return [
        *said[:at],
        c.Flip(STRAY),
        *said[at + 1 : noticed],
        c.ChangeCard(said[at].card, 13),
        *said[noticed:],
    ]


def phantom_card(game):
    said, last = game.commands, game.flips()[-1]
    at = game.pick(c.Flip, lambda at: at < last)
    noticed = game.later(at, last)
    return [*said[: at + 1], c.Flip(STRAY), *said[at + 1 : noticed], c.DropCard(13), *said[noticed:]]


def missed_card(game):
    said = game.commands
    at = game.pick(c.Flip)
    while at == game.flips()[-1]:
        at = game.pick(c.Flip)
    following = next(flip for flip in game.flips() if flip > at)
    del said[at + 1 : following]  # the host heard nothing of it
    game.givers = renumbered(game, at)
    said[at] = c.Flip(BLANK)
    game.true = game.told(said)
    noticed = game.later(at + 1, said.index(c.NextCard()) + 1)
    return [*said[:at], *said[at + 1 : noticed], c.MissedCard(said[at + 1].card.rank), *said[noticed:]]


def renumbered(game, at):
    flips = [move.before.gives_made for move in game.true.moves() if move.card]
    first, stop = flips[game.flips().index(at) :][:2]
    kept = {give: giver for give, giver in game.givers.items() if not first <= give < stop}
    return {give - (stop - first) * (give >= stop): giver for give, giver in kept.items()}


def with_wrong_target(game):
    at = game.pick(c.Give)
    give = game.commands[at]
    giver = game.givers[game.told(game.commands[:at]).state.gives_made]
    wrong = next(seat for seat in SEATS if seat != giver and seat not in give.targets)
    return at, give.targets[-1], replace(give, targets=(*give.targets[:-1], wrong))


def misheard_name(game):
    said, (at, seat, slip) = game.commands, with_wrong_target(game)
    noticed = at + 1 + isinstance(said[at + 1], c.Accept | c.Pass | c.Flip)
    return [*said[:at], slip, *said[at + 1 : noticed], c.Redirect(seat), *said[noticed:]]


def name_changed_much_later(game):
    said, (at, seat, slip) = game.commands, with_wrong_target(game)
    noticed = game.later(at)
    moves = listed(game.told([*said[:at], slip]).last)
    return [*said[:at], slip, *said[at + 1 : noticed], c.ChangeMove(len(moves), seat=seat), *said[noticed:]]


def call_that_nobody_made(game):
    said, at = game.commands, game.pick(c.Give)
    outcome = game.chance.choice([[], [c.Proved()], [c.Busted()]])
    return [*said[: at + 1], c.Challenge(), *outcome, c.DropChallenge(), *said[at + 1 :]]


def show_that_nobody_reported(game):
    said = game.commands
    at = game.pick((c.Proved, c.Busted, c.Show), lambda at: isinstance(said[at + 1], c.Flip))
    proved = (
        [move for move in game.told(said[: at + 1]).moves() if move.command is said[at]][-1].events[0].proved
    )
    mended = [c.Show((said[at + 1].card,)), c.WasNextCard(), c.Proved() if proved else c.Busted()]
    return [*said[:at], *mended, *said[at + 2 :]]


SLIPS = [
    misheard_card,
    phantom_card,
    missed_card,
    misheard_name,
    name_changed_much_later,
    call_that_nobody_made,
    show_that_nobody_reported,
]


def outcome(state):
    """All but what the table said of givers only because it was asked."""
    tallies = [(player.game, player.night) for player in state.players]
    return tallies, state.flipped, state.phase, state.spares, state.record.caught, state.record.best_catch


def games_with(slip, count):
    """True games, each with the commands that the host got for it."""
    found = []
    for game in map(Game, range(count)):
        with suppress(NoPlaceForIt):
            found.append((game, slip(game)))
    assert len(found) > count / 2
    return found


@pytest.mark.parametrize("slip", SLIPS)
def test_a_repaired_game_ends_like_the_true_one(slip):
    for game, commands in games_with(slip, 50):
        assert outcome(game.told(commands).state) == outcome(game.true.state), commands


@pytest.mark.parametrize("slip", SLIPS[:5])
def test_without_the_repair_the_tallies_differ(slip):
    def differs(game, commands):
        unmended = [command for command in commands if not isinstance(command, c.Repair)]
        try:
            return outcome(game.told(unmended).state)[0] != outcome(game.true.state)[0]
        except Refused:
            return True

    assert sum(differs(*pair) for pair in games_with(slip, 12)) >= 3
