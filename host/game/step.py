"""The whole game as one table: for each command, when it may be given and what it does."""

from collections.abc import Callable, Mapping
from typing import Any

from . import bus, challenges, deal, gives, house_rules, people, recall, tally, timing
from . import commands as c
from .events import Emit, Event
from .refusals import Reason, Refused
from .state import State

When = Callable[[State], Reason | None]
Effect = Callable[[State, Any, Emit], State]
Transitions = Mapping[type[c.Command], tuple[When, Effect]]


def _mended_by_replay(state: State, _: c.Repair, __: Emit) -> State:
    """A repair needs the deal's moves, which a state does not hold: `history.advance` carries it out."""
    return state


def _card_mended_by_replay(state: State, command: c.ChangeCard | c.MissedCard | c.DropCard, _: Emit) -> State:
    if command.old and all(card.rank != command.old for card in state.turned_up):
        raise Refused(Reason.NO_SUCH_CARD, count=command.old)
    return state


TRANSITIONS: Transitions = {
    c.Flip: (timing.ready_to_flip, deal.flip),
    c.Yes: (timing.flip_doubted, deal.confirm_flip),
    c.No: (timing.flip_doubted, deal.confirm_flip),
    c.Give: (timing.card_up, gives.give),
    c.Accept: (timing.give_open, gives.accept),
    c.Pass: (timing.any_time, gives.pass_up),
    c.Challenge: (timing.give_open, challenges.challenge),
    c.Show: (timing.challenge_open, challenges.show),
    c.Proved: (timing.outcome_wanted, challenges.report),
    c.Busted: (timing.outcome_wanted, challenges.report),
    c.NameGiver: (timing.giver_asked, challenges.name_giver),
    c.NobodyKnows: (timing.giver_asked, challenges.waive),
    c.NextCard: (timing.card_settled, deal.next_card),
    c.Recall: (timing.recalling, recall.name_cards),
    c.Misses: (timing.recalling, recall.count_misses),
    c.Recalls: (timing.recalling, recall.give_turn),
    c.StopBus: (timing.riding, bus.stop),
    c.DealAgain: (timing.deal_finished, deal.deal_again),
    c.NewGame: (timing.between_games, deal.new_game),
    c.EndGame: (timing.game_on, deal.end_game),
    c.Join: (timing.any_time, people.join),
    c.Rejoin: (timing.any_time, people.rejoin),
    c.SitOut: (timing.any_time, people.sit_out),
    c.Leave: (timing.any_time, people.step_away),
    c.Rename: (timing.any_time, people.rename),
    c.Nickname: (timing.any_time, people.nickname),
    c.ForPoints: (timing.any_time, people.choose_stakes),
    c.ForSips: (timing.any_time, people.choose_stakes),
    c.Plus: (timing.any_time, tally.plus),
    c.Minus: (timing.any_time, tally.minus),
    c.SetTally: (timing.any_time, tally.set_to),
    c.Everyone: (timing.any_time, tally.everyone),
    c.SetRows: (timing.any_time, house_rules.set_rows),
    c.SetRule: (timing.any_time, house_rules.set_rule),
    c.SetFamily: (timing.any_time, house_rules.set_family),
    c.SetPenaltyLimit: (timing.any_time, house_rules.set_limit),
    c.SetNightLimit: (timing.any_time, house_rules.set_limit),
    c.StandardRules: (timing.any_time, house_rules.set_standard),
    c.SetRules: (timing.any_time, house_rules.set_rules),
    c.Redirect: (timing.anyone_gave, _mended_by_replay),
    c.ChangeGiver: (timing.giver_named, _mended_by_replay),
    c.ChangeCard: (timing.any_flipped, _card_mended_by_replay),
    c.MissedCard: (timing.any_flipped, _card_mended_by_replay),
    c.DropCard: (timing.any_flipped, _card_mended_by_replay),
    c.DropGive: (timing.anyone_gave, _mended_by_replay),
    c.DropChallenge: (timing.card_called, _mended_by_replay),
    c.WasNextCard: (timing.card_shown, _mended_by_replay),
    c.ChangeMove: (timing.any_time, _mended_by_replay),
    c.DropMove: (timing.any_time, _mended_by_replay),
}


def expected(state: State) -> frozenset[type[c.Command]]:
    return frozenset(kind for kind, (why_not, _) in TRANSITIONS.items() if why_not(state) is None)


def step(
    state: State, command: c.Command, table: Transitions = TRANSITIONS
) -> tuple[State, tuple[Event, ...]]:
    """Raises Refused when the rules forbid the command."""
    why_not, effect = table[type(command)]
    if reason := why_not(state):
        raise Refused(reason)
    if state.doubted and not isinstance(command, c.Yes | c.No):
        state = state._replace(doubted=None)  # the table has moved on
    events: list[Event] = []
    return effect(state, command, events.append), tuple(events)
