"""The questions before a night begins. Enter takes what is offered in brackets."""

import contextlib
import re
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TypeVar

from ..errors import UserError
from ..game.rules import GAMES, MAX_ROWS
from ..game.state import Phase
from ..language.names import clean_names, split_names
from ..language.words import plain_words
from ..reading.mentions import COUNTS
from ..storage.house import House, check_player_count, check_table, differences
from ..storage.saved_night import Night
from ..table.lobby import Lobby
from ..table.typed import MAX_LINE_LENGTH

T = TypeVar("T")
Asking = Generator[Callable[[], str], str, T]  # yields questions, and is sent their answers

_YES, _NO = ("y", "yes", "yeah", "resume"), ("n", "no", "nope", "new")
_INTRODUCING = re.compile(r"(?i)\b(I['’]m|I am|that['’]s|this is) ")


class SetUp:
    def __init__(self, lobby: Lobby) -> None:
        self.complaint = ""  # about the last answer
        self._lobby = lobby
        self._dialogue = self._converse()
        self._question: Callable[[], str] | None = None  # not yet: the lobby may still be looking

    @property
    def question(self) -> str:
        if self._question is None:
            self._question = next(self._dialogue)
        return self._question()

    @property
    def has_default(self) -> bool:
        return self.question.endswith("]")

    def answer(self, line: str) -> None:
        if len(line) > MAX_LINE_LENGTH:
            self.complaint = f"That line is too long: the limit is {MAX_LINE_LENGTH} characters."
        elif self.question:
            self.complaint = ""
            with contextlib.suppress(StopIteration):
                self._question = self._dialogue.send(line.strip())

    def _converse(self) -> Asking[None]:
        lobby = self._lobby
        if lobby.recent and (last := lobby.recent[0])[1].history.state.phase is not Phase.GAME_OVER:
            carry_on = yield from self._ask(f"Carry on with {_describe(last[1])}?", "yes", _yes_or_no)
            if carry_on and self._carried_on(last[0]):
                return
        offers = "".join(
            f" Or type {number} to carry on with {_describe(night)}."
            for number, (_, night) in enumerate(lobby.recent, start=1)
        )
        question = f"Who is playing? Names in seating order, with commas between.{offers}"
        while True:
            players = yield from self._ask(question, lambda: ", ".join(lobby.players), self._night_or_players)
            if not isinstance(players, Path):
                break
            if self._carried_on(players):
                return
        house = yield from self._choose_house(len(players))
        lobby.start(players, house)

    def _night_or_players(self, answer: str) -> Path | tuple[str, ...]:
        nights = {str(number): path for number, (path, _) in enumerate(self._lobby.recent, start=1)}
        return nights.get(answer) or _players(answer)

    def _carried_on(self, path: Path) -> bool:
        try:
            self._lobby.take_up(path)
        except UserError as error:
            self.complaint = str(error)
        return self._lobby.host is not None

    def _choose_house(self, players: int) -> Asking[House]:
        offered = self._lobby.house
        names = {_game_name(game, offered): game for game in GAMES}
        game = yield from self._ask(
            f"Which game, {' or '.join(names)}?",
            _game_name(offered.rules.game, offered),
            lambda answer: _game(answer, names),
        )
        house = offered.starting_with(game)
        if unusual := "; ".join(differences(house)):
            question = f"Keep these house rules: {unusual}? (no: the standard rules)"
            if not (yield from self._ask(question, "yes", _yes_or_no)):
                house = House().starting_with(game)
        question = f"How many rows, from 1 to {MAX_ROWS}, or max?"
        while True:
            rows = yield from self._ask(question, str(house.rules.rows), _rows)
            try:
                check_table(house.with_rules(rows=rows), players)
                return house.with_rules(rows=rows)
            except UserError as error:
                self.complaint = str(error)
                if house.rules.decks:  # it cannot be changed here, and may leave no room for any pyramid
                    house = house.with_rules(decks=None)
                    self.complaint += " Answer again, and I'll count the decks."

    def _ask(self, question: str, default: str | Callable[[], str], read: Callable[[str], T]) -> Asking[T]:
        """A default that the page or a voice may change meanwhile is a function."""
        offered = default if callable(default) else lambda: default
        while True:
            answer = yield lambda: f"{question} [{offered()}]" if offered() else question
            try:
                return read(answer or offered())
            except UserError as error:
                self.complaint = str(error)


def _describe(night: Night) -> str:
    state = night.history.state
    names = ", ".join(player.name for player in state.players)
    if state.phase is Phase.GAME_OVER:
        return f"the night of {names} (between games, keeping its tally)"
    return f"the game of {names} ({len(state.flipped)} of {len(state.layout.slots)} cards flipped)"


def _yes_or_no(answer: str) -> bool:
    word = "".join(plain_words(answer)[:1])
    if word not in _YES + _NO:
        raise UserError("Type yes or no.")
    return word in _YES


def _players(answer: str) -> tuple[str, ...]:
    names = clean_names(split_names(_INTRODUCING.sub("", answer)))
    check_player_count(len(names))
    return names


def _game_name(game: str, house: House) -> str:
    return "bluff" if game == "bullshit" and house.care.family else game


def _game(answer: str, names: dict[str, str]) -> str:
    word = " ".join(plain_words(answer))
    for name, game in (*names.items(), ("bluff", "bullshit"), ("bullshit", "bullshit")):
        if word and name.startswith(word):
            return game
    raise UserError(f"Type {' or '.join(names)}.")


def _rows(answer: str) -> int | str:
    if answer.lower() == "max":
        return "max"
    if answer.lower() in COUNTS:
        return COUNTS.index(answer.lower())
    if not answer.isdecimal():
        raise UserError("Type a number, or max.")
    return int(answer)
