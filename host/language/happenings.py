"""What an event means, in a sentence. The voice and the screen both use these."""

from collections.abc import Sequence
from typing import assert_never

from ..game import commands as c
from ..game import events as e
from ..game.bus import FIRST_CARDS
from ..game.cards import BLANK, Card
from ..game.layout import row_worth
from ..game.state import OpenGive, Phase, State
from ..game.tally import quote
from . import reports
from .canonical import card_words, rank_word, worded
from .past_moves import side_effects
from .rule_book import read_back
from .script import Script


def sentence(script: Script, event: e.Event, state: State) -> str:
    """`state` is the one that the event led to. Empty when there is nothing to say."""
    say, amount = script.line, script.amount
    names = [player.name for player in state.players]
    match event:
        case e.Dealt(anew=()):
            return reports.deal_instructions(script, state)
        case e.Dealt(anew=anew):  # what reading a rule back does not say; the narrator adds the pyramid
            is_news = "decks" in anew and state.rules.decks is None
            return say("decks_needed", decks=amount(state.layout.decks, "deck")) if is_news else ""
        case e.Flipped():
            return _flipped(script, event, state)
        case e.FlipDoubted(card, seen, same_suit):
            key = "card_doubted" if same_suit else "rank_doubted"
            return say(
                key, card=card_words(card), rank=rank_word(card.rank), seen=reports.how_often(script, seen)
            )
        case e.Given(giver, seat, sips, points):
            owes = reports.owes(script, names[seat], sips, points)
            return (
                say("offer", owes=owes) if giver is None else say("offer_by", owes=owes, giver=names[giver])
            )
        case e.Charged(seat, cause="accepted"):
            return say("accepted_by" if state.gives else "accepted", name=names[seat])
        case e.Charged(cause="moved_on") | e.CardClosed() | e.FlipDropped():
            return ""  # the prompt that follows says it all
        case e.EveryoneCharged():
            is_drunk = state.care.family or any(state.players[seat].last_sips for seat in state.playing)
            return say("everyone" if is_drunk else "everyone_some")
        case e.Charged(_, sips, cause="everyone") if sips or state.care.family:
            return ""  # only those for whom it is a point are named
        case e.Charged(seat, cause="corrected"):
            return reports.score_of(script, state, seat)
        case e.Charged(seat, sips, points):
            return say("owes", owes=reports.owes(script, names[seat], sips, points))
        case e.Challenged(seat, giver):
            key = "challenged" if giver is None else "challenged_giver"
            return say(key, name=names[seat], giver="" if giver is None else names[giver])
        case e.Settled(proved=True):
            return say("proved")
        case e.Settled(challengers=challengers, shown=shown):
            return f"{caught(script, shown)} {off_the_hook(script, challengers, state)}"
        case e.Voided(seat) if seat not in state.playing:
            return say("held", name=names[seat])
        case e.Voided(seat):
            return off_the_hook(script, (seat,), state)
        case e.Passed(seat, points):
            return say("passed", name=names[seat], points=amount(points, "point"))
        case e.PartNamed(left=left):  # short, and no rank: the next card may come over it, and be the same
            return say("one_more" if left == 1 else "go_on")
        case e.TurnChanged(seat):
            return say("turn_changed", name=names[seat])
        case e.Remembered(_, cards):
            return hand_heard(script, cards, state)
        case e.CardsReplaced(_, shuffle_discards):
            return say("shuffle_discards") if shuffle_discards else ""
        case e.RecallStarted():
            return say("recall_started", penalty=amount(state.rules.recall_penalty, "sip"))
        case e.Recalled(seat, misses):
            return say("recall_missed" if misses else "recall_perfect", name=names[seat], count=misses)
        case e.BusStarted(seat):
            return say("bus_started", name=names[seat], cards=amount(FIRST_CARDS, "card"))
        case e.BusFlipped(card, added):
            rank = rank_word(card.rank)
            return (
                say("bus_longer", card=rank, cards=amount(added, "card"))
                if added
                else f"{rank.capitalize()}."
            )
        case e.BusEnded(seat):
            return say("bus_ended", name=names[seat])
        case e.DealEnded():
            return f"{say('deal_ended')} {reports.score(script, state)}"
        case e.GameEnded():
            return say("game_ended")
        case e.PlayerChanged(seat, change):
            return say(f"player_{change}", name=names[seat])
        case e.Nicknamed(seat, name):
            return say("nicknamed", name=names[seat], nickname=name)
        case e.Restored(seat):
            return say("turn_restored" if state.phase is Phase.RECALL else "gives_restored")
        case e.ChallengeDropped(seat):
            return say("challenge_dropped", name=names[seat])
        case e.PenaltyDropped(sips):
            return say("penalty_dropped", amount=amount(sips, "sip"))
        case e.TakenOff(seat, taken):
            return say("taken_off", count=taken, score=reports.score_of(script, state, seat))
        case e.RulesChanged(keys, next_deal):
            said = read_back(script, keys, state) or say("rules_changed")
            return f"{said} {say('from_next_deal')}" if next_deal else said
        case e.Repaired():
            return _repaired(script, event, state)
        case e.Undone(command):
            return say("undone", command=worded(script, command, state))
        case e.Redone():
            return say("redone")
        case _:
            assert_never(event)


