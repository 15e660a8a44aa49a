"""The whole game as one table: for each command, when it may be given and what it does."""

from collections.abc import Callable
from typing import Any

from . import challenges, deal, gives, people, recall, timing
from . import commands as c
from .events import Emit, Event
from .refusals import Reason, Refused
from .state import State

When = Callable[[State], Reason | None]
Effect = Callable[[State, Any, Emit], State]

TRANSITIONS: dict[type[c.Command], tuple[When, Effect]] = {
    c.Flip: (timing.ready_to_flip, deal.flip),
    c.Yes: (timing.flip_doubted, deal.confirm_flip),
    c.No: (timing.flip_doubted, deal.confirm_flip),
    c.Give: (timing.card_up, gives.give),
    c.Redirect: (timing.last_give_open, gives.redirect),
    c.Accept: (timing.give_open, gives.accept),
    c.Pass: (timing.any_time, gives.pass_up),
    c.Challenge: (timing.give_open, challenges.challenge),
    c.Show: (timing.challenge_open, challenges.show),
    c.Proved: (timing.challenge_open, challenges.report),
    c.Busted: (timing.challenge_open, challenges.report),
    c.NameGiver: (timing.giver_asked, challenges.name_giver),
    c.NextCard: (timing.card_settled, deal.next_card),
    c.Recall: (timing.recalling, recall.name_cards),
    c.Misses: (timing.recalling, recall.count_misses),
    c.DealAgain: (timing.deal_finished, deal.deal_again),
    c.NewGame: (timing.between_games, deal.new_game),
    c.EndGame: (timing.game_on, deal.end_game),
    c.Join: (timing.any_time, people.join),
    c.Rejoin: (timing.any_time, people.rejoin),
    c.SitOut: (timing.any_time, people.step_away),
    c.Leave: (timing.any_time, people.step_away),
    c.Rename: (timing.any_time, people.rename),
    c.ForPoints: (timing.any_time, people.choose_stakes),
    c.ForSips: (timing.any_time, people.choose_stakes),
}


def expected(state: State) -> frozenset[type[c.Command]]:
    return frozenset(kind for kind, (why_not, _) in TRANSITIONS.items() if why_not(state) is None)


def step(state: State, command: c.Command) -> tuple[State, tuple[Event, ...]]:
    """Raises Refused when the rules forbid the command."""
    why_not, effect = TRANSITIONS[type(command)]
    if reason := why_not(state):
        raise Refused(reason)
    if state.doubted and not isinstance(command, c.Yes | c.No):
        state = state._replace(doubted=None)  # the table has moved on
    events: list[Event] = []
    return effect(state, command, events.append), tuple(events)
