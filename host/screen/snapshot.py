"""What the screen knows at one instant. The loop takes it; the server's thread draws views from it."""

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
from ..language.expectations import Expected
from ..language.names import seat_of
from ..language.remarks import Flourish
from ..language.requests import ListenMode, Verbosity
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
    seconds_left: int  # of a countdown; 0 for none
    flourish: Flourish | None  # of the latest turn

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

    def identity(self, seat: int) -> str:
        """It outlasts a rename and a restart. Whoever gets the seat after an undone join has another."""
        return f"{self.started} {seat} {self.state.players[seat].joined_as}"

    def identity_of(self, name: str) -> str:
        seat = seat_of(name, self.state)
        return "" if seat is None else self.identity(seat)

    def seat_of(self, identity: str) -> int | None:
        return next(
            (seat for seat in range(len(self.state.players)) if self.identity(seat) == identity), None
        )

    def spelled_out(self, command: Command) -> str:
        """A command as the table would say it."""
        names = [player.name for player in self.shortened.players]
        return self.words.script.in_house_words(canonical(command, self.shortened), names)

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
