"""Styled rows of text, measured in terminal cells: a Chinese name is two cells a character."""

from prompt_toolkit.utils import get_cwidth

Row = list[tuple[str, str]]  # (style, text): the text is never read as markup


def width_of(row: Row) -> int:
    return sum(get_cwidth(text) for _, text in row)


def clip(text: str, width: int) -> str:
    if get_cwidth(text) <= width:
        return text
    return _head(text, width - 1) + "…" if width > 0 else ""


def fill(text: str, width: int) -> str:
    clipped = clip(text, width)
    return clipped + " " * (width - get_cwidth(clipped))


def wrap(text: str, width: int, style: str = "", most: int | None = None) -> list[Row]:
    lines: list[str] = []
    for word in text.split():
        if lines and get_cwidth(lines[-1]) + 1 + get_cwidth(word) <= width:
            lines[-1] += " " + word
            continue
        while word:  # a path can be longer than a line
            lines.append(_head(word, width) or word[0])
            word = word[len(lines[-1]) :]
    if most is not None and len(lines) > most:
        lines[most - 1 :] = [clip(" ".join(lines[most - 1 : most + 1]), width)]
    return [[(style, line)] for line in lines]


def _head(text: str, width: int) -> str:
    used = 0
    for index, character in enumerate(text):
        used += get_cwidth(character)
        if used > width:
            return text[:index]
    return text
