"""All that the reader knows besides the line itself, and what a line may mean there."""

from typing import NamedTuple, TypeVar

from ..game.commands import Command, Undo
from ..game.deal import open_night
from ..game.events import Event, Recalled
from ..game.history import advance
from ..game.moves import Move
from ..game.refusals import Refused
from ..game.rules import GAMES, Care
from ..game.state import State
from ..game.step import TRANSITIONS
from ..hearing.lines import Line
from ..language.expectations import AT_THE_MEETING, Expected, expected_now
from ..language.phrasebook import Phrasebook

E = TypeVar("E", bound=Event)
Moves = tuple[Command, ...]  # what one line means, in order


class Meaning(NamedTuple):
    moves: Moves = ()  # as worded
    unclear: str = ""  # "card" or "player": plainly a move, but that is missing
    exact: bool = False  # in the grammar's words
    is_a_guess: bool = False  # it rests on a name that may be none, or takes back a move unasked


Meanings = dict[Meaning, float]  # chances; what is left to 1 is the chance of talk


class Before(NamedTuple):
    """A line before this one."""

    text: str
    speaker: int | None
    moves: Moves = ()  # that it made in the game
    runs_on: bool = False  # this line may be the rest of it


class Scene(NamedTuple):
    state: State
    expected: Expected  # what the game is waiting for, and the answers to any question of the host's
    phrasebook: Phrasebook
    last: Move | None = None
    can_redo: bool = False
    wake_word: bool = False  # only what is said to "host" counts
    addressed: bool = False  # by that word or the space bar, so talk is less likely
    choices: frozenset[str] = frozenset()  # the answers to the host's question, as canonical forms
    relaying: frozenset[int] = frozenset()  # players who have been calling out other people's moves
    voiced: frozenset[int] = frozenset()  # the gives whose giver is known only by voice
    before: Before | None = None  # the line that this one may answer or go on with
    earlier: tuple[Before, ...] = ()  # those before that, the oldest first
    last_mover: int | None = None  # whose voice made the last move
    lines_of_talk: int = 0  # since then
    just_made: Moves = ()  # so lately that other voices may still be joining in
    is_sinking_in: bool = False  # the last move is so fresh that people are still saying it back

    @property
    def last_lines(self) -> tuple[Before, ...]:
        return (*self.earlier, self.before) if self.before else self.earlier

    def after(self, moves: Moves) -> "Scene | None":
        """None when the rules forbid them, or one is no move of the game."""
        state, last = self.state, self.last
        if not all(type(move) in TRANSITIONS for move in moves):
            return None
        try:
            for move in moves:
                last = advance(last, state, move)
                state = last.state
        except Refused:
            return None
        return self._replace(state=state, last=last, expected=expected_now(state, paused=False))

    def supposing(self, moves: Moves, line: Line) -> "Scene | None":
        """For the next line, had this one made these moves."""
        anew, scene = self.past_any_undo(moves)
        supposed, before = scene.after(anew), Before(line.text, line.speaker, moves)
        return supposed and supposed._replace(before=before, earlier=self.last_lines, lines_of_talk=0)

    def follows_a_friend(self, line: Line) -> bool:
        """Whether it comes straight after somebody else's talk, which may have been a question."""
        before = self.before
        if not (before and self.lines_of_talk) or before.moves or before.runs_on:
            return False
        return not line.typed if line.speaker is None else line.speaker != before.speaker

    def just(self, kind: type[E]) -> list[E]:
        """Of the last move's events."""
        return [event for event in self.last.events if isinstance(event, kind)] if self.last else []

    def has_just_recalled(self, seat: int | None) -> bool:
        return any(one.seat == seat for one in self.just(Recalled))

    def past_any_undo(self, moves: Moves) -> tuple[Moves, "Scene"]:
        """Moves that begin by undoing the last one are the rest of them, in the scene before it."""
        replace_it = self.last is not None and len(moves) > 1 and moves[0] == Undo()
        return (moves[1:], self.undone()) if replace_it else (moves, self)

    def undone(self) -> "Scene":
        if self.last is None:
            return self
        state, last = self.last.before, self.last.previous
        expected = expected_now(state, paused=False)
        return self._replace(state=state, last=last, expected=expected, just_made=(), is_sinking_in=False)


def meeting(phrasebook: Phrasebook) -> Scene:
    """Nobody is seated, so every name is a new one."""
    return Scene(open_night((), tuple(GAMES.values()), Care()), AT_THE_MEETING, phrasebook)
