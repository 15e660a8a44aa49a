"""Several names typed into one field of the page."""

from ..language.names import MAX_NAME_LENGTH, names_between_commas, names_between_spaces
from .messages import NameList, as_tap
from .snapshot import Json
from .words import plain

_WORDS_IN_A_NAME = 2  # usually, at most


def question_about(typed: NameList) -> Json | None:
    """The sheet to show, where "Alice Bob Carol" may be one player or several. Each answer adds commas."""
    text, message = typed.text, type(typed)
    if names_between_commas(text) != [text.strip()] or len(text.split()) <= _WORDS_IN_A_NAME:
        return None
    name, several = " ".join(text.split()), ", ".join(names_between_spaces(text))
    menu = [
        {
            "label": plain("several_players"),
            "note": several,
            "tap": as_tap(message(f"{several},")),
            "tone": "gold",
        }
    ]
    if len(name) <= MAX_NAME_LENGTH:
        menu.append({"label": plain("one_player"), "note": name, "tap": as_tap(message(f"{name},"))})
    return {"title": plain("how_many_players"), "hint": plain("commas_hint"), "menu": menu}