def hand_heard(script: Script, cards: Sequence[Card], state: State) -> str:
    shown = cards if state.rules.recall_suits else tuple(Card(card.rank) for card in cards)
    return script.line("heard_cards", cards=" ".join(map(card_words, shown)).capitalize())


def open_give(script: Script, give: OpenGive, state: State) -> str:
    return sentence(script, e.Given(state.claims[give.claim].giver, give.seat, *quote(state, give)), state)


def short_offer(script: Script, offer: e.Given, state: State) -> str:
    """For a table that knows how to answer one. Empty when it is part sips and part points."""
    if offer.sips and offer.points:
        return ""
    amount = script.amount(offer.points, "point") if offer.points else reports.sips_drunk(script, offer.sips)
    giver = "" if offer.giver is None else state.players[offer.giver].name
    key = "short_offer_by" if giver else "short_offer"
    return script.line(key, amount=amount, name=state.players[offer.seat].name, giver=giver)


def caught(script: Script, shown: Sequence[Card]) -> str:
    """Hearing the card back lets the table catch one that was misheard, or was the pyramid's next."""
    return script.line("busted_with", cards=_ranks(script, shown)) if shown else script.line("busted")


def off_the_hook(script: Script, seats: Sequence[int], state: State) -> str:
    names = script.listed([state.players[seat].name for seat in seats])
    return script.line("off_the_hook" if len(seats) == 1 else "all_off_the_hook", names=names)


def _flipped(script: Script, flip: e.Flipped, state: State) -> str:
    say, slot = script.line, flip.slot
    card = rank_word(flip.card.rank).capitalize()
    text = say("flipped", card=card, worth=script.amount(slot.worth, "sip"))
    if not flip.opens_row or slot.row == 1:
        return text
    if slot.sideways:
        return say(
            "new_row_sideways",
            row=slot.row,
            worth=row_worth(state.rules, slot.row),
            card=card,
            count=slot.worth,
        )
    return f"{say('last_row' if flip.last else 'new_row', row=slot.row)} {text}"


def _repaired(script: Script, repair: e.Repaired, state: State) -> str:
    say = script.line
    changes = [
        say("gained" if change.total > 0 else "lost", name=state.players[seat].name, count=abs(change.total))
        for seat, change in repair.changes
        if change.total
    ]
    parts = [
        _acknowledged(script, repair.command, state),
        say("tally_changed", changes=", ".join(changes)) if changes else "",
        side_effects(script, repair, state, done=True),
    ]
    return " ".join(filter(None, parts))


def _acknowledged(script: Script, command: c.Command, state: State) -> str:
    say = script.line
    match command:
        case c.Redirect(seat):
            return say("fixed_name", name=state.players[seat].name)
        case c.ChangeGiver(int(seat)):
            return say("fixed_giver", name=state.players[seat].name)
        case c.ChangeCard(card, int(old)):
            return say("fixed_card", old=rank_word(old), card=rank_word(card.rank))
        case c.ChangeCard() | c.WasNextCard():
            return reports.card_up(script, state)
        case c.MissedCard() | c.DropCard():
            key = "fixed_missed" if isinstance(command, c.MissedCard) else "fixed_dropped"
            is_named = state.flipped[-1:] not in ((), (BLANK,))  # or else the prompt asks for its name
            return f"{say(key)} {reports.card_up(script, state)}" if is_named else say(key)
        case c.ChangeMove(card=Card(rank)):
            return say("fixed_rank", card=rank_word(rank))
        case c.DropGive(seat):
            return say("fixed_give", name=state.players[seat].name)
        case c.DropChallenge():
            return say("fixed_call")
    return say("fixed")


def _ranks(script: Script, cards: Sequence[Card]) -> str:
    return script.listed([rank_word(card.rank) for card in cards]).capitalize()
