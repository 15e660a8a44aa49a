"""What the numbers in a give mean. Unless the house splits cards, they change nothing."""

from dataclasses import replace

from ..game import commands as c
from ..game.state import Phase, State
from .mentions import Piece, has_a_word, listed_words, pieces_of
from .scene import Moves, Scene


def shared_out(moves: Moves, text: str, speaker: int | None, state: State) -> Moves:
    match moves:
        case (c.Give() as give,) if _is_splitting(state) and has_a_word("for_the_rest", text):
            return (_with_shares(give, text, state),)
        case (c.Give(targets, giver, None),) if _is_splitting(state):
            if state.rules.pairs and len(targets) > state.slot.worth:  # so it is a card each
                return tuple(c.Give((seat,), giver) for seat in targets)
            return (c.Give(targets[:1], giver),) if len(set(targets)) == 1 else moves  # "both to Ben"
        case (c.Give(targets, giver, shares),) if shares and state.phase is Phase.CARD_UP:
            is_one_giver = giver is not None or (speaker is not None and state.rules.split)
            are_apart = state.rules.split if state.rules.pairs else not is_one_giver
            if set(shares) == {state.slot.worth} and are_apart:  # each gets the card's whole worth
                return tuple(c.Give((seat,), giver) for seat in targets)
    return moves


def with_the_first_share(moves: Moves, text: str, speaker: int | None, scene: Scene) -> c.Give | None:
    """ "Three to Ben... and one to Cat" is one give, though its first half has been made."""
    before, state = scene.before, scene.state
    if not (before and scene.last and _is_splitting(state)) or state.rules.pairs:
        return None
    match scene.last.command, moves:
        case c.Give(first, giver), (c.Give(more, named),) if before.moves and set(first).isdisjoint(more):
            if named in (None, giver) and (before.runs_on or (speaker is not None and speaker == giver)):
                return _with_shares(c.Give(first + more, giver), f"{before.text} {text}", state)
    return None


def _is_splitting(state: State) -> bool:
    return state.rules.split and state.phase is Phase.CARD_UP


def _with_shares(give: c.Give, text: str, state: State) -> c.Give:
    """The last may go unsaid."""
    pieces = [Piece(""), *(one for one in pieces_of(text, ()) if not one.text.startswith("sip")), Piece("")]
    said = [
        number.amount
        for before, number, after in zip(pieces, pieces[1:], pieces[2:], strict=False)
        if number.amount and (after.text in ("to", "for") or before.text in listed_words("before_a_share"))
    ]
    shares = (*said, state.slot.worth - sum(said))[: len(give.targets)]
    return replace(give, shares=shares) if len(shares) == len(give.targets) > 1 and min(shares) > 0 else give
