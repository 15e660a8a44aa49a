"""What a good host would notice about a move. The voice, its sounds and the screen all go by these."""

from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import takewhile
from typing import NamedTuple

from . import events as e
from .moves import Move, course
from .ranking import ranking
from .record import gives_between
from .state import Phase, State

RUN = 3  # bluffs caught, wrong calls, honest gives or unclaimed cards
GRUDGE = 4  # gives between two players, with some each way
HUGE_AT_LEAST, HUGE_AT_MOST = 10, 20


class Kind(StrEnum):
    """The most remarkable first."""

    CROWN = auto()
    SHARED_CROWN = auto()
    ALL_LEVEL = auto()
    THIRD_BLUFF = auto()
    HUGE_CALL = auto()
    HUGE_BLUFF = auto()
    PERFECT_MEMORY = auto()
    TOP_CARD = auto()
    WRONG_CALLS = auto()
    HONEST_RUN = auto()
    GRUDGE = auto()
    NEW_LEADER = auto()
    QUIET_CARDS = auto()
    UNCLAIMED = auto()
    FORGOT_ALL = auto()
    CAUGHT = auto()
    WRONG_CALL = auto()


class Occasion(NamedTuple):
    kind: Kind
    seats: tuple[int, ...] = ()  # whom it is about
    number: int = 0


_ORDER = list(Kind)
_PRAISE = {Kind.PERFECT_MEMORY, Kind.HONEST_RUN, Kind.NEW_LEADER}  # the rest are at somebody's expense


def occasions(move: Move) -> list[Occasion]:
    """The most remarkable first. A repair is no news, and the end of a game leaves room for nothing else."""
    if move.has(e.Repaired):
        return []
    if move.has(e.GameEnded):
        return list(filter(None, [crown(move.state)]))
    found = [*(one for event in move.events for one in _of_event(event, move)), *_new_leader(move)]
    fair = (one for one in found if one.kind in _PRAISE or not any(map(move.state.is_spared, one.seats)))
    return sorted(fair, key=lambda one: _ORDER.index(one.kind))


def crown(state: State) -> Occasion | None:
    """None for a game without a flip, or one that everybody missed part of."""
    standings = ranking(state)
    if not (best := [one for one in standings if one.place == 1]):
        return None
    kind = Kind.CROWN if len(best) == 1 else Kind.SHARED_CROWN
    if len(best) == len(standings) > 1:
        kind = Kind.ALL_LEVEL
    return Occasion(kind, tuple(one.seat for one in best), best[0].tally.total)


def unclaimed(state: State) -> Occasion | None:
    """Worth a word only once it has lasted, which is for the caller's clock to say."""
    is_idle = state.phase is Phase.CARD_UP and not (state.claims or state.doubted or state.debt)
    return Occasion(Kind.UNCLAIMED) if is_idle and state.flipped[-1].rank else None


def _of_event(event: e.Event, move: Move) -> Iterator[Occasion]:
    state = move.state
    match event:
        case e.Flipped(last=True) if len(state.flipped) > 1:
            yield Occasion(Kind.TOP_CARD)
        case e.Flipped() if _cards_unclaimed(move) == RUN:
            yield Occasion(Kind.QUIET_CARDS, number=RUN)
        case e.Given(int(giver), seat):
            yield from _grudge(move, giver, seat)
        case e.Settled(True, int(giver)):
            if (run := _honest_in_a_row(move, giver)) >= RUN:
                yield Occasion(Kind.HONEST_RUN, (giver,), run)
        case e.Charged(seat, sips, points, "wrong_call"):
            is_huge = sips + points >= _huge(state)
            yield Occasion(Kind.HUGE_CALL if is_huge else Kind.WRONG_CALL, (seat,), sips + points)
            if (run := _wrong_in_a_row(move, seat)) >= RUN:
                yield Occasion(Kind.WRONG_CALLS, (seat,), run)
        case e.Charged(seat, sips, points, "caught"):
            is_huge = sips + points >= _huge(state)
            yield Occasion(Kind.HUGE_BLUFF if is_huge else Kind.CAUGHT, (seat,), sips + points)
            if state.record.caught[seat] == RUN:
                yield Occasion(Kind.THIRD_BLUFF, (seat,), RUN)
        case e.Recalled(seat, misses) if state.rules.hand > 1 and misses in (0, state.rules.hand):
            yield Occasion(Kind.FORGOT_ALL if misses else Kind.PERFECT_MEMORY, (seat,), state.rules.hand)


def _huge(state: State) -> int:
    """Double the dearest card, so that a gentle house has its big moments too."""
    return min(max(2 * max(slot.worth for slot in state.layout.slots), HUGE_AT_LEAST), HUGE_AT_MOST)


def _events_back(move: Move) -> Iterator[e.Event]:
    """Of this deal, the latest first."""
    return (event for past in reversed(course(move)) for event in reversed(past.events))


def _wrong_in_a_row(move: Move, seat: int) -> int:
    calls = (one for one in _events_back(move) if isinstance(one, e.Settled) and seat in one.challengers)
    return len(list(takewhile(lambda call: call.proved, calls)))


def _honest_in_a_row(move: Move, giver: int) -> int:
    def is_theirs_caught(event: e.Event) -> bool:  # by the charge, since a giver may be named afterwards
        return isinstance(event, e.Charged) and event.cause == "caught" and event.seat == giver

    since = takewhile(lambda event: not is_theirs_caught(event), _events_back(move))
    return sum(isinstance(one, e.Settled) and one.proved and one.giver == giver for one in since)


def _cards_unclaimed(move: Move) -> int:
    """In a row, before the one just flipped."""
    quiet = list(takewhile(lambda event: not isinstance(event, e.Given), _events_back(move)))
    return sum(isinstance(event, e.Flipped) for event in quiet) - 1


def _grudge(move: Move, giver: int, seat: int) -> Iterator[Occasion]:
    def score(state: State) -> int:
        both_ways = [one.times for one in gives_between(state) if {one.giver, one.seat} == {giver, seat}]
        return sum(both_ways) if len(both_ways) == 2 else 0

    if score(move.before) < GRUDGE <= score(move.state):
        yield Occasion(Kind.GRUDGE, (giver, seat), score(move.state))


def _leader(state: State) -> int | None:
    first = [one.seat for one in ranking(state) if one.place == 1]
    return first[0] if len(first) == 1 else None


def _new_leader(move: Move) -> Iterator[Occasion]:
    """Only in the pyramid's second half: the lead means little before, or while some have yet to recall."""
    state = move.state
    matters = state.cards_left <= len(state.flipped) and state.phase is not Phase.RECALL
    if not (matters and move.has(e.Charged)) or (leader := _leader(state)) is None:
        return
    earlier = (_leader(past.before) for past in reversed(course(move)))
    if next((seat for seat in earlier if seat is not None), leader) != leader:
        yield Occasion(Kind.NEW_LEADER, (leader,), state.players[leader].game.total)
