"""What the network is shown: the latest give, the last lines, and this one, each word with its marks."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from ..game import commands as c
from ..game import events as e
from ..game.state import Phase, State
from ..language import requests as r
from .mentions import RANKS, Piece, pieces_of
from .scene import Before, Scene

ME = "ME"  # whoever spoke
REPLY = "reply"  # what the network writes for talk that answers the line before
MOST_PIECES, MOST_BEFORE = 60, 12  # of this line, and of an earlier one; the end of a longer line is read
MOST_LINES, ROOM = 3, 18  # earlier ones, and their pieces after which no more are read
# Every table has these names, in the order in which they come up. So any name works.
_STAND_INS = ("sam", "alex", "jordan", "taylor", "casey", "morgan")


class Mark(IntEnum):
    """The adapter has a row for each, so a new one goes last."""

    # Of a word
    WORD = 0
    CAPITAL = auto()
    NUMBER = auto()
    RANK_UP = auto()
    RANK_SHOWN = auto()
    AS_NAMED = auto()  # the rank that was named for this place in the hand
    IN_THE_PART = auto()  # a rank of the hand so far
    WORTH = auto()  # of the card that is up
    CHARGED = auto()  # as many as somebody has just had to drink
    DONE = auto()  # in the head of this sentence, which has been acted on
    EARLIER = auto()  # in another line
    OLDER = auto()  # than any line that this one may answer
    MOVED = auto()  # in a line that made a move
    LABEL = auto()  # of who spoke
    # Of a player
    PLAYER = auto()
    PERHAPS = auto()
    SPEAKER = auto()
    OWES = auto()
    GAVE = auto()
    CALLING = auto()
    CALLED = auto()
    RECALLING = auto()
    AWAY = auto()
    LAST_GIVER = auto()
    LAST_TARGET = auto()
    HAS_GIVEN = auto()  # on this card
    HAS_DRUNK = auto()  # by the last move
    # Of the scene
    START = auto()
    CARD = auto()
    GIVE = auto()
    CHALLENGE = auto()
    WHO = auto()
    NAMING = auto()
    TURNING = auto()
    OVER = auto()
    ASKED = auto()
    PAUSED = auto()
    MEETING = auto()
    TWO_GIVES = auto()
    THREE_GIVES = auto()
    PAIRS = auto()
    LAST_CARD = auto()
    PART_NAMED = auto()
    JUST_SETTLED = auto()
    JUST_MENDED = auto()
    JUST_UNDONE = auto()
    ACTED = auto()
    RUNS_ON = auto()
    ONE_TO_GO = auto()
    BUS = auto()


class Word(NamedTuple):
    text: str
    marks: Sequence[Mark]
    values: tuple[str, ...] = ()  # what pointing at it writes; several when names sound the same
    suit: str = ""


def prompt(pieces: Sequence[Piece], speaker: int | None, scene: Scene, *, by_ear: bool) -> list[Word]:
    state, before, order = scene.state, scene.before, list[tuple[int, ...]]()
    shown = {RANKS[card.rank - 1] for one in scene.just(e.Settled) for card in one.shown}
    is_up = state.phase is Phase.CARD_UP
    up = RANKS[state.flipped[-1].rank - 1] if is_up and state.flipped[-1].rank else None
    charged = {one.seat: one.sips + one.points for one in scene.just(e.Charged)}

    def word(piece: Piece, *marks: Mark) -> Word:
        if not piece.seats:
            facts = {
                Mark.WORD: not piece.plainly,
                Mark.NUMBER: piece.plainly,
                Mark.RANK_UP: piece.number == up,
                Mark.RANK_SHOWN: piece.number in shown,
                Mark.WORTH: is_up and piece.amount == state.slot.worth,
                Mark.CHARGED: piece.amount in charged.values(),
                Mark.CAPITAL: piece.written[0].isupper() and piece.written != "I",
            }
            value = piece.number or piece.written[0].upper() + piece.written[1:]  # as a new name
            values = () if Mark.EARLIER in marks else (value,)  # only a player may come from another line
            return Word(piece.text, (*marks, *_true(facts)), values, piece.suit)
        if piece.seats not in order:
            order.append(piece.seats)
        stand_in = _STAND_INS[order.index(piece.seats) % len(_STAND_INS)]
        facts = {
            Mark.PERHAPS: not piece.plainly,
            Mark.CAPITAL: not piece.plainly and piece.written[0].isupper(),
            Mark.SPEAKER: speaker in piece.seats,
            Mark.HAS_DRUNK: piece.seats[0] in charged,
        }
        marks = (*marks, *_true(facts), *_roles(piece.seats[0], state))
        names = tuple(state.players[seat].name for seat in piece.seats)
        return Word(stand_in if piece.plainly else piece.text, marks, names)

    def player(seat: int | None, *marks: Mark) -> Word:
        return Word("someone", marks) if seat is None else word(Piece("", (seat,), plainly=True), *marks)

    stage = _stage(scene)
    pieces = pieces[-MOST_PIECES:]
    line = [word(piece, *marks) for piece, marks in zip(pieces, _in_the_hand(pieces, state), strict=True)]
    label, words = player(speaker, Mark.LABEL, *stage)._replace(values=(ME,)), [Word("[CLS]", stage)]
    for claim in state.claims[-1:]:
        words += [player(claim.giver, Mark.EARLIER, Mark.LAST_GIVER)] * (claim.giver is not None)
        words.append(player(claim.targets[-1], Mark.EARLIER, Mark.LAST_TARGET))
    head: list[Word] = []
    for one, said in _last_lines(scene, by_ear=by_ear):
        if one.runs_on:  # one sentence, of which the head may have been acted on
            head = [*(word(piece, *[Mark.DONE] * bool(one.moves)) for piece in said), word(Piece(","))]
        else:
            marks = _true({Mark.EARLIER: True, Mark.OLDER: one is not before, Mark.MOVED: bool(one.moves)})
            words += [player(one.speaker, Mark.LABEL, *marks), *(word(piece, *marks) for piece in said)]
    return [*words, label, *head, *line, Word("[SEP]", stage)]


def _last_lines(scene: Scene, *, by_ear: bool) -> list[tuple[Before, Sequence[Piece]]]:
    """The end of each, for as far back as there is room."""
    called, lines, room = scene.phrasebook.called(scene.state), list[tuple[Before, Sequence[Piece]]](), ROOM
    for one in reversed(scene.last_lines[-MOST_LINES:]):
        if room > 0:
            lines.insert(0, (one, said := pieces_of(one.text, called, by_ear=by_ear)[-MOST_BEFORE:]))
            room -= len(said)
    return lines


def _in_the_hand(pieces: Sequence[Piece], state: State) -> Iterator[list[Mark]]:
    """They help to tell a hand that is turned from one that is said again, and a miss from a hope."""
    so_far, named = (
        [RANKS[card.rank - 1] if card.rank else None for card in cards]
        for cards in (state.naming, state.remembered)
    )
    place = len(so_far)
    for piece in pieces:
        due = named[len(so_far) : len(so_far) + 1] + named[place : place + 1]
        yield _true({Mark.AS_NAMED: piece.number in due, Mark.IN_THE_PART: piece.number in so_far})
        place += piece.plainly and piece.number in RANKS


def _roles(seat: int, state: State) -> Iterator[Mark]:
    yield Mark.PLAYER
    gives = [(give.seat, state.claims[give.claim].giver, give.challenged) for give in state.gives]
    yield from {Mark.CALLING if called else Mark.OWES for target, _, called in gives if target == seat}
    yield from {Mark.CALLED if called else Mark.GAVE for _, giver, called in gives if giver == seat}
    yield from _true(
        {
            Mark.CALLING: bool(state.debt and seat in state.debt.challengers and not gives),
            Mark.HAS_GIVEN: any(claim.giver == seat for claim in state.claims),
            Mark.RECALLING: seat in state.recall_queue[:1],
            Mark.AWAY: seat not in state.playing,
        }
    )


def _stage(scene: Scene) -> list[Mark]:
    state, before = scene.state, scene.before
    runs_on = {Mark.ACTED: bool(before and before.moves), Mark.RUNS_ON: bool(before and before.runs_on)}
    if r.Meet in scene.expected or r.Resume in scene.expected:
        return [Mark.MEETING if r.Meet in scene.expected else Mark.PAUSED, *_true(runs_on)]
    is_up, recalling = state.phase is Phase.CARD_UP, state.phase is Phase.RECALL
    return _true(
        runs_on
        | {
            Mark.START: not is_up and c.Flip in scene.expected,
            Mark.CARD: is_up and not (state.gives or state.debt),
            Mark.GIVE: bool(state.unanswered),
            Mark.CHALLENGE: bool(state.challenges) and not state.debt,
            Mark.WHO: bool(state.debt),
            Mark.NAMING: recalling and not state.remembered,
            Mark.TURNING: recalling and bool(state.remembered),
            Mark.OVER: state.phase in (Phase.DEAL_OVER, Phase.GAME_OVER),
            Mark.ASKED: c.No in scene.expected,
            Mark.TWO_GIVES: len(state.unanswered) == 2,
            Mark.THREE_GIVES: len(state.unanswered) > 2,
            Mark.PAIRS: state.rules.pairs,
            Mark.LAST_CARD: is_up and not state.cards_left,
            Mark.PART_NAMED: bool(scene.just(e.PartNamed)),
            Mark.JUST_SETTLED: bool(scene.just(e.Settled) or scene.just(e.Recalled)),
            Mark.JUST_MENDED: bool(scene.just(e.Repaired)),
            Mark.JUST_UNDONE: scene.can_redo,
            Mark.BUS: state.phase is Phase.BUS,
            Mark.ONE_TO_GO: len(state.naming) == state.rules.hand - 1,
        }
    )


def _true(facts: dict[Mark, bool]) -> list[Mark]:
    return [mark for mark, is_so in facts.items() if is_so]
