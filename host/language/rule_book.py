"""The rules as this house plays them: all in a minute, one explained, or one read back."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import assert_never, get_args

from ..game import bus
from ..game.house_rules import differing
from ..game.layout import row_worth
from ..game.rules import Care, standard
from ..game.state import State
from .reports import times
from .requests import Subject
from .script import Script


def rules_in_force(script: Script, state: State) -> str:
    rules, care = state.rules, state.care
    worths = {row_worth(rules, slot.row) for slot in state.layout.slots}
    applies = {
        "rules_look_seconds" if rules.look_seconds else "rules_look": True,
        "rules_basics" if len(worths) > 1 else "rules_basics_level": True,
        "rules_sideways": rules.sideways,
        "rules_challenge": True,
        "rules_pairs" if rules.pairs else "rules_one_each": True,
        "rules_split": rules.split,
        "rules_recall_suits" if rules.recall_suits else "rules_recall": rules.recall,
        "rules_deal_again": not rules.recall,
        "rules_bus": rules.bus,
    }
    facts = _facts(script, state)
    said = [script.line(key, **facts) for key, holds in applies.items() if holds]
    last = (
        [script.line("rules_fewest")] if care.family else [_limits(script, state), script.line("rules_pass")]
    )
    return " ".join(filter(None, [*said, *last]))


def explained(script: Script, state: State, subject: Subject) -> str:
    """With any change to it that waits for the next deal."""
    rules = state.rules
    match subject:
        case "deal":
            key, about = "deal", {"hand", "rows", "decks", "row_worth"}
        case "passing":
            limits = _limits(script, state)
            return limits if state.care.family else f"{script.line('explain_passing')} {limits}".strip()
        case "winning":
            return script.line("explain_winning")
        case "house":
            key = "standard" if rules == standard(rules) and state.care == Care() else "house"
            about = set(differing(rules, state.next_rules))
        case "sideways" | "pairs" | "split" | "everyone" | "bus":
            key, about = subject if getattr(rules, subject) else f"no_{subject}", {str(subject)}
        case "looking":
            key, about = "looking_seconds" if rules.look_seconds else "looking", {"look_seconds"}
        case "calling":
            key, about = "calling", {"giver_multiplier", "challenger_multiplier"}
        case "recall":
            key = "no_recall" if not rules.recall else "recall_suits" if rules.recall_suits else "recall"
            about = {"recall", "recall_suits", "recall_penalty"}
        case _:
            assert_never(subject)
    if waiting := [one for one in differing(rules, state.next_rules) if one in about]:
        if key.startswith("no_") and getattr(state.next_rules, subject):  # explain what is to come
            coming = explained(script, state._replace(rules=state.next_rules), subject)
            return f"{coming} {script.line('from_next_deal')}"
        text = script.line(f"explain_{key}", **_facts(script, state))
        return f"{text} {script.line('explain_next_deal', rules=read_back(script, waiting, state))}"
    return script.line(f"explain_{key}", **_facts(script, state))


def house_rules(script: Script, state: State) -> str:
    """How this deal departs from the standard game."""
    rules = state.rules
    return read_back(script, differing(standard(rules), rules), state._replace(rulebook=(rules,)))


def read_back(script: Script, keys: Iterable[str], state: State) -> str:
    """These rules as the next deal will have them."""
    return " ".join(filter(None, (_one_rule(script, key, state) for key in keys)))


def _limits(script: Script, state: State) -> str:
    return read_back(script, ["family"] if state.care.family else differing(Care(), state.care), state)


def _one_rule(script: Script, key: str, state: State) -> str:
    say = script.line
    holder = next(one for one in (state.next_rules, state.care, state) if hasattr(one, key))
    match getattr(holder, key):
        case _ if key in ("usual_players", "inverted"):  # no table can change these
            return ""
        case bool(on):
            return say(f"set_{key}_{'on' if on else 'off'}")
        case tuple(worths):
            return say("set_row_worth", worths=", ".join(map(str, worths)))
        case int(number) if number or holder is state.care:
            units = ("row", "card", "deck", "second", "minute")
            amounts = {f"{unit}s": script.amount(number, unit) for unit in units}
            return say(f"set_{key}", number=number, times=times(script, number), **amounts)
        case word:
            return say(f"set_{key}_{word or 'none'}")


def _facts(script: Script, state: State) -> dict[str, object]:
    rules = state.rules
    return {
        "hand": script.amount(rules.hand, "card"),
        "decks": script.amount(state.layout.decks, "deck"),
        "rows": script.amount(state.layout.rows, "row"),
        "worths": script.listed([str(row_worth(rules, row + 1)) for row in range(state.layout.rows)]),
        "first": row_worth(rules, 1),
        "doubled": script.amount(2 * row_worth(rules, 1), "sip"),
        "last": script.amount(row_worth(rules, state.layout.rows), "sip"),
        "giver": times(script, rules.giver_multiplier),
        "challenger": times(script, rules.challenger_multiplier),
        "penalty": rules.recall_penalty,
        "seconds": script.amount(rules.look_seconds, "second"),
        "house_rules": f"{house_rules(script, state)} {_limits(script, state)}".strip(),
        "bus_cards": bus.FIRST_CARDS,
        "bus_most": bus.MOST_CARDS,
    }


def _unknown_rule(script: Script, state: State) -> str:
    return script.line("unknown_rule", name=state.players[state.playing[0]].name)


# By topic, what can be answered even before a game has begun.
ANSWERS: dict[str, Callable[[Script, State], str]] = {
    "rules": rules_in_force,
    "unknown_rule": _unknown_rule,
    **{subject: partial(explained, subject=subject) for subject in get_args(Subject)},
}
