"""What the screen knows at one instant. The loop takes it; the server's thread draws views from it."""

from dataclasses import dataclass

from ..game.commands import Command
from ..game.history import Move
from ..game.refusals import Refused
from ..game.state import State
from ..game.step import TRANSITIONS, step
from ..language.phrasebook import Expected
from ..language.requests import ListenMode, Verbosity
from ..table.notices import Heard
from ..table.question import Question
from .words import Words

Json = dict[str, object]


@dataclass(frozen=True)
class Sight:
    number: int  # a tap names the sight that it was made on
    turn: int  # goes up with every move, undo and redo, to restart animations
    state: State
    last: Move | None
    can_redo: bool
    expected: Expected
    question: Question | None
    paused: bool
    mode: ListenMode
    verbosity: Verbosity
    examples: tuple[str, ...]
    said: str
    heard: Heard | None
    recap: str | None  # HTML
    words: Words

    def name(self, seat: int) -> str:
        return self.state.players[seat].name

    def allows(self, command: Command) -> bool:
        if type(command) not in self.expected:
            return False
        if self.question and command in self.question.answers:
            return True  # a yes or no to the host is none of the game's business
        try:
            if type(command) in TRANSITIONS:
                step(self.state, command)
        except Refused:
            return False
        return True
