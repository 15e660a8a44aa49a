"""Draws the pyramid beside the tally, in whatever room there is."""

from itertools import groupby, zip_longest

from ..game.bus import FIRST_CARDS
from ..game.state import Phase, Player, Presence, Ride, State, Tally
from .cells import Row, fill, width_of

_RANKS = ("?", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")  # 0 is a missed card
_UPRIGHT, _SIDEWAYS = "▮", "▬"
_LEAST_FOR_PYRAMID = 22
_GAP = 3


def heights(state: State) -> tuple[int, int]:
    """The least that keeps every name readable, and the most that is of any use."""
    players = len(state.players)
    most = max(state.layout.rows, min(players, 10) + 1)
    return min(most, max(6, (players + 1) // 2 + 1)), most


def draw_board(state: State, width: int, height: int) -> list[Row]:
    tally = _tally(state, width - _LEAST_FOR_PYRAMID, height)
    room = min(width - max(map(width_of, tally)), max(3 * state.layout.rows + _GAP, 30))
    riding = state.ride if state.phase is Phase.BUS else None
    cards = _bus(riding)[:height] if riding else _pyramid(state, room - 2, height)
    return [
        [*left, ("", " " * (room - width_of(left))), *right]
        for left, right in zip_longest(cards, tally, fillvalue=Row())
    ]


def _bus(ride: Ride) -> list[Row]:
    cells = [("", _RANKS[card.rank].center(3)) for card in ride.cards]
    cells[-1:] = [("class:up", text) for _, text in cells[-1:]]
    cells += [("class:face-down", _UPRIGHT.center(3))] * ride.cards_left
    return [cells[first : first + FIRST_CARDS] for first in range(0, ride.length, FIRST_CARDS)]


def _pyramid(state: State, width: int, height: int) -> list[Row]:
    slots = state.layout.slots
    cell = 3 if 3 * state.layout.rows <= width else 2 if 2 * state.layout.rows <= width else 1
    rows = [list(row) for _, row in groupby(range(len(slots)), key=lambda index: slots[index].row)]
    # A tall pyramid shows the rows around the one in play.
    current = state.slot.row - 1 if state.flipped else 0
    first = max(0, min(current - height // 2, len(rows) - height))
    drawn = [
        [("", " " * ((len(rows) - len(row)) * cell // 2)), *(_card(state, index, cell) for index in row)]
        for row in rows[first : first + height]
    ]
    return drawn if state.rules.inverted else drawn[::-1]


def _card(state: State, index: int, cell: int) -> tuple[str, str]:
    if index >= len(state.flipped):
        return "class:face-down", (_SIDEWAYS if state.layout.slots[index].sideways else _UPRIGHT).center(cell)
    rank = _RANKS[state.flipped[index].rank]
    is_up = state.phase is Phase.CARD_UP and index == len(state.flipped) - 1
    return "class:up" if is_up else "", (rank if cell == 3 else rank.replace("10", "T")).center(cell)


def _tally(state: State, width: int, height: int) -> list[Row]:
    players = state.players
    columns = -(-len(players) // max(height - 1, 1))
    down = -(-len(players) // columns)
    figures = {"game": [_figure(player.game, state) for player in players]}
    if state.games_started > 1:
        figures["night"] = [_figure(player.night, state) for player in players]
    widths = [max(len(title), *map(len, texts)) + 1 for title, texts in figures.items()]
    longest = max(width_of([("", player.name)]) for player in players)
    name_width = max(2, min(longest, (width + _GAP) // columns - _GAP - sum(widths)))

    def entry(name: str, texts: list[str]) -> str:
        return fill(name, name_width) + "".join(map(str.rjust, texts, widths))

    entries = [
        (_style(state, seat, player), entry(player.name, [texts[seat] for texts in figures.values()]))
        for seat, player in enumerate(players)
    ]
    heading = [("class:quiet", entry("", list(figures)))] * -(-len(players) // down)
    rows = [heading, *(entries[row::down] for row in range(down))]
    return [[(style, " " * _GAP * bool(i) + text) for i, (style, text) in enumerate(row)] for row in rows]


def _figure(tally: Tally, state: State) -> str:
    """Points carry a p, unless everything is points."""
    if state.care.family or not tally.points:
        return str(tally.total)
    return f"{tally.sips}+{tally.points}p" if tally.sips else f"{tally.points}p"


def _style(state: State, seat: int, player: Player) -> str:
    if player.presence is not Presence.PLAYING:
        return "class:away"
    is_waited_for = state.recall_queue[:1] == (seat,) or any(give.seat == seat for give in state.gives)
    return "class:waited-for" if is_waited_for else ""
