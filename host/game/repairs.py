"""Putting a slip right: finds the move that is meant, changes it, and plays the rest of the deal again."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from . import commands as c
from . import events as e
from .cards import BLANK, Card
from .moves import Move, course
from .refusals import Reason, Refused
from .replay import Edit, Replay, ReplayOfVersion2
from .state import State
from .swaps import counterpart
from .tally import quote


def is_repair(command: c.Command, state: State, version: int) -> bool:
    late_outcome = isinstance(command, c.Proved | c.Busted) and not state.challenges
    return late_outcome or (isinstance(command, c.Repair) and version > 1)


def repair(
    last: Move | None, state: State, command: c.Command, version: int
) -> tuple[State, tuple[e.Event, ...], Move | None]:
    """Returns the mended state, the events, and the last move of the mended course. Raises Refused."""
    moves = course(last)
    edit = _edit_for(command, moves)
    if edit.command == edit.move.command and not edit.before_it:
        raise Refused(Reason.ALREADY_SO)
    # From the start of the deal, because an earlier repair may have left a question open.
    replay = (Replay if version > 2 else ReplayOfVersion2)(moves[0].before)
    swap = counterpart(edit, moves) if version > 2 else None
    replay.play_all(moves, edit, swap)
    mended = replay.state_in_place_of(state)
    pairs = enumerate(zip(state.players, mended.players, strict=True))
    changes = tuple(
        (seat, new.night.minus(old.night)) for seat, (old, new) in pairs if new.night != old.night
    )
    swapped = None
    if swap and swap.command and swap.move.in_full not in replay.lost:
        swapped = swap.move.in_full, swap.command
    repaired = e.Repaired(command, changes, tuple(replay.lost), swapped)
    return mended, (repaired, *_offers_changed(state, mended)), replay.last


def _offers_changed(state: State, mended: State) -> Iterator[e.Given]:
    def offers(state: State) -> dict[int, e.Given]:
        return {
            g.id: e.Given(state.claims[g.claim].giver, g.seat, *quote(state, g)) for g in state.unanswered
        }

    were = offers(state)
    return (offer for give, offer in offers(mended).items() if offer != were.get(give))


def _edit_for(command: c.Command, moves: list[Move]) -> Edit:
    match command:
        case c.ChangeCard(card, old):
            return _with_card(_flip_of(old, moves), card)
        case c.MissedCard(old, number):
            later = _flip_of(old, moves) if number is None else _numbered(number, moves)
            if not (later.card or isinstance(later.command, c.Give)):
                raise Refused(Reason.DOES_NOT_FIT)
            return Edit(later, c.Flip(BLANK), before_it=True)
        case c.DropCard(old):
            return Edit(_flip_of(old, moves), None)
        case c.Redirect(seat):
            naming = _latest(moves, _is(c.Give, c.Challenge, c.NameGiver, c.Redirect), Reason.NO_GIVE_YET)
            return _with_seat(naming, seat, moves)
        case c.ChangeGiver(seat, None):
            return _with_giver(_latest(moves, _names_giver, Reason.NO_GIVER_NAMED), seat, moves)
        case c.ChangeGiver(seat, int(give)):
            return _with_giver(_maker_of(give, moves), seat, moves)
        case c.DropGive(seat):
            return _without_give_to(seat, moves)
        case c.DropChallenge():
            return Edit(_latest(moves, _is(c.Challenge), Reason.NO_CALL), None)
        case c.WasNextCard():
            shown = _latest(moves, _is(c.Show, c.Proved, c.Busted), Reason.NOTHING_SHOWN)
            if not isinstance(shown.command, c.Show):
                raise Refused(Reason.NOTHING_SHOWN)
            if not shown.before.cards_left:
                raise Refused(Reason.NO_ROOM)
            return Edit(shown, c.Flip(shown.command.cards[-1]))
        case c.Proved() | c.Busted():
            return Edit(_latest(moves, _left_a_challenge, Reason.NO_CHALLENGE), command, before_it=True)
        case c.DropMove(number):
            return Edit(_numbered(number, moves), None)
    assert isinstance(command, c.ChangeMove)
    return _changed(_numbered(command.move, moves), command, moves)


def _changed(move: Move, change: c.ChangeMove, moves: list[Move]) -> Edit:
    if change.card:
        return _with_card(move, change.card)
    if change.seat is not None and change.wrong is not None:
        return _instead_of(move, change.wrong, change.seat)
    if change.seat is not None:
        return _with_seat(move, change.seat, moves)
    if change.giver is not None:
        return _with_giver(move, change.giver, moves)
    if change.proved is not None and move.has(e.Settled) and isinstance(move.command, c.Outcome):
        return Edit(move, (c.Proved if change.proved else c.Busted)(move.command.giver))
    if change.count is not None and move.has(e.Recalled):
        return Edit(move, c.Misses(change.count))
    raise Refused(Reason.DOES_NOT_FIT)


def _with_card(move: Move, card: Card) -> Edit:
    if move.card:
        return Edit(move, c.Flip(card))
    if isinstance(move.command, c.Show):
        return Edit(move, replace(move.command, cards=(*move.command.cards[:-1], card)))
    raise Refused(Reason.DOES_NOT_FIT)


def _with_seat(move: Move, seat: int, moves: list[Move]) -> Edit:
    match command := move.command:
        case c.Give():
            return _with_target_at(move, -1, seat)
        case c.NameGiver() | c.Redirect() | c.Plus() | c.Minus() | c.SetTally():
            return Edit(move, replace(command, seat=seat))
        case c.NobodyKnows():
            return Edit(move, c.NameGiver(seat))
        case c.Response() if answered := move.answered:
            if answered.seat == seat:
                raise Refused(Reason.ALREADY_SO)
            if theirs := [give for give in move.before.unanswered if give.seat == seat]:
                return Edit(move, type(command)(seat, theirs[-1].id))
            return _with_target(answered.id, seat, moves)  # they had no give, so this one was theirs
    raise Refused(Reason.DOES_NOT_FIT)


def _with_target(give: int, seat: int, moves: list[Move]) -> Edit:
    for move in reversed(moves):
        if isinstance(move.command, c.Redirect) and move.before.gives_made == give + 1:
            return Edit(move, c.Redirect(seat))
    move = _maker_of(give, moves)
    return _with_target_at(move, give - move.before.gives_made, seat)


def _instead_of(move: Move, wrong: int, seat: int) -> Edit:
    if not isinstance(move.command, c.Give) or wrong not in move.command.targets:
        raise Refused(Reason.DOES_NOT_FIT)
    return _with_target_at(move, move.command.targets.index(wrong), seat)


def _with_target_at(move: Move, place: int, seat: int) -> Edit:
    assert isinstance(move.command, c.Give)
    targets = list(move.command.targets)
    targets[place] = seat
    return Edit(move, replace(move.command, targets=tuple(targets)))


def _without_give_to(seat: int, moves: list[Move]) -> Edit:
    for move in reversed(moves):
        if isinstance(give := move.command, c.Give) and seat in give.targets:
            place = max(at for at, target in enumerate(give.targets) if target == seat)
            others = give.targets[:place] + give.targets[place + 1 :]
            kept = replace(give, targets=others, shares=None) if others else None
            return Edit(move, kept, without=move.before.gives_made + place)
    raise Refused(Reason.NOTHING_GIVEN, seat=seat)


def _with_giver(move: Move, giver: int | None, moves: list[Move]) -> Edit:
    if move.has(e.Settled) and move.settling.called_claim:
        move = _maker_of(move.settling.called_claim.id, moves)
    if isinstance(move.command, c.Give):
        return Edit(move, replace(move.command, giver=giver))
    if isinstance(move.command, c.NameGiver | c.NobodyKnows):
        return Edit(move, None if giver is None else c.NameGiver(giver))
    raise Refused(Reason.DOES_NOT_FIT)


def _flip_of(rank: int | None, moves: list[Move]) -> Move:
    return _latest(
        moves, lambda move: bool(move.card and rank in (None, move.card.rank)), Reason.NOTHING_FLIPPED
    )


def _maker_of(give: int, moves: list[Move]) -> Move:
    def made_it(move: Move) -> bool:
        return isinstance(move.command, c.Give) and move.before.gives_made <= give < move.state.gives_made

    return _latest(moves, made_it, Reason.NO_GIVE_YET)


def _numbered(number: int, moves: list[Move]) -> Move:
    listed = [move for move in moves if move.is_listed]
    if not 1 <= number <= len(listed):
        raise Refused(Reason.NO_SUCH_MOVE, count=len(listed))
    return listed[number - 1]


def _latest(moves: list[Move], fits: Callable[[Move], bool], otherwise: Reason) -> Move:
    for move in reversed(moves):
        if fits(move):
            return move
    raise Refused(otherwise)


def _is(*kinds: type[c.Command]) -> Callable[[Move], bool]:
    return lambda move: isinstance(move.command, kinds)


def _names_giver(move: Move) -> bool:
    named = (event.giver is not None for event in move.events if isinstance(event, e.Given | e.Settled))
    return isinstance(move.command, c.NameGiver) or any(named)


def _left_a_challenge(move: Move) -> bool:
    return isinstance(move.command, c.Flip | c.NextCard) and bool(move.before.challenges)
