"""The set-up page: what it shows of the lobby's choices, and how it changes them."""

from dataclasses import replace

from ..game.rules import GAMES, with_rows
from ..language.names import names_between_commas
from ..storage.house import House, check_house
from ..table.lobby import Lobby
from . import messages as m
from .buttons import name_form
from .captions import Captions, captions_view
from .carry_on import carry_on, recent_nights
from .colours import colour
from .fields import fields_view, with_choice
from .snapshot import Json
from .words import Words


def set_up_view(lobby: Lobby, captions: Captions) -> Json:
    house, words = lobby.house, Words(lobby.house)
    games = [
        {
            "label": words(rules.game),
            "note": words(f"{rules.game}_blurb"),
            "inverted": rules.inverted,
            "chosen": rules is house.rules,
            "tap": m.as_tap(m.Choose("game", rules.game)),
        }
        for rules in sorted(house.rulebook, key=lambda rules: rules.inverted)
    ]
    return {
        "stage": "setup",
        "guests": [_guest(seat, name, words) for seat, name in enumerate(lobby.players)],
        "games": games,
        "fields": fields_view(house, words),
        "recent": recent_nights(lobby, words),
        "nights": [{"id": "?nights 0", "label": words("nights")}],
        **captions_view(captions, words, lobby.players),
    }


def _guest(seat: int, name: str, words: Words) -> Json:
    rename = m.as_tap(m.RenameGuest(name, name))
    return name_form(f"guest {name}", name, words("rename_title", name=name), rename) | {
        "colour": colour(seat),
        "up": m.as_tap(m.MoveGuestUp(name)) if seat else None,
        "remove": m.as_tap(m.RemoveGuest(name)),
    }


class SetUpPage:
    """Used on the loop. A UserError is for the page alone."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._rows_chosen: set[str] = set()  # for these games

    def take(self, message: m.SetUpMessage) -> None:
        lobby, names = self._lobby, list(self._lobby.players)
        match message:
            case m.AddGuests(text):
                lobby.seat([*names, *names_between_commas(text)])
            case m.RenameGuest(old, name) if old in names:
                lobby.rename(old, name)
            case m.MoveGuestUp(guest) if guest in names[1:]:
                seat = names.index(guest)
                names.insert(seat - 1, names.pop(seat))
                lobby.seat(names)
            case m.RemoveGuest(guest):
                lobby.seat([name for name in names if name != guest])
            case m.Choose():
                lobby.choose(self._chosen(message))
            case m.Start():
                lobby.start(names, lobby.house)
            case m.CarryOn():
                carry_on(message, lobby)

    def _chosen(self, choice: m.Choose) -> House:
        before = self._lobby.house
        house = (
            before.starting_with(str(choice.value)) if choice.key == "game" else with_choice(before, choice)
        )
        check_house(house)
        if choice.key == "rows":
            self._rows_chosen.add(house.rules.game)
        elif choice.key != "game":
            return house
        # The rows on show hold for both games, until each has been given its own.
        rows = (before if choice.key == "game" else house).rules.rows
        return replace(house, rulebook=with_rows(house.rulebook, rows, GAMES.keys() - self._rows_chosen))
