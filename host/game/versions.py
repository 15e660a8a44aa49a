"""A saved move replays by the rules that it was played by, even where today's host would ask or refuse.

These are the single moves. `replay.ReplayOfVersion2` has the repairs.
"""

from . import challenges, deal, gives, house_rules, people, tally, timing
from . import commands as c
from .events import Emit, Given
from .refusals import Reason, Refused
from .rules import with_rows
from .state import State
from .step import TRANSITIONS, Transitions

VERSION = 3


def _last_give_open(state: State) -> Reason | None:
    last_is_open = state.unanswered and state.unanswered[-1].id == state.gives_made - 1
    return None if last_is_open else Reason.NO_OPEN_GIVE


def _redirect_open_give(state: State, command: c.Redirect, emit: Emit) -> State:
    last = state.gives[-1]
    if command.seat == last.seat:
        raise Refused(Reason.ALREADY_SO)
    claim = state.claims[last.claim]
    targets = (*claim.targets[:-1], command.seat)
    gives.check_players(state, claim.giver, targets)
    moved = last._replace(seat=command.seat)
    emit(Given(claim.giver, command.seat, *tally.quote(state, moved)))
    state = state.with_claim(last.claim, claim._replace(targets=targets))
    return state._replace(gives=(*state.gives[:-1], moved))


def _rejoin_afresh(state: State, command: c.Rejoin, emit: Emit) -> State:
    held = tuple(give for give in state.held if give.seat != command.seat)
    return people.rejoin(state._replace(held=held, excused=state.excused - {command.seat}), command, emit)


def _set_this_games_rows(state: State, command: c.SetRows, emit: Emit) -> State:
    if (command.number or 0) > state.next_rules.most_rows:
        raise Refused(Reason.OUT_OF_RANGE, count=state.next_rules.most_rows)
    rulebook = with_rows(state.rulebook, command.number or "max", [state.rules.game])
    return house_rules.set_rules(state, c.SetRules(rulebook), emit)


_VERSION_2: Transitions = {
    **TRANSITIONS,
    c.Show: (timing.challenge_open, challenges.compare),
    c.Minus: (timing.any_time, tally.take_off),
    c.SitOut: (timing.any_time, people.step_away),
    c.SetRows: (timing.before_first_flip, _set_this_games_rows),
}
TABLES: dict[int, Transitions] = {
    1: {
        **_VERSION_2,
        c.Flip: (timing.ready_to_flip, deal.flip_rank),
        c.Give: (timing.card_up, gives.open_gives),
        c.Redirect: (_last_give_open, _redirect_open_give),
        c.Pass: (timing.any_time, gives.take_as_points),
        c.Challenge: (timing.give_open, challenges.call),
        c.Rejoin: (timing.any_time, _rejoin_afresh),
    },
    2: _VERSION_2,
    VERSION: TRANSITIONS,
}
