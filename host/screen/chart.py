"""Everybody's total over the night, as an SVG."""

from datetime import datetime
from itertools import count, pairwise
from math import ceil
from xml.etree.ElementTree import Element

from ..game.history import History
from .colours import colour
from .markup import tag

LEFT, TOP = 56, 14  # of the plot
CLOCK_HEIGHT = 34  # below it
NAMES_WIDTH = 150  # to its right
MAX_SAMPLES = 150
LABEL_ROOM = 240  # letters times their size


def chart(history: History, names: list[str], title: str, *, wide: bool) -> Element:
    right, bottom = (800, 230) if wide else (630, 366)  # the shapes of the panel that it has to fill
    moves = list(history.moves())
    stride = ceil(len(moves) / MAX_SAMPLES) or 1
    samples = moves[::-stride][::-1]  # counted from the end, so that the lines end on the totals
    players = history.state.players
    lines = [
        [0, *(m.state.players[seat].night.total if seat < len(m.state.players) else 0 for m in samples)]
        for seat in range(len(players))
    ]
    times = [move.time for move in moves[:1] + samples] or [0.0]
    step = _round_step(max(map(max, lines)))
    ceiling = step * max(1, ceil(max(map(max, lines)) / step))

    def height(total: int) -> float:
        return round(bottom - (bottom - TOP) * total / ceiling, 1)

    parts = []
    for total in range(0, ceiling + 1, step):
        parts.append(tag("line.rule", x1=LEFT, x2=right, y1=height(total), y2=height(total)))
        parts.append(tag("text.axis", _short(total), x=LEFT - 10, y=height(total) + 6, text_anchor="end"))
    for at, x, anchor in ((times[0], LEFT, "start"), (times[-1], right, "end")) if moves else ():
        clock = datetime.fromtimestamp(at).strftime("%H:%M")
        parts.append(tag("text.axis", clock, x=x, y=bottom + CLOCK_HEIGHT - 6, text_anchor=anchor))
    gap = min(26, (bottom - TOP) // len(players))
    label_heights = _spread([height(line[-1]) for line in lines], gap, bottom)
    across = _across(times, right)
    for seat, (name, line) in enumerate(zip(names, lines, strict=True)):
        points = _steps(across, [height(total) for total in line])
        parts += [
            tag("polyline.line", points=points, stroke=colour(seat)),
            tag("circle", cx=across[-1], cy=height(line[-1]), r=6, fill=colour(seat)),
            tag(
                "text",
                name,
                x=right + 14,
                y=label_heights[seat] + 6,
                fill=colour(seat),
                font_size=min(gap, 21, LABEL_ROOM // len(name)),
            ),
        ]
    box = f"0 0 {right + NAMES_WIDTH} {bottom + CLOCK_HEIGHT}"
    return tag("svg.chart", *parts, viewBox=box, role="img", aria_label=title)


def _steps(across: list[float], heights: list[float]) -> str:
    """A total stays level until the move that changes it."""
    corners = [(across[0], heights[0])]
    for x, (before, after) in zip(across[1:], pairwise(heights), strict=True):
        corners += [(x, before), (x, after)] if after != before else []
    return " ".join(f"{x},{y}" for x, y in [*corners, (across[-1], heights[-1])])


def _across(times: list[float], right: int) -> list[float]:
    """By the clock, unless it all happened within a minute or the clock was put back."""
    if times[-1] - times[0] < 60 or times != sorted(times):
        times = list(range(len(times)))
    span = times[-1] - times[0] or 1
    return [round(LEFT + (right - LEFT) * (at - times[0]) / span, 1) for at in times]


def _round_step(highest: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if highest <= step * 5))


def _short(number: int) -> str:
    for unit, letter in ((10**6, "M"), (10**3, "k")):
        if number >= unit:
            return f"{number / unit:g}{letter}"
    return str(number)


def _spread(heights: list[float], gap: int, bottom: int) -> list[float]:
    """Moves labels apart: down from the top, and then back up from the bottom."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    spread, limit = list(heights), float(TOP)
    for index in order:
        spread[index] = max(spread[index], limit)
        limit = spread[index] + gap
    limit = bottom
    for index in reversed(order):
        spread[index] = min(spread[index], limit)
        limit = spread[index] - gap
    return spread
