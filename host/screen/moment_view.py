"""The moment, as the page draws it. Its words are the narrator's."""

from ..game.cards import Card
from ..game.state import Phase
from ..language.canonical import card_words
from ..language.moment import Moment, Shown, moment
from .snapshot import Json, Snapshot


def moment_view(now: Snapshot) -> Json:
    shown = _moment(now)
    undone = None if now.paused or now.question else now.undone
    return shown._asdict() | {
        "cards": [_card(now, one) for one in shown.cards],
        "again": now.words("undone", command=now.spelled_out(undone)) if undone else "",
    }


def face(card: Card) -> Json:
    return {"rank": card.rank, "suit": card.suit, "label": card_words(card)}


def _moment(now: Snapshot) -> Moment:
    if now.question:
        return Moment(now.question.text, tone="question")
    if now.seconds_left:
        detail = now.words("look_now" if now.state.phase is Phase.DEALING else "counting")
        return Moment(str(now.seconds_left), detail, "flip")
    if now.paused:
        return Moment(now.words("paused"), now.words("paused_detail"))
    # After an undo, the move before it is no news.
    return moment(now.words.script, now.shortened, now.last.events if now.last and not now.undone else ())


def _card(now: Snapshot, shown: Shown) -> Json:
    if shown.card is None:
        return {"label": now.words("face_down")}
    return face(shown.card) | ({"said": card_words(shown.said)} if shown.said else {})
