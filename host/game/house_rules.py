"""Changing the night's rules while it is played. The tally stays as it is."""

from collections.abc import Collection
from dataclasses import replace

from .commands import SetFamily, SetNightLimit, SetPenaltyLimit, SetRows, SetRules
from .deal import lay_out_again
from .events import Emit, RulesChanged
from .refusals import Reason, Refused
from .rules import GAMES, MAX_LIMIT_PER_PENALTY, MAX_LIMIT_PER_PLAYER, with_rows
from .state import Phase, State


def set_rows(state: State, command: SetRows, emit: Emit, games: Collection[str] = tuple(GAMES)) -> State:
    most = next(rules.most_rows for rules in state.rulebook if rules.game == state.rules.game)
    if command.number is not None and not 1 <= command.number <= most:
        raise Refused(Reason.OUT_OF_RANGE, count=most)
    return set_rules(state, SetRules(with_rows(state.rulebook, command.number or "max", games)), emit)


def set_family(state: State, command: SetFamily, emit: Emit) -> State:
    return set_rules(state, SetRules(care=replace(state.care, family=command.on)), emit)


def set_limit(state: State, command: SetPenaltyLimit | SetNightLimit, emit: Emit) -> State:
    if isinstance(command, SetPenaltyLimit):
        care, most = replace(state.care, limit_per_penalty=command.number), MAX_LIMIT_PER_PENALTY
    else:
        care, most = replace(state.care, limit_per_player=command.number), MAX_LIMIT_PER_PLAYER
    if (command.number or 0) > most:
        raise Refused(Reason.OUT_OF_RANGE, count=most)
    return set_rules(state, SetRules(care=care), emit)


def set_rules(state: State, command: SetRules, emit: Emit) -> State:
    given = {key: value for key, value in command.values().items() if value is not None}
    if not given:
        raise Refused(Reason.NO_NEW_RULES)
    changed = state._replace(**given)
    if changed == state:
        raise Refused(Reason.ALREADY_SO)
    dealing = state.phase is Phase.DEALING
    waits = not dealing and set(changed.rulebook) != set(state.rulebook)
    emit(RulesChanged(care=changed.care != state.care, next_deal=waits))
    return lay_out_again(changed, emit) if dealing else changed
