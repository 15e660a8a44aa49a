"""What the table should be looking at. Read from the last move, so undo and resume get it too."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..game import events as e
from ..game.cards import Card
from ..game.state import Phase
from ..language.canonical import card_words, rank_word
from .sight import Json, Sight

MAX_NAMED = 2  # payments in a headline; the rest go below it
_FACE_DOWN: Json = {"label": "face-down card"}


@dataclass(frozen=True)
class Moment:
    headline: str
    detail: str = ""
    tone: str = "calm"
    stamp: str = ""
    cards: tuple[Json, ...] = ()
    steps: tuple[str, ...] = ()
    prompt: str = ""  # what the host waits for, when the headline is about something else


def moment(sight: Sight) -> Moment:
    if sight.paused:
        return Moment("Paused", "Take your time.")
    if sight.question:
        return Moment(sight.question.text, "I want to be sure.", "question")
    events = sight.last.events if sight.last else ()
    waiting = _waiting_for(sight)
    if outcome := _verdict(sight, events) or _recalled(sight, events):
        return replace(outcome, prompt=waiting.headline if waiting and not sight.state.debt else "")
    return waiting or _at_rest(sight, events)


def face(card: Card) -> Json:
    return {"rank": card.rank, "suit": card.suit, "label": card_words(card)}


def _waiting_for(sight: Sight) -> Moment | None:
    state, words = sight.state, sight.words
    if state.doubted:
        headline = f"Another {rank_word(state.doubted.rank)}?"
        return Moment(headline, "They have all come up already.", "question", cards=(face(state.doubted),))
    if state.debt:
        return Moment("Who gave it?", f"That bluff costs {state.debt.amount}.", "caught", "Caught!")
    if claim := state.called_claim:
        seats = dict.fromkeys(g.seat for g in state.gives if g.challenged and g.claim == state.challenges[0])
        giver = "" if claim.giver is None else sight.name(claim.giver)
        call = "{who} calls bullshit" if len(seats) == 1 else "{who} call bullshit"
        who = words.script.listed([sight.name(seat) for seat in seats])
        rank = rank_word(state.flipped[-1].rank)
        show = f"your {rank}" if claim.cards == 1 else f"all {claim.cards}"
        return Moment(
            words(call + (" on {giver}!" if giver else "!"), who=who, giver=giver),
            f"{giver or 'Whoever gave it'}, show {show}. One try.",
            "challenge",
        )
    if state.phase is Phase.RECALL:
        name = sight.name(state.recall_queue[0])
        if state.remembered:
            cards = tuple(map(face, state.remembered))
            return Moment(f"{name}, turn them over", "This is what you said.", "recall", cards=cards)
        suits = ", with suits" if state.rules.recall_suits else ""
        detail = f"Left to right{suits}. Each miss costs {words.amount(state.rules.recall_penalty)}."
        backs = (_FACE_DOWN,) * state.rules.hand
        return Moment(f"{name}, name your cards", detail, "recall", cards=backs)
    return None


def _verdict(sight: Sight, events: tuple[e.Event, ...]) -> Moment | None:
    settled = next((event for event in events if isinstance(event, e.Settled)), None)
    charges = [event for event in events if isinstance(event, e.Charged)]
    if not settled and not any(charge.cause == "caught" for charge in charges):
        return None
    cards = tuple(map(face, settled.shown if settled else ()))
    paid = _payments(sight, charges) or ["Who gave it?"]
    off = [f"{sight.name(event.seat)} is off the hook" for event in events if isinstance(event, e.Voided)]
    detail = " · ".join(paid[1:] + off)
    if settled and settled.proved:
        return Moment(paid[0], detail or "The card was there.", "proved", "It’s true!", cards)
    return Moment(paid[0], detail or "That was a bluff.", "caught", "Caught!", cards)


def _recalled(sight: Sight, events: tuple[e.Event, ...]) -> Moment | None:
    result = next((event for event in events if isinstance(event, e.Recalled)), None)
    if result is None:
        return None
    cards = tuple(
        face(turned) | ({"said": card_words(said)} if position in result.wrong_positions else {})
        for position, (said, turned) in enumerate(zip(result.remembered, result.turned, strict=True))
    )
    if not result.misses:
        return Moment(f"{sight.name(result.seat)} got them all", "", "proved", "Perfect!", cards)
    paid = _payments(sight, (event for event in events if isinstance(event, e.Charged)))
    return Moment(paid[0], "", "caught", f"{result.misses} wrong", cards)


def _at_rest(sight: Sight, events: tuple[e.Event, ...]) -> Moment:
    state, words = sight.state, sight.words
    if state.phase is Phase.DEALING:
        return Moment("Deal the cards", steps=_how_to_deal(sight))
    if state.phase is Phase.GAME_OVER:
        return Moment("Game over")
    if state.phase is Phase.DEAL_OVER:
        return Moment("That’s the deal", "Deal again, and the tally carries on.")
    if state.phase is Phase.BETWEEN_CARDS:
        worth = words.amount(state.layout.slots[len(state.flipped)].worth)
        return Moment("Flip the next card", f"It is worth {worth}.", cards=(_FACE_DOWN,))
    card = (face(state.flipped[-1]),)
    if gives := [event for event in events if isinstance(event, e.Given)]:
        paid, giver = _payments(sight, gives), gives[0].giver
        detail = words("Take it, or call bullshit.") if giver is None else f"From {sight.name(giver)}."
        if len(paid) > MAX_NAMED:
            return Moment(paid[0], " · ".join(paid[1:]), "given", cards=card)
        return Moment("\n".join(paid), detail, "given", cards=card)
    match events:
        case (e.Charged(cause="accepted") as charge,):
            return Moment(_payments(sight, [charge])[0], "Settled. Anyone else?", "given", cards=card)
        case (e.Passed(seat, points),):
            return Moment(
                f"{sight.name(seat)} passes", f"{words.amount(points, 'point')} instead.", cards=card
            )
    notes = ["Sideways: double!"] * state.slot.sideways + ["Last card."] * (not state.cards_left)
    ask = f"Who has the {rank_word(state.flipped[-1].rank)}?"
    return Moment(words.amount(state.slot.worth), " ".join([*notes, ask]), "flip", cards=card)


def _how_to_deal(sight: Sight) -> tuple[str, ...]:
    rules, layout, amount = sight.state.rules, sight.state.layout, sight.words.amount
    sideways = ", every second card sideways" if any(slot.sideways for slot in layout.slots) else ""
    return (
        f"Shuffle {amount(layout.decks, 'deck')} and deal {amount(rules.hand, 'card')} each.",
        "Look once, then lay them face down in a row.",
        f"Build {amount(layout.rows, 'row')} face down, as shown{sideways}.",
        "Flip the marked card, and say what it is.",
    )


def _payments(sight: Sight, events: Iterable[e.Given | e.Charged]) -> list[str]:
    return [sight.words.owes(sight.name(event.seat), event.sips, event.points) for event in events]
