"""What one player's phone shows, and what it may do."""

from ..game import commands as c
from ..game.state import Phase, State
from ..game.tally import standings
from . import buttons
from .colours import colour
from .moment import moment
from .sight import Json, Sight
from .table_view import standing


def phone_view(sight: Sight, seat: int | None) -> Json:
    state = sight.state
    if seat is None or seat >= len(state.players):
        seats = [{"seat": n, "label": p.name, "colour": colour(n)} for n, p in enumerate(state.players)]
        return {"stage": "pick", "seats": seats}
    dock = buttons.offer(sight, "It was me", c.NameGiver(seat), tone="pink")
    dock += buttons.show(sight) if speaks_for(seat, c.Proved(), state) else []
    dock += buttons.recall(sight) if speaks_for(seat, c.Misses(0), state) else []
    return {
        "stage": "play",
        "number": sight.number,
        "turn": sight.turn,
        "me": standing(sight, seat)
        | {"id": "me", "title": sight.name(seat), "menu": buttons.own_choices(sight, seat)},
        "unit": sight.words("Sips"),
        "moment": vars(moment(sight)),
        "gives": [buttons.open_give(sight, opened) for opened in state.unanswered if opened.seat == seat],
        "dock": dock,
        "give": buttons.give(sight, "Several players", seat),
        "standings": [
            standing(sight, other) for other, _ in standings(state) if state.phase is Phase.GAME_OVER
        ],
        "said": sight.said,
    }


def speaks_for(seat: int, command: object, state: State) -> bool:
    """Whether the command is this player's own to give."""
    match command:
        case c.Give(giver=giver):
            return giver == seat
        case c.Response() | c.NameGiver() | c.SitOut() | c.Rejoin() | c.ForPoints() | c.ForSips():
            return command.seat == seat
        case c.Show() | c.Proved() | c.Busted():
            return state.called_claim is not None and state.called_claim.giver == seat
        case c.Recall() | c.Misses():
            return state.recall_queue[:1] == (seat,)
    return False
