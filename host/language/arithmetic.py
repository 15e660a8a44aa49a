"""How an amount came about: a sentence for the voice, and a sum for the screen."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from ..game import events as e
from ..game.bus import COSTS
from ..game.layout import Slot, row_worth
from ..game.state import State
from . import reports
from .canonical import rank_word
from .script import Script


class Ruling(NamedTuple):
    cause: e.Cause
    amount: int
    slot: Slot | None


def rulings(events: Sequence[e.Event], state: State) -> list[Ruling]:
    """The different amounts that one move named, the penalties first."""
    found = []
    for event in events:
        if isinstance(event, e.Charged) and event.cause != "moved_on":
            found.append(Ruling(event.cause, event.sips + event.points, event.slot))
        elif isinstance(event, e.Given):
            found.append(Ruling("accepted", event.sips + event.points, state.slot))
        elif isinstance(event, e.Settled) and not event.proved and state.debt:
            found.append(Ruling("caught", state.debt.amount, state.debt.slot))
    return list(dict.fromkeys(found))


def in_words(script: Script, ruling: Ruling, state: State) -> str:
    *most, last = _steps(script, ruling, state, "why")
    return script.line("why_steps" if most else "why_step", most=", ".join(most), last=last)


def as_sums(script: Script, penalties: Sequence[Ruling], state: State) -> list[str]:
    """A plain give needs none."""
    return [
        script.line("sum", steps=" ".join(_steps(script, one, state, "sum")), amount=one.amount)
        + limit_note(script, one.amount, state)
        for one in penalties
        if one.cause in ("wrong_call", "caught", "recall")
    ]


def limit_note(script: Script, amount: int, state: State) -> str:
    """Tells why less is drunk than the amount."""
    limit = None if state.care.family else state.care.limit_per_penalty
    return script.line("sum_limit", limit=limit) if limit is not None and amount > limit else ""


def _steps(script: Script, ruling: Ruling, state: State, style: str) -> list[str]:
    def say(key: str, **facts: object) -> str:
        return script.line(f"{style}_{key}", amount=amount, **facts)

    def worth_of_card(base: int) -> list[str]:
        assert slot
        worth = row_worth(rules, slot.row)
        # A row that is worth its own number needs no more words, if more steps follow.
        is_plain = worth == slot.row and amount != worth
        steps = [say("row" if is_plain else "row_worth", row=slot.row, worth=worth)]
        if slot.sideways:
            steps.append(say("sideways", worth=slot.worth))
        if style == "sum" and base > slot.worth and not rules.split:  # each call was for the whole card
            steps.append(say("callers", count=base // slot.worth))
        elif base != slot.worth:
            steps.append(say("share" if base < slot.worth else "calls", base=base))
        return steps

    (cause, amount, slot), rules = ruling, state.rules
    match cause:
        case "accepted" | "moved_on" | "other_target":
            return worth_of_card(amount)
        case "wrong_call" | "caught":
            times = rules.challenger_multiplier if cause == "wrong_call" else rules.giver_multiplier
            return [
                *worth_of_card(amount // times),
                say(cause, number=times, times=reports.times(script, times)),
            ]
        case "recall":
            return [say(cause, count=amount // rules.recall_penalty, penalty=rules.recall_penalty)]
        case "bus":
            return [say(cause, rank=next(rank_word(rank) for rank, cost in COSTS.items() if cost == amount))]
        case "added" | "corrected" | "everyone":
            return [say(cause)]
        case _:
            assert_never(cause)
