"""What the screen knows at one instant. The loop takes it; the server's thread draws views from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..game.commands import Command
from ..game.events import Event
from ..game.history import advance
from ..game.moves import Move
from ..game.refusals import Refused
from ..game.state import State
from ..game.step import TRANSITIONS
from ..language.canonical import canonical
from ..language.phrasebook import Expected
from ..language.requests import ListenMode, Verbosity
from ..language.words import plain_words
from ..storage.house import House
from ..table.question import Question
from .captions import Captions
from .short_names import short_names
from .words import Words

Json = dict[str, object]


@dataclass(frozen=True)
class Snapshot:
    number: int  # a tap names the snapshot that it was made on
    turn: int  # goes up with every move, undo and redo, to restart animations
    started: float  # the night
    state: State
    house: House  # as it stands now
    last: Move | None
    undone: Command | None  # by the latest turn
    can_redo: bool
    expected: Expected
    question: Question | None
    paused: bool
    mode: ListenMode
    verbosity: Verbosity
    examples: tuple[str, ...]
    captions: Captions
    recap: str | None  # HTML, once the game is over
    recaps_asked: int
    seats: Mapping[tuple[str, ...], int]  # by the plain words of each name, former ones included

    @cached_property
    def words(self) -> Words:
        return Words(self.house)

    @cached_property
    def shortened(self) -> State:
        """The state, with names that fit the page."""
        names = short_names([player.name for player in self.state.players])
        players = (player._replace(name=name) for player, name in zip(self.state.players, names, strict=True))
        return self.state._replace(players=tuple(players))

    def name(self, seat: int) -> str:
        return self.shortened.players[seat].name

    def seat_of(self, name: str) -> int | None:
        return self.seats.get(plain_words(name))

    def spelled_out(self, command: Command, state: State | None = None) -> str:
        """A command as the table would say it, now or in an earlier state."""
        players = self.shortened.players
        text = canonical(command, (state or self.state)._replace(players=players))
        return self.words.script.in_house_words(text, [player.name for player in players])

    def allows(self, command: Command) -> bool:
        return self.outcome(command) is not None

    def outcome(self, command: Command) -> tuple[Event, ...] | None:
        """What the command would bring about, or None if it would be refused."""
        if type(command) not in self.expected:
            return None
        if type(command) not in TRANSITIONS or (self.question and command in self.question.answers):
            return ()  # it is for the host, and none of the game's business
        try:
            return advance(self.last, self.state, command).events
        except Refused:
            return None
