"""Carries out, on the loop, what a page has asked for."""

from ..errors import UserError
from ..table.lobby import Lobby
from .messages import CarryOn, Tap
from .phone_view import speaks_for
from .setup import Start
from .staleness import still_means_the_same
from .watcher import Watcher

TOO_LATE = "Too late: the table has moved on."
NOT_YOURS = "That is not yours to do."


def carry_out(message: Tap | Start | CarryOn, seat: int | None, lobby: Lobby, watcher: Watcher) -> None:
    """`seat` is the phone's player, or None for the table. A UserError is for that page alone."""
    if isinstance(message, Start):
        lobby.start(message.names, message.house(lobby.house))
    elif isinstance(message, CarryOn):
        lobby.resume()
    else:
        _obey(message, seat, lobby, watcher)


def _obey(tap: Tap, seat: int | None, lobby: Lobby, watcher: Watcher) -> None:
    host, shown = lobby.host, watcher.shown.get(tap.view)
    if host is None or shown is None:
        raise UserError(TOO_LATE)
    if (seat, tap.command) in shown.tapped:
        return  # the same tap again, which needs no answer
    if seat is not None and not speaks_for(seat, tap.command, shown.sight.state):
        raise UserError(NOT_YOURS)
    if not still_means_the_same(tap.command, shown.sight, watcher.take_sight(host)):
        raise UserError(TOO_LATE)
    shown.tapped.add((seat, tap.command))
    host.obey((tap.command,))
