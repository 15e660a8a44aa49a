"""What one player's phone shows, and what it may do."""

from collections.abc import Collection

from ..game import commands as c
from ..game.ranking import ranking
from ..game.state import OpenGive, Phase, State
from . import play_buttons
from .buttons import offer, tap
from .colours import colour
from .moment_view import moment_view
from .snapshot import Json, Snapshot
from .tallies import presence, standing


def pick_view(now: Snapshot, taken: Collection[int]) -> Json:
    """A name that is taken can still be picked: its player may have changed phones."""
    seats = [
        {
            "name": player.name,
            "label": now.name(seat),
            "note": presence(now, seat) or (now.words("taken") if seat in taken else ""),
            "colour": colour(seat),
        }
        for seat, player in enumerate(now.state.players)
    ]
    join = tap(c.Join("")) if now.allows(c.Join("")) else None
    return {"stage": "pick", "number": now.number, "seats": seats, "join": join}


def phone_view(now: Snapshot, seat: int) -> Json:
    state, words = now.state, now.words
    dock = offer(now, words("come_back"), c.Rejoin(seat), tone="mint")
    dock += offer(now, words("it_was_me"), c.NameGiver(seat), tone="pink")
    dock += play_buttons.show(now, seat) if speaks_for(seat, c.Proved(seat), state) else []
    dock += play_buttons.recall(now) if speaks_for(seat, c.Misses(0), state) else []
    dock += offer(now, words("stop_bus"), c.StopBus()) if speaks_for(seat, c.StopBus(), state) else []
    me = standing(now, seat)
    tonight = (
        "" if me["night"] is None else words("tonight", total=f"{me['night']} {me['night_points']}".strip())
    )
    return {
        "stage": "play",
        "number": now.number,
        "turn": now.turn,
        "paused": now.paused,
        "me": me
        | {
            "id": "me",
            "identity": now.identity(seat),
            "title": state.players[seat].name,
            "notes": " · ".join(filter(None, (str(me["notes"]), tonight))),
            "menu": play_buttons.own_choices(now, seat),
        },
        "others": len(state.players) - 1,
        "moment": moment_view(now),
        "gives": [play_buttons.open_give(now, opened) for opened in state.gives if opened.seat == seat],
        "given": [_given(now, opened) for opened in state.gives if state.claims[opened.claim].giver == seat],
        "dock": dock,
        "give": play_buttons.give(now, seat),
        "standings": _standings(now) if state.phase is Phase.GAME_OVER else [],
        "said": now.captions.said,
    }


def speaks_for(seat: int | None, command: c.Command, state: State) -> bool:
    """Whether the command is this player's own to give. A phone with no player may only join."""
    if seat is None:
        return isinstance(command, c.Join)
    match command:
        case c.Give(giver=giver):
            return giver == seat
        case c.Response() | c.NameGiver() | c.SitOut() | c.Rejoin() | c.ForPoints() | c.ForSips():
            return command.seat == seat
        case c.Show() | c.Proved() | c.Busted():
            claim = state.settling(command.giver, command.give).called_claim
            return claim is not None and claim.giver == seat and command.giver in (None, seat)
        case c.StopBus():
            return state.ride is not None and state.ride.rider == seat
        case c.Recall() | c.Misses():
            return state.recall_queue[:1] == (seat,)
    return False


def _given(now: Snapshot, opened: OpenGive) -> Json:
    text = now.words(
        "you_are_called" if opened.challenged else "you_gave", name=now.name(opened.seat), amount=opened.sips
    )
    return {"text": text, "colour": colour(opened.seat), "called": opened.challenged}


def _standings(now: Snapshot) -> list[Json]:
    return [
        {
            "place": one.place or "–",
            "name": now.name(one.seat),
            "colour": colour(one.seat),
            "total": one.tally.total,
        }
        for one in ranking(now.state, night=True)
    ]
