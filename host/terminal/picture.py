"""Everything above the input line, as rows of text."""

from dataclasses import dataclass

from ..game.state import State
from .board import draw_board, heights
from .cells import Row, clip, width_of, wrap

_NARROWEST_FOR_BOARD = 40


@dataclass(frozen=True)
class Scene:
    """What there is to show. Frozen, because the loop makes it and another thread draws it."""

    title: str = "Pyramid Host"
    state: State | None = None
    status: str = ""  # the card that is up, and the open gives
    talk: tuple[tuple[str, str], ...] = ()  # (style, text), the newest last
    offer: str = ""  # what can be said now


def draw(scene: Scene, notes: list[tuple[str, str]], corner: str, width: int, height: int) -> list[Row]:
    title = clip(" " + scene.title, width - len(corner) - 2)
    top: list[Row] = [[("class:title", clip(title + corner.rjust(width - len(title) - 1) + " ", width))]]
    status = wrap(scene.status, width, "class:status", most=2)
    bottom = [row for style, text in notes for row in wrap(text, width, style, most=3)][-5:]
    bottom += wrap(scene.offer, width, "class:quiet", most=2)
    paragraphs = [wrap(text, width, style) for style, text in scene.talk]
    room = height - len(top) - len(status) - len(bottom)
    board: list[Row] = []
    if scene.state and width >= _NARROWEST_FOR_BOARD:
        # The board gives way to a long speech, such as the rules, but only so far.
        speech = max(4, sum(map(len, paragraphs[-2:])))
        least, most = heights(scene.state)
        lines = min(most, max(room - speech - 1, least), room - 3)
        board = [*draw_board(scene.state, width, lines), []] if lines >= 2 else []
        if any(width_of(row) > width for row in board):
            board = []  # in so small a window, the host's words matter more
    room = max(room - len(board), 0)
    talk = [row for paragraph in paragraphs for row in paragraph]
    talk = [Row()] * (room - len(talk)) + talk[max(len(talk) - room, 0) :]
    return (top + board + status + talk + bottom)[-height:]
