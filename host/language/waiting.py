"""What the host is waiting for, worked out once for the voice, `help` and the screen."""

from typing import Literal, NamedTuple

from ..game.state import Claim, Phase, State
from .canonical import rank_word
from .script import Script

Awaited = Literal[
    "yes_or_no", "giver", "show", "recall", "turn_over", "answer", "give", "flip", "first_flip", "bus",
    "next_game",
]  # fmt: skip


class Prompt(NamedTuple):
    awaited: Awaited
    text: str
    how: str  # what to say, for a table that hesitates


def waiting_for(script: Script, state: State) -> Prompt:
    say = script.line
    if state.doubted:
        return Prompt("yes_or_no", say("ask_doubted", rank=rank_word(state.doubted.rank)), "")
    if state.debt:
        return Prompt("giver", _ask_giver(script, state), say("how_giver"))
    if state.called_claim:
        return Prompt("show", _ask_show(script, state, state.called_claim), say("how_show"))
    if state.phase is Phase.RECALL:
        return _recall(script, state)
    if state.phase is Phase.BUS and state.ride:
        text = say("ask_bus", name=state.players[state.ride.rider].name, count=state.ride.cards_left)
        return Prompt("bus", text, say("how_bus"))
    if state.phase is Phase.CARD_UP:
        last = "" if state.cards_left else "_last"
        if names := list(dict.fromkeys(state.players[give.seat].name for give in state.unanswered)):
            return Prompt("answer", say("ask_answer", names=script.listed(names)), say(f"how_answer{last}"))
        someone = state.players[state.playing[0]].name
        text = say("ask_give", rank=rank_word(state.flipped[-1].rank))
        return Prompt("give", text, say(f"how_give{last}", name=someone))
    if state.phase is Phase.DEALING:
        return Prompt("first_flip", say("ask_dealing"), say("how_flip"))
    if state.phase is Phase.BETWEEN_CARDS:
        return Prompt("flip", say("ask_between_cards"), say("how_flip"))
    other = next(rules.game for rules in state.rulebook if rules.game != state.rules.game)
    return Prompt(
        "next_game", say(f"ask_{state.phase}"), say("how_next_game", other=script.in_house_words(other))
    )


def whose_turn(script: Script, state: State) -> str:
    prompt = waiting_for(script, state)
    if prompt.awaited == "turn_over" and not state.naming:
        return script.line("turn_of", name=state.players[state.recall_queue[0]].name, ask=prompt.text)
    if prompt.awaited == "show" and state.called_claim and state.called_claim.giver is None:
        return script.line("turn_of_giver", name=state.players[state.challengers[0]].name)
    return script.line("turn_of_anyone", ask=prompt.text) if prompt.awaited == "give" else prompt.text


def _ask_giver(script: Script, state: State) -> str:
    debt = state.debts[0]
    name = state.players[debt.challengers[0]].name
    if all(claim.id != debt.claim.id for claim in state.claims):  # found by a repair, on an earlier card
        return script.line("ask_giver_then", name=name, rank=rank_word(debt.card.rank))
    if state.challenges or len(state.debts) > 1:
        return script.line(
            "ask_giver_of", name=name, which=_which(script, state, debt.claim, debt.challengers[0])
        )
    return script.line("ask_giver")


def _ask_show(script: Script, state: State, claim: Claim) -> str:
    rank, left = rank_word(state.flipped[-1].rank), claim.cards - len(claim.turned)
    if claim.turned:
        return script.line("ask_more", count=left)
    what = script.line({1: "show_one", 2: "show_both"}.get(left, "show_several"), rank=rank, count=left)
    if claim.giver is not None:
        return script.line("ask_show_named", name=state.players[claim.giver].name, what=what)
    if len(state.gives) == claim.cards and not any(other.shown for other in state.claims):
        return script.line("ask_show", what=what)
    seat = state.challengers[0]
    which = _which(script, state, claim, seat)
    return script.line("ask_show_unnamed", name=state.players[seat].name, which=which, what=what)


def _which(script: Script, state: State, claim: Claim, seat: int) -> str:
    """Tells apart several gives of one card to one player."""
    theirs = [other.id for other in state.claims if seat in other.targets]
    if len(theirs) < 2:
        return script.line("which_only")
    place = theirs.index(claim.id) + 1
    return script.line(f"which_{place}" if place <= 3 else "which_later", number=place)


def _recall(script: Script, state: State) -> Prompt:
    say, name, hand = script.line, state.players[state.recall_queue[0]].name, state.rules.hand
    if state.remembered:
        prompt = Prompt("turn_over", say("ask_turn_over", name=name), say("how_turn_over"))
    else:
        text = say("ask_recall_suits" if state.rules.recall_suits else "ask_recall", name=name)
        prompt = Prompt("recall", text, say("how_recall", hand=script.amount(hand, "card")))
    more = say("ask_more_from", name=name, count=hand - len(state.naming))
    return prompt._replace(text=more) if state.naming else prompt
