"""Chooses what to say aloud: who drinks first, then what happened, then what the table should do next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game import events as e
from ..game.cards import BLANK
from ..game.commands import Command
from ..game.house_rules import differing
from ..game.occasions import crown
from ..game.refusals import Reason, Refused
from ..game.rules import Rules
from ..game.state import Phase, State
from . import reports
from .canonical import card_words, rank_word, worded
from .happenings import caught, hand_heard, open_give, sentence, short_offer
from .remarks import Remarks
from .rule_book import read_back
from .script import Script
from .waiting import waiting_for, whose_turn

# After these alone, the question that is open need not be asked again.
_ASIDES = {
    e.Given, e.Charged, e.EveryoneCharged, e.Passed, e.PlayerChanged, e.Nicknamed, e.TakenOff, e.RulesChanged
}  # fmt: skip
# These say who drinks, or the card that it is for.
_KEPT = e.Given | e.Charged | e.EveryoneCharged | e.Repaired | e.BusFlipped | e.Redone
_TOLD_WITH_THE_DEAL = {"hand", "rows", "decks", "sideways", "look_seconds"}
# These refusals mean that the table has lost its place.
_LOST = {Reason.IN_RECALL, Reason.NOT_IN_RECALL, Reason.NOT_ASKED}


class Speech(NamedTuple):
    text: str
    keep: bool = False  # says who drinks, so an interruption must not lose it
    is_prompt: bool = False  # for the next move, so it is stale if that has been said already
    is_layout: bool = False  # says how to build the pyramid, which the next rule may change again


class Narrator:
    def __init__(self, script: Script, seed: float = 0.0) -> None:
        """The same `seed` gives the remarks in the same order."""
        self.script = script
        self.remarks = Remarks(script, seed)
        self._last_deal = ""
        self._last_rules: Rules | None = None

    def tell(self, events: Sequence[e.Event], state: State) -> list[Speech]:
        """`state` is the one that the events led to."""
        # A hand is read back before its misses are charged, so that the table can catch a misheard card.
        missed = (one for one in events if isinstance(one, e.Recalled) and one.misses and one.turned)
        lines = [Speech(hand_heard(self.script, one.turned, state), keep=True) for one in missed]
        lines += [
            Speech(text, keep=isinstance(event, _KEPT))
            for event in events
            for text in self._about(event, events, state)
            if text
        ]
        if self._is_to_be_rebuilt(events, state):
            lines.append(Speech(reports.deal_steps(self.script, state)[-1], is_layout=True))
        prompt = self._next_step({type(event) for event in events}, state)
        if prompt and any(isinstance(event, e.Challenged) and event.waiting for event in events):
            prompt = self.script.line("ask_show_first", ask=prompt)
        self._last_rules = state.rules
        return sorted(lines, key=lambda line: not line.keep) + (
            [Speech(prompt, is_prompt=True)] if prompt else []
        )

    def prompt(self, state: State) -> str:
        """Where the game stands, and what the host is waiting for."""
        prompt = waiting_for(self.script, state)
        if prompt.awaited in ("give", "answer"):
            return f"{reports.card_up(self.script, state)} {prompt.text}"
        return prompt.text

    def help(self, state: State) -> str:
        prompt = waiting_for(self.script, state)
        return prompt.how if prompt.awaited in ("give", "answer") else f"{prompt.text} {prompt.how}".strip()

    def catch_up(self, state: State) -> list[Speech]:
        """Where the table was."""
        place = self.script.line("resumed", flipped=len(state.flipped), cards=len(state.layout.slots))
        return [Speech(text) for text in (place, reports.score(self.script, state), *self._open_gives(state))]

    def who_drinks_since(self, told: State, state: State) -> str:
        """For a table that has moved on faster than the host could speak."""
        rises = [
            (now.name, max(now.night.sips - then.night.sips, 0), max(now.night.points - then.night.points, 0))
            for then, now in zip(told.players, state.players, strict=False)
        ]
        owed = [
            self.script.line("owes", owes=reports.owes(self.script, *rise)) for rise in rises if any(rise[1:])
        ]
        return " ".join([*owed, *self._open_gives(state, since=told.gives_made)])

    def explain(self, refusal: Refused, state: State) -> str:
        seat = refusal.seat if refusal.seat is not None else state.challengers[0] if state.challenges else 0
        why = self.script.line(
            f"refused_{refusal.reason}",
            name=state.players[seat].name,
            count=refusal.count,
            rank=rank_word(refusal.count) if refusal.reason is Reason.NO_SUCH_CARD else "",
            card=card_words(state.turned_up[-1]) if state.flipped else "",
            cards=self.script.amount(refusal.count, "card"),
            decks=self.script.amount(refusal.count, "deck"),
            rows=self.script.amount(refusal.count, "row"),
            hand=self.script.amount(state.rules.hand, "card"),
            left=self.script.amount(state.cards_left, "card"),
            worth=self.script.amount(refusal.count, "sip"),
        )
        return f"{why} {self.prompt(state)}" if refusal.reason in _LOST else why

    def left_out(self, moves: Sequence[Command], state: State) -> Speech:
        quoted = [self.script.line("quoted", move=worded(self.script, move, state)) for move in moves]
        return Speech(self.script.line("left_out", moves=self.script.listed(quoted)))

    def _open_gives(self, state: State, since: int = 0) -> list[str]:
        return [open_give(self.script, give, state) for give in state.unanswered if give.id >= since]

    def _is_to_be_rebuilt(self, events: Sequence[e.Event], state: State) -> bool:
        is_laid_again = any(isinstance(event, e.Dealt) and "pyramid" in event.anew for event in events)
        return is_laid_again or not {"rows", "sideways"}.isdisjoint(self._put_back(events, state))

    def _put_back(self, events: Sequence[e.Event], state: State) -> list[str]:
        """The rules of this deal that an undo has just changed."""
        was, is_undone = self._last_rules, any(isinstance(event, e.Undone) for event in events)
        if not (was and is_undone and was.game == state.rules.game and state.phase is Phase.DEALING):
            return []
        return differing(was, state.rules)

    def _about(self, event: e.Event, events: Sequence[e.Event], state: State) -> Iterator[str]:
        script = self.script
        if isinstance(event, e.CardsReplaced):
            lesson = script.lesson("replace", cards=script.amount(event.count, "new_card"))
            # After a wrong call, the only name that has been said is the challenger's.
            givers = [one.giver for one in events if isinstance(one, e.Settled) and one.proved]
            if givers and givers[0] is not None and not lesson:
                lesson = script.line(
                    "swap_named" if event.count == 1 else "swaps_named", name=state.players[givers[0]].name
                )
            yield lesson or script.amount(event.count, "swap")
        if isinstance(event, e.Settled) and _is_plain_catch(event, events, state):
            yield sentence(script, event, state) if script.is_new("hook") else caught(script, event.shown)
            return
        text = sentence(script, event, state)
        if isinstance(event, e.Given) and not script.is_new("offer", longer=1):
            text = short_offer(script, event, state) or text
        if _is_told_by_the_sips(event) and not script.is_new(type(event).__name__):
            text = ""
        if isinstance(event, e.Dealt):
            taught, self._last_deal = self._last_deal, reports.deal_instructions(script, state)
            text = reports.deal_reminder(script, state) if text == taught and not event.anew else text
            if (was := self._last_rules) and not event.anew and was.game == state.rules.game:
                waited = (key for key in differing(was, state.rules) if key not in _TOLD_WITH_THE_DEAL)
                text = f"{text} {read_back(script, waited, state)}".strip()
        if isinstance(event, e.Undone):
            text = f"{text} {read_back(script, self._put_back(events, state), state)}".strip()
        if isinstance(event, e.GameEnded):
            # The winner is the point of the announcement, so this remark does not wait for a lull.
            winner = self.remarks.about(filter(None, [crown(state)]), state)
            text = " ".join(filter(None, (text, winner, reports.closing(script, state))))
        yield text
        match event:
            case e.PlayerChanged(seat, "joined") if {e.Restored(seat), e.BusStarted(seat)}.isdisjoint(events):
                yield self._how_to_join(state)

    def _how_to_join(self, state: State) -> str:
        if state.phase in (Phase.CARD_UP, Phase.BETWEEN_CARDS):
            hand = self.script.amount(state.rules.hand, "card")
            return self.script.line("take_a_hand" if state.spares else "find_a_hand", hand=hand)
        return "" if state.phase is Phase.DEALING else self.script.line("dealt_in_next")

    def _next_step(self, kinds: set[type[e.Event]], state: State) -> str:
        script = self.script
        if e.Repaired in kinds and state.unsettled and not state.debt:
            return script.line("ask_outcome")
        if e.Repaired in kinds and state.flipped[-1:] == (BLANK,) and not state.debt:
            return reports.card_up(script, state)
        if state.phase is Phase.CARD_UP and not (state.debt or state.challenges or state.doubted):
            return self.prompt(state) if kinds & {e.Undone, e.FlipDropped} else self._lesson(kinds, state)
        # Nothing may talk over a list that is still coming.
        if (kinds <= _ASIDES and state.phase is not Phase.RECALL) or kinds == {e.PartNamed}:
            return ""
        prompt = waiting_for(script, state)
        if state.phase is Phase.BUS and state.ride and e.BusFlipped in kinds:
            return script.line("bus_to_go", count=state.ride.cards_left)
        # A table that knows the game shows the card unasked, and one that hesitates is prompted later.
        if kinds == {e.Challenged} and _is_plain_call(state) and not script.is_new("ask_show", longer=1):
            return ""
        if prompt.awaited == "turn_over" and e.Recalled in kinds:  # it was named before the hand just scored
            return whose_turn(script, state)
        is_taught = prompt.awaited in ("show", "recall", "turn_over", "bus")
        lesson = script.lesson(prompt.awaited) if is_taught else ""
        return f"{prompt.text} {lesson}".strip()

    def _lesson(self, kinds: set[type[e.Event]], state: State) -> str:
        if e.Flipped in kinds and not state.cards_left:
            return self.script.line("last_card")
        if e.Flipped in kinds:
            name, rank = state.players[state.playing[0]].name, rank_word(state.flipped[-1].rank)
            return self.script.lesson("give", name=name, rank=rank)
        return self.script.lesson("answer") if e.Given in kinds else ""


def _is_told_by_the_sips(event: e.Event) -> bool:
    return (isinstance(event, e.Settled) and event.proved) or (
        isinstance(event, e.Recalled) and event.misses > 0
    )


def _is_plain_catch(verdict: e.Settled, events: Sequence[e.Event], state: State) -> bool:
    """Of the only open give, so there is no doubt who is off the hook."""
    others = state.gives or any(isinstance(event, e.Voided) for event in events)
    return not (verdict.proved or others) and len(verdict.challengers) == 1


def _is_plain_call(state: State) -> bool:
    """Of the only open give, so there is no doubt who must show what."""
    return len(state.gives) == 1 and not state.debt and state.claims[state.gives[0].claim].cards == 1
