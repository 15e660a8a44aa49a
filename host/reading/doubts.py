"""A doubtful move is made after all if the table carries on as though it had been.

"You're lying" shows that the mumble before it was a give.
"""

from types import UnionType
from typing import NamedTuple, get_args

from ..game import commands as c
from ..game.state import State
from ..hearing.lines import Line
from ..language.requests import Pick
from ..language.words import plain_words
from .actors import after, as_played
from .mentions import has_a_word
from .scene import Moves, Scene
from .verdict import Read, Reading

DOUBT_SECONDS, DOUBT_LINES = 12.0, 3  # for which it may still be borne out
POINTING_WORDS = 3  # of a line that may be a give only because it names someone
_FOLLOWED_BY: dict[type[c.Command], type | UnionType] = {
    c.DealAgain: c.Flip,
    c.Flip: c.Give,
    c.Nickname: c.Give,
    c.Give: c.Accept | c.Challenge,
    c.Challenge: c.Outcome,
    **dict.fromkeys(get_args(c.Outcome), c.Flip | c.NextCard),
    c.NextCard: c.Recall,
    c.Recalls: c.Recall,
    c.Recall: c.Misses,
}


class _Doubt(NamedTuple):
    reading: Reading
    moves: Moves
    state: State  # in which they would be made
    lines_of_talk: int  # until then


class Doubts:
    """Only one is kept at a time."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._doubt: _Doubt | None = None

    def note(self, reading: Reading, state: State, lines_of_talk: int) -> None:
        moves = tuple(map(as_played, reading.doubted)) or _pointed_at(reading, state)
        anew = moves[moves[:1] == (c.Undo(),) :]
        can_be_borne_out = bool(anew) and all(type(move) in _FOLLOWED_BY for move in anew)
        is_likelier = self._doubt is None or reading.chance >= self._doubt.reading.chance
        if reading.verdict != "ignore" or (can_be_borne_out and is_likelier):
            self._doubt = _Doubt(reading, moves, state, lines_of_talk) if can_be_borne_out else None

    def borne_out_by(self, line: Line, scene: Scene, lines_of_talk: int) -> Reading | None:
        if self._doubt is None:
            return None
        earlier, moves, state, talk = self._doubt
        is_old = line.start - earlier.line.end > DOUBT_SECONDS or lines_of_talk - talk > DOUBT_LINES
        is_to_the_host = line.typed and line.speaker is None and earlier.verdict != "ask"
        supposed = scene.supposing(moves, earlier.line) if scene.state is state else None
        if is_old or is_to_the_host or supposed is None:
            self._doubt = None
            return None
        then = self._read(line, supposed)
        if _follows_from(self._doubt, then) and _is_telling(self._doubt, self._read(line, scene)):
            return earlier._replace(verdict="act", options=(moves,), doubted=())
        return None


def _pointed_at(reading: Reading, state: State) -> Moves:
    """ "Carol", alone or with a mumble, may call to her, or give her the card."""
    line, words = reading.line, f" {' '.join(plain_words(reading.line.text))} "
    others = (seat for seat in state.playing if seat != line.speaker)
    named = tuple(seat for seat in others if f" {' '.join(plain_words(state.players[seat].name))} " in words)
    is_passed_over = reading.verdict == "ignore" and line.speaker is not None
    is_short = len(words.split()) <= POINTING_WORDS
    return (c.Give(named, line.speaker),) if len(named) == 1 and is_passed_over and is_short else ()


def _follows_from(doubt: _Doubt, reading: Reading) -> bool:
    """Whether a line, read as though the moves had been made, is the table's next step."""
    last, line = doubt.moves[-1], reading.line
    move = reading.options[0][0] if reading.verdict == "act" and not reading.waits else None
    if isinstance(last, c.Recall) and line.speaker != doubt.reading.line.speaker:
        return False
    if isinstance(last, c.Give) and not doubt.reading.doubted:  # it only names them
        name = doubt.state.players[last.targets[0]].name
        is_the_name_alone = plain_words(doubt.reading.line.text) == plain_words(name)
        takes_it = (
            is_the_name_alone and isinstance(move, c.Response) and not has_a_word("for_listening", line.text)
        )
        return line.speaker in last.targets and (takes_it or isinstance(move, c.Challenge))
    if isinstance(last, c.Give) and isinstance(move, c.Response) and move.seat not in (None, *last.targets):
        return False
    return isinstance(move, _FOLLOWED_BY[type(last)])


def _is_telling(doubt: _Doubt, now: Reading) -> bool:
    """Given a line that follows from the doubted moves, as it reads without them."""
    last, otherwise = doubt.moves[-1], now.options[0][0] if now.verdict == "act" else None
    claim, speaker = doubt.state.called_claim, now.line.speaker
    # After an onlooker's guess, the giver's "it's a four" is their own card, and not the next flip.
    is_shown = (
        isinstance(otherwise, c.Outcome) and claim and speaker == claim.giver != doubt.reading.line.speaker
    )
    if is_shown or isinstance(otherwise, c.Yes | c.No | Pick):
        return False
    needs_them = otherwise is None or after(otherwise, doubt.state) is None
    ranks_up = [card.rank for card in doubt.state.flipped[-1:]]
    is_read_out_again = isinstance(last, c.Flip) and last.card.rank in ranks_up
    return needs_them or (doubt.reading.verdict == "ask" and not is_read_out_again)
