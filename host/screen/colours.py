"""Each seat's colour, the same on every page and in the chart."""

# Light enough for dark text on them, and for themselves on the dark room. Neighbours differ most.
_COLOURS = (
    *("#ff7aa8", "#4fd8ff", "#ffd24a", "#5cf0b0", "#c39bff", "#ff9f5a", "#b8f05a", "#8fb0ff", "#ff8ff0"),
    *("#f4ead2", "#ff8578", "#35d0c5", "#d9b56c", "#7fd67f", "#dcc8ff", "#ffc2a8", "#f2f78c", "#b5e6ff"),
    *("#ffc0dc", "#b4bccb"),
)


def colour(seat: int) -> str:
    return _COLOURS[seat % len(_COLOURS)]
