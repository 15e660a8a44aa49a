"""A game with a slip and its repair ends like the game without the slip."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.cards import BLANK, Card
from pyramid_host.game.deal import open_night
from pyramid_host.game.events import Repaired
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
            self._play_card(chance.sample(SEATS, chance.choice([0, 1, 2, 3])), rank)
        self._say(c.NextCard())
        while self.true.state.phase is Phase.RECALL:
            self._say(c.Misses(chance.randint(0, 1)))

    def _play_card(self, givers, rank):
        for giver in givers:
            self._give(giver)
            called = [c.Challenge(), self._outcome(rank, len(self.commands[-1].targets))]
            for command in self.chance.choice([[], [c.Accept()], [c.Pass()], called, called]):
                self._say(command)

    def _outcome(self, rank, count):
        shown = c.Show((Card(self.chance.choice([rank, rank, rank % 12 + 1])),) * count)
        return self.chance.choice([shown, shown, c.Proved(), c.Busted()])

    def _give(self, giver):
        chance, state = self.chance, self.true.state
        count = chance.choice([1, 2]) if state.rules.pairs and state.rules.hand > 1 else 1
        targets = tuple(chance.sample([seat for seat in SEATS if seat != giver], count))
        self.givers[state.gives_made] = giver
        self._say(c.Give(targets, chance.choice([giver, None])))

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


class BusyGame(Game):
    """Several gives are open at once, they are answered in any order, and drinks are passed afterwards."""

    def _play_card(self, givers, rank):
        for together in (givers[:2], givers[2:]):
            for giver in together:
                self._give(giver)
            while unanswered := self.true.state.unanswered:
                answer = self.chance.choice([c.Accept, c.Accept, c.Pass, c.Challenge, c.Challenge])
                self._say(answer(give=self.chance.choice(unanswered).id))
                if claim := self.true.state.called_claim:
                    self._say(self._outcome(rank, claim.cards))
            # Who pays for a shown card depends on the slip, so a pass would not mean the same in both games.
            if together and not isinstance(self.commands[-1], c.Show) and self.chance.random() < 0.6:
                with suppress(Refused):
                    self.true.apply(c.Pass())
                    self.commands.append(c.Pass())

    def number_of(self, said):
        """Of the last of these commands, in the list of moves."""
        moves = listed(self.told(said).last)
        return next(number for number, move in enumerate(moves, start=1) if move.command is said[-1])

    def mended(self, at, until, slip, *repairs, latest=None):
        """The commands from `at` to `until` are heard as `slip`, and put right at some later time."""
        said, noticed = self.commands, self.later(until - 1, latest)
        # "I pass" is said straight after its drink. A repair in between may charge a newer one.
        noticed += said[noticed : noticed + 1] == [c.Pass()]
        heard = [*said[:at], *slip, *said[until:noticed]]
        try:
            self.told(heard)
        except Refused:
            raise NoPlaceForIt from None  # the host would have objected at once
        return [*heard, *repairs, *said[noticed:]]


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


def flip_missed_but_not_its_gives(game):
    said = game.commands
    at = game.pick(c.Flip, lambda at: at and isinstance(said[at + 1], c.Give))
    number = game.number_of(said[: at + 1])
    repairs = c.MissedCard(move=number), c.ChangeMove(number, card=said[at].card)
    return game.mended(at, at + 2, [said[at + 1]], *repairs, latest=said.index(c.NextCard()))


def phantom_in_the_middle_of_a_card(game):
    said, last = game.commands, game.flips()[-1]
    at = game.pick(c.Give, lambda at: at < last and not isinstance(said[at - 1], c.Flip | c.Give))
    return game.mended(at, at + 1, [c.Flip(STRAY), said[at]], c.DropCard(13), latest=last)


def first_name_of_a_pair(game):
    said = game.commands
    at = game.pick(c.Give, lambda at: len(said[at].targets) > 1)
    giver = game.givers[game.told(said[:at]).state.gives_made]
    right, other = said[at].targets
    wrong = next(seat for seat in SEATS if seat not in (giver, right, other))
    repair = c.ChangeMove(game.number_of(said[: at + 1]), seat=right, wrong=wrong)
    return game.mended(at, at + 1, [replace(said[at], targets=(wrong, other))], repair)


def crossed_answers(game):
    said = game.commands

    def two_answers(at):
        if not (isinstance(said[at - 1], c.Give) and isinstance(said[at + 1], c.Challenge)):
            return False
        state = game.told(said[:at]).state
        # Asked who gave the wrong one, this table would not name the real bluffer as people do.
        named = all(state.claims[give.claim].giver is not None for give in state.gives)
        return named and len({give.seat for give in state.gives}) == len(state.gives) == 2

    at = game.pick(c.Accept, two_answers)
    accept, call = said[at : at + 2]
    seat = next(give.seat for give in game.told(said[:at]).state.gives if give.id == accept.give)
    slip = [c.Accept(give=call.give), c.Challenge(give=accept.give)]
    return game.mended(at, at + 2, slip, c.ChangeMove(game.number_of(said[: at + 1]), seat=seat))


def crossed_givers(game):
    said = game.commands
    at = game.pick(c.Give, lambda at: isinstance(said[at + 1], c.Give) and said[at].giver is not None)
    first, second = said[at : at + 2]
    if game.opening.rules.pairs or second.giver is None:
        raise NoPlaceForIt
    slip = [replace(first, giver=second.giver), replace(second, giver=first.giver)]
    return game.mended(at, at + 2, slip, c.ChangeMove(game.number_of(said[: at + 1]), giver=first.giver))


def wrong_outcome_that_was_passed(game):
    said = game.commands
    at = game.pick(
        c.Busted, lambda at: said[at + 1] != c.Pass() and len(game.told(said[:at]).state.gives) == 1
    )
    repair = c.ChangeMove(game.number_of(said[: at + 1]), proved=False)
    return game.mended(at, at + 1, [c.Proved(), c.Pass()], repair)


def wrong_player_who_passed(game):
    said = game.commands
    at = game.pick(
        c.Give,
        lambda at: (
            len(said[at].targets) == 1
            and isinstance(said[at + 1], c.Accept)
            and not isinstance(said[at - 1], c.Give)
            and said[at + 2] != c.Pass()
        ),
    )
    giver = game.givers[game.told(said[:at]).state.gives_made]
    wrong = game.chance.choice([seat for seat in SEATS if seat not in (giver, *said[at].targets)])
    slip = [replace(said[at], targets=(wrong,)), said[at + 1], c.Pass(wrong)]
    repair = c.ChangeMove(game.number_of(said[: at + 1]), seat=said[at].targets[0])
    return game.mended(at, at + 2, slip, repair)


def drink_that_was_passed_but_never_was(game):
    at, seat = game.pick(c.Flip, bool), game.chance.choice(SEATS)
    plus = c.Plus(seat, 2)
    repair = c.DropMove(game.number_of([*game.commands[:at], plus]))
    return game.mended(at, at + 1, [plus, c.Pass(seat), game.commands[at]], repair)


SLIPS_ON_A_BUSY_CARD = [
    flip_missed_but_not_its_gives,
    phantom_in_the_middle_of_a_card,
    first_name_of_a_pair,
    crossed_answers,
    crossed_givers,
    wrong_outcome_that_was_passed,
    wrong_player_who_passed,
    drink_that_was_passed_but_never_was,
]


def outcome(state):
    """All but what the table said of givers only because it was asked."""
    tallies = [(player.game, player.night) for player in state.players]
    catches = [catch for _, catch in state.record.catches]
    return tallies, state.flipped, state.phase, state.spares, catches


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


@pytest.mark.parametrize("slip", SLIPS_ON_A_BUSY_CARD)
def test_a_repair_on_a_busy_card_keeps_every_other_move(slip):
    tried = 0
    for game in map(BusyGame, range(120)):
        with suppress(NoPlaceForIt):
            told = game.told(slip(game))
            assert outcome(told.state) == outcome(game.true.state), game.commands
            assert not any(e.lost for move in told.moves() for e in move.events if isinstance(e, Repaired))
            tried += 1
    assert tried >= 8


@pytest.mark.parametrize("slip", SLIPS[:5])
def test_without_the_repair_the_tallies_differ(slip):
    def differs(game, commands):
        unmended = [command for command in commands if not isinstance(command, c.Repair)]
        try:
            return outcome(game.told(unmended).state)[0] != outcome(game.true.state)[0]
        except Refused:
            return True

    assert sum(differs(*pair) for pair in games_with(slip, 12)) >= 3
