"""Says what happened, with the point first, and then what the table should do next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game import events as e
from ..game.cards import Card
from ..game.refusals import Reason, Refused
from ..game.state import Phase, State
from ..game.tally import quote
from . import reports
from .canonical import canonical, card_words, rank_word
from .script import Script


class Line(NamedTuple):
    text: str
    keep: bool = False  # says who drinks, so an interruption must not lose it


class Narrator:
    def __init__(self, script: Script) -> None:
        self.script = script
        self._deals_taught: set[str] = set()

    def tell(self, events: Sequence[e.Event], state: State) -> list[Line]:
        """`state` is the one that the events led to."""
        payments = [Line(text, keep=True) for event in events if (text := self._payment(event, state))]
        remarks = [Line(text) for event in events for text in self._remarks(event, state) if text]
        prompt = self._next_step(events, state)
        return payments + remarks + ([Line(prompt)] if prompt else [])

    def prompt(self, state: State) -> str:
        """What the host is waiting for."""
        say, lesson = self.script.line, self.script.lesson
        if state.doubted:
            return say("ask_doubted", rank=rank_word(state.doubted.rank))
        if state.debt:
            return say("ask_giver")
        if claim := state.called_claim:
            who = say("the_giver") if claim.giver is None else state.players[claim.giver].name
            key = {1: "ask_show", 2: "ask_show_both"}.get(claim.cards, "ask_show_several")
            ask = say(key, who=who, rank=rank_word(state.flipped[-1].rank), count=claim.cards)
            return f"{ask} {lesson('show')}".strip()
        if state.phase is Phase.RECALL:
            name = state.players[state.recall_queue[0]].name
            key = (
                "turn_over" if state.remembered else "recall_suits" if state.rules.recall_suits else "recall"
            )
            how = lesson(key, hand=self.script.amount(state.rules.hand, "card"))
            return f"{say(f'ask_{key}', name=name)} {how}".strip()
        if state.phase is Phase.CARD_UP:
            up = say("ask_card_up", card=card_words(state.flipped[-1]), worth=state.slot.worth)
            names = dict.fromkeys(state.players[give.seat].name for give in state.unanswered)
            if names:
                return f"{up} {say('ask_answer', names=self.script.listed(list(names)))}"
            return f"{up} {say('ask_give' if state.cards_left else 'ask_give_last')}"
        other = next(rules.game for rules in state.rulebook if rules.game != state.rules.game)
        return say(f"ask_{state.phase}", other=self.script.in_house_words(other))

    def catch_up(self, state: State) -> list[Line]:
        """Where the table was."""
        place = self.script.line("resumed", flipped=len(state.flipped), cards=len(state.layout.slots))
        gives = [e.Given(state.claims[g.claim].giver, g.seat, *quote(state, g)) for g in state.unanswered]
        open_gives = [self._payment(given, state) for given in gives]
        texts = (place, reports.score(self.script, state), *open_gives, self.prompt(state))
        return [Line(text) for text in texts]

    def explain(self, refusal: Refused, state: State) -> str:
        waiting = (give.seat for give in state.gives if give.challenged and give.claim == state.challenges[0])
        seat = refusal.seat if refusal.seat is not None else next(waiting, 0)
        why = self.script.line(
            f"refused_{refusal.reason}",
            name=state.players[seat].name,
            count=refusal.count,
            cards=self.script.amount(refusal.count, "card"),
            hand=self.script.amount(state.rules.hand, "card"),
            left=self.script.amount(state.cards_left, "card"),
            worth=self.script.amount(refusal.count, "sip"),
        )
        return f"{why} {self.prompt(state)}" if refusal.reason in _LOST else why

    def _payment(self, event: e.Event, state: State) -> str:
        if isinstance(event, e.Given) or (isinstance(event, e.Charged) and event.cause != "moved_on"):
            owes = reports.owes(self.script, state.players[event.seat].name, event.sips, event.points)
            if isinstance(event, e.Given) and event.giver is not None:
                return self.script.line("given_by", owes=owes, giver=state.players[event.giver].name)
            accepted = isinstance(event, e.Charged) and event.cause == "accepted"
            return self.script.line("accepted" if accepted else "owes", owes=owes)
        return ""

    def _remarks(self, event: e.Event, state: State) -> Iterator[str]:
        script, say = self.script, self.script.line
        names = [player.name for player in state.players]
        match event:
            case e.Dealt():
                in_full = reports.deal_instructions(script, state)
                yield reports.deal_reminder(script, state) if in_full in self._deals_taught else in_full
                self._deals_taught.add(in_full)
            case e.Flipped(card, slot, last):
                key = "flipped_sideways" if slot.sideways else "flipped"
                yield say(key, card=card_words(card).capitalize(), worth=script.amount(slot.worth, "sip"))
                yield say("last_card") if last else ""
            case e.FlipDoubted(card, seen):
                yield say("flip_doubted", rank=rank_word(card.rank), seen=seen)
            case e.Challenged(seat, giver):
                key = "challenged" if giver is None else "challenged_giver"
                yield say(key, name=names[seat], giver="" if giver is None else names[giver])
            case e.Settled(proved, _, _, shown):
                key = "proved" if proved else "busted"
                yield say(f"{key}_with", cards=self._ranks(shown)) if shown else say(key)
                yield "" if state.debt else script.quip(key)
            case e.Passed(seat, points):
                yield say("passed", name=names[seat], points=script.amount(points, "point"))
            case e.Voided(seat):
                yield say("voided", name=names[seat])
            case e.CardsReplaced(count, shuffle):
                yield script.lesson("replace") or say("replace", cards=script.amount(count, "new_card"))
                yield say("shuffle_discards") if shuffle else ""
            case e.RecallStarted():
                yield say("recall_started", penalty=script.amount(state.rules.recall_penalty, "sip"))
            case e.Remembered(_, cards):
                yield say("remembered", cards=", ".join(map(card_words, cards)).capitalize())
            case e.Recalled(seat, misses):
                yield say("recall_missed" if misses else "recall_perfect", name=names[seat], count=misses)
                yield script.quip("forgot" if misses else "perfect")
            case e.DealEnded():
                yield say("deal_ended") + " " + reports.score(script, state)
            case e.GameEnded():
                yield say("game_ended") + " " + reports.recap(script, state)
            case e.PlayerChanged(seat, change):
                yield say(f"player_{change}", name=names[seat])
                if change == "joined" and state.phase in (Phase.CARD_UP, Phase.BETWEEN_CARDS):
                    key = "take_a_hand" if state.spares else "find_a_hand"
                    yield say(key, hand=script.amount(state.rules.hand, "card"))
                elif change == "joined" and state.phase is not Phase.DEALING:
                    yield say("dealt_in_next")
            case e.Undone(command):
                yield say("undone", command=script.in_house_words(canonical(command, state), names))
            case e.Redone():
                yield say("redone")

    def _next_step(self, events: Sequence[e.Event], state: State) -> str:
        kinds = {type(event) for event in events}
        if state.debt or state.challenges or state.doubted or state.phase is not Phase.CARD_UP:
            return "" if kinds <= _ASIDES and state.phase is not Phase.RECALL else self.prompt(state)
        if kinds & {e.Undone, e.FlipDropped}:
            return self.prompt(state)
        if e.Flipped in kinds:
            key = "give" if state.cards_left else "give_last"
            return self.script.lesson(key, rank=rank_word(state.flipped[-1].rank))
        if e.Given in kinds:
            return self.script.lesson("answer" if state.cards_left else "answer_last")
        if state.unanswered or kinds <= {e.PlayerChanged, e.Redone}:
            return ""
        return self.script.lesson("move_on" if state.cards_left else "finish")

    def _ranks(self, cards: Sequence[Card]) -> str:
        return self.script.listed([rank_word(card.rank) for card in cards]).capitalize()


# After these alone, the question that is open need not be asked again.
_ASIDES = {e.Given, e.Charged, e.Passed, e.PlayerChanged}
# These refusals mean that the table has lost its place.
_LOST = {Reason.IN_RECALL, Reason.NOT_IN_RECALL, Reason.NOT_ASKED}
