"""Changing the night's rules while it is played. The tally stays as it is."""

from dataclasses import fields, replace
from typing import Any

from .commands import SetFamily, SetNightLimit, SetPenaltyLimit, SetRows, SetRule, SetRules, StandardRules
from .deal import lay_out_again
from .events import Emit, RulesChanged
from .layout import decks_needed
from .refusals import Reason, Refused
from .rules import MAX_ROWS, RANGES, SWITCHES, Care, Rules, standard, with_rows
from .state import Phase, State


def set_rows(state: State, command: SetRows, emit: Emit) -> State:
    """They hold for both games."""
    rules = state.next_rules
    if command.number is not None:
        _check_range("rows", command.number)
        if command.number > rules.most_rows:
            raise Refused(Reason.ROWS_WITHOUT_WORTH, count=rules.most_rows)
    _check_decks(state, replace(rules, rows=command.number or "max"))
    return set_rules(state, SetRules(with_rows(state.rulebook, command.number or "max")), emit)


def set_rule(state: State, command: SetRule, emit: Emit) -> State:
    rule, value = command.rule, _checked(command)
    if rule == "water_minutes":
        return set_rules(state, SetRules(water_minutes=value), emit)
    changes = {rule: value, "rows": len(value)} if isinstance(value, tuple) else {str(rule): value}
    rules = replace(state.next_rules, **changes)
    if changes.keys() & {"hand", "rows", "decks"}:
        _check_decks(state, rules)
    return _set_this_game(state, rules, emit)


def set_standard(state: State, _: StandardRules, emit: Emit) -> State:
    return _set_this_game(state, standard(state.next_rules), emit)


def set_family(state: State, command: SetFamily, emit: Emit) -> State:
    return set_rules(state, SetRules(care=replace(state.care, family=command.on)), emit)


def set_limit(state: State, command: SetPenaltyLimit | SetNightLimit, emit: Emit) -> State:
    if isinstance(command, SetPenaltyLimit):
        care, key = replace(state.care, limit_per_penalty=command.number), "limit_per_penalty"
    else:
        care, key = replace(state.care, limit_per_player=command.number), "limit_per_player"
    _check_range(key, command.number or 0)
    return set_rules(state, SetRules(care=care), emit)


def set_rules(state: State, command: SetRules, emit: Emit) -> State:
    given = {key: value for key, value in command.values().items() if value is not None}
    if not given:
        raise Refused(Reason.NO_NEW_RULES)
    changed = state._replace(**given)
    if changed == state:
        raise Refused(Reason.ALREADY_SO)
    dealing = state.phase is Phase.DEALING
    old = {rules.game: rules for rules in state.rulebook}
    keys = dict.fromkeys(key for new in changed.rulebook for key in differing(old.get(new.game, new), new))
    waits = not dealing and any(key in keys for key in differing(state.rules, changed.next_rules))
    water = ("water_minutes",) if changed.water_minutes != state.water_minutes else ()
    emit(RulesChanged((*differing(state.care, changed.care), *keys, *water), next_deal=waits))
    return lay_out_again(changed, emit) if dealing else changed


def differing(old: Rules | Care, new: Rules | Care) -> list[str]:
    return [field.name for field in fields(old) if getattr(old, field.name) != getattr(new, field.name)]


def _set_this_game(state: State, rules: Rules, emit: Emit) -> State:
    rulebook = tuple(rules if old.game == rules.game else old for old in state.rulebook)
    return set_rules(state, SetRules(rulebook), emit)


def _checked(command: SetRule) -> Any:
    """The value as its field holds it. A page or a saved night could pair any value with any rule."""
    match command.rule, command.value:
        case rule, bool() if rule in SWITCHES:
            pass
        case ("decks", None) | ("row_worth", "counting" | "doubling"):
            pass
        case _, bool():
            raise Refused(Reason.NOT_A_VALUE)
        case "row_worth", int(worth):
            return _checked(SetRule("row_worth", (worth,)))
        case "row_worth", tuple(worths) if worths:
            if len(worths) > MAX_ROWS:
                raise Refused(Reason.TOO_MANY_WORTHS, count=MAX_ROWS)
            for worth in worths:
                _check_range("row_worth", worth)
        case rule, int(number) if rule in RANGES:
            _check_range(rule, number)
        case _:
            raise Refused(Reason.NOT_A_VALUE)
    return command.value


def _check_range(key: str, number: int) -> None:
    least, most = RANGES[key]
    if number < least:
        raise Refused(Reason.TOO_SMALL, count=least)
    if number > most:
        raise Refused(Reason.OUT_OF_RANGE, count=most)


def _check_decks(state: State, rules: Rules) -> None:
    needed = decks_needed(rules, len(state.playing))
    if rules.decks is not None and rules.decks < needed:
        raise Refused(Reason.TOO_FEW_DECKS, count=needed)
