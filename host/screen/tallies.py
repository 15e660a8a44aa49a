"""One player's tally, as the table and phones show it."""

from ..game.state import Presence
from .colours import colour
from .snapshot import Json, Snapshot

_AWAY = {Presence.SITTING_OUT: "sitting_out", Presence.LEFT: "left"}


def standing(now: Snapshot, seat: int) -> Json:
    player, words = now.state.players[seat], now.words
    total = words.counted(player.game)
    status = presence(now, seat) or (words("on_points") if player.for_points else "")
    return {
        "name": now.name(seat),
        "colour": colour(seat),
        "total": total,
        "unit": words("sip" if total == 1 else "sips"),
        "night": words.counted(player.night) if now.state.games_started > 1 else None,
        "night_points": words.points_in(player.night),
        "notes": " · ".join(filter(None, (status, words.points_in(player.game)))),
        "away": player.presence is not Presence.PLAYING,
    }


def presence(now: Snapshot, seat: int) -> str:
    key = _AWAY.get(now.state.players[seat].presence)
    return now.words(key) if key else ""
