"""The moment, as the page draws it. Its words are the narrator's."""

from ..game.cards import Card
from ..game.commands import Command, SetRules
from ..game.events import Charged
from ..game.house_rules import differing
from ..game.moves import course
from ..game.state import Phase
from ..language.canonical import card_words
from ..language.moment import Moment, Shown, footnotes, moment
from ..language.rule_book import read_back
from .snapshot import Json, Snapshot

_RULING_STAYS = 4  # moves, itself included


def moment_view(now: Snapshot) -> Json:
    shown = _moment(now)
    undone = None if now.paused or now.question else now.undone
    return shown._asdict() | {
        "cards": [_card(now, one) for one in shown.cards],
        "again": now.words("undone", command=_named(now, undone)) if undone else "",
        "earlier": _earlier(now) if now.state.phase is Phase.CARD_UP else "",
    }


def face(card: Card) -> Json:
    return {"rank": card.rank, "suit": card.suit, "label": card_words(card)}


def _moment(now: Snapshot) -> Moment:
    if now.question:
        return Moment(now.question.text, tone="question")
    if now.seconds_left:
        detail = now.words("look_now" if now.state.phase is Phase.DEALING else "counting")
        return Moment(str(now.seconds_left), detail, "count")
    if now.paused:
        return Moment(now.words("paused"), now.words("paused_detail"))
    # After an undo, the move before it is no news.
    return moment(now.words.script, now.shortened, now.last.events if now.last and not now.undone else ())


def _earlier(now: Snapshot) -> str:
    """A challenge's sum and swap, which the next move may follow too fast for anyone to read them."""
    for move in reversed(course(now.last)[-_RULING_STAYS:]):
        charges = (one for one in move.events if isinstance(one, Charged))
        names = [now.name(one.seat) for one in charges if one.cause in ("wrong_call", "caught")]
        if names and move is not now.last:
            notes = footnotes(
                now.words.script, move.state._replace(players=now.shortened.players), move.events
            )
            return now.words("earlier", names=now.words.script.listed(names), notes=" · ".join(notes))
    return ""


def _named(now: Snapshot, undone: Command) -> str:
    """A rule that was tapped is only "change the rules" when spelled out."""
    rulebook = undone.rulebook if isinstance(undone, SetRules) else None
    was = now.state._replace(rulebook=rulebook or now.state.rulebook)
    keys = differing(now.state.next_rules, was.next_rules)
    return read_back(now.words.script, keys, was) or now.spelled_out(undone)


def _card(now: Snapshot, shown: Shown) -> Json:
    if shown.card is None:
        return {"label": now.words("face_down")}
    return face(shown.card) | ({"said": card_words(shown.said)} if shown.said else {})
