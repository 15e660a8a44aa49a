"""Plays a deal's moves again after one has been changed, so that each still means what it meant.

"Cheers" meant one give, "busted" one call, "I pass" one drink and "two wrong" one player, whatever is newest
in the new course. Each move's own `before` and events tell which. Gives keep their ids for this. A move goes
with whatever it was about; any other that no longer fits is noted as lost. A question that nobody was asked
at the time waits until the end.
"""

from dataclasses import replace
from typing import NamedTuple

from . import commands as c
from . import deal, gives, timing
from . import events as e
from .cards import BLANK
from .moves import Move
from .refusals import Reason, Refused
from .state import Claim, Debt, Drink, Phase, State
from .step import Transitions, step
from .versions import TABLES

# The table has had the last word on these cards already.
_UNDOUBTED: Transitions = {c.Flip: (timing.ready_to_flip, deal.turn_up)}
# These go with what they were about, or are no longer needed. The table is asked before any other is dropped.
_NO_LOSS = (
    c.Response | c.Outcome | c.NameGiver | c.NobodyKnows | c.Redirect | c.Recalls
    | c.NextCard | c.StopBus | c.EndGame | c.SetTally | c.Setting
)  # fmt: skip

Played = tuple[c.Command, State, tuple[e.Event, ...]]


class Edit(NamedTuple):
    move: Move
    command: c.Command | None  # None drops the move
    before_it: bool = False  # the command goes in before the move, which stays
    without: int | None = None  # the give that a pair loses


class Replay:
    def __init__(self, state: State) -> None:
        self.last: Move | None = None
        self.lost: list[c.Command] = []
        self._state = state
        self._debts: dict[int, Debt] = {}  # that nobody knew of at the time, by claim
        self._claims: dict[int, int] = {}  # for each claim that was called, the one that is called now
        self._answers: dict[int, int] = {}  # for each give whose answer has moved, the give that has it now
        self._given: set[int] = set()
        self._called: set[int] = set()
        self._drinks = {p.last_drink: (seat, p.last_sips) for seat, p in enumerate(state.players)}

    def state_in_place_of(self, old: State) -> State:
        debts = (*self._state.debts, *self._debts.values())
        return self._state._replace(
            debts=debts, gives_made=old.gives_made, additions_made=old.additions_made, doubted=None
        )

    def play_all(self, moves: list[Move], edit: Edit, swap: Edit | None) -> None:
        """Raises Refused when the edit itself does not fit."""
        for move in moves:
            if move is edit.move and edit.command:
                self._play(self._changed(edit))
            if move is not edit.move or edit.before_it:
                self._play_if_it_fits(self._changed(swap) if swap and move is swap.move else move)

    def _changed(self, edit: Edit) -> Move:
        move, command = edit.move, edit.command
        assert command
        if isinstance(command, c.Response) and command.give is not None and move.answered:
            self._answers[move.answered.id] = command.give
        if isinstance(command, c.Give) and edit.without is not None:  # the gives after it move up
            gone, last = edit.without, move.state.gives_made
            self._answers |= {gone: -1} | {give: give - 1 for give in range(gone + 1, last)}
        before = move.settling  # a new verdict is on the same claim
        return replace(move, command=command, events=() if edit.before_it else move.events, before=before)

    def _play(self, move: Move) -> None:
        if move.has(e.FlipDoubted) or move.has(e.FlipDropped):
            return
        if late := [seat for seat in move.command.seats if seat >= len(self._state.players)]:
            raise Refused(Reason.JOINED_LATER, seat=late[0])
        before = self._with_debts_known_at(move)
        state, command = self._as_meant(move, before)
        command, after, events = self._carry_out(move, state, command)
        if before.challenges and isinstance(command, c.Flip | c.NextCard):
            # So that a late outcome finds its challenge.
            state, after = before, after._replace(unsettled=True)
        self._state = after
        self.last = Move(command, after, events, move.time, state, move.version, self.last)
        for give in after.gives:
            (self._called if give.challenged else self._given).add(give.id)
        self._drinks |= {one.drink: (one.seat, one.sips) for one in events if isinstance(one, e.Charged)}

    def _play_if_it_fits(self, move: Move) -> None:
        try:
            self._play(move)
        except Refused:
            if move.has(e.Flipped):
                raise Refused(Reason.NO_ROOM) from None
            if move.has(e.BusFlipped) and self._state.cards_left:
                raise Refused(Reason.BUS_BEGUN) from None
            if isinstance(move.command, c.Recall | c.Misses) and self._state.cards_left:
                raise Refused(Reason.RECALL_BEGUN) from None
            if self._is_a_loss(move):
                self.lost.append(move.in_full)

    def _is_a_loss(self, move: Move) -> bool:
        match move.command:
            case c.Challenge() if move.answered:
                return move.answered.id in self._given and self._give_now(move.answered.id) >= 0
            case c.Show() | c.Proved() | c.Busted() if claim := move.settling.called_claim:
                # The first card of a pair may have settled it by now.
                return not claim.turned and bool(self._calls_settled_by(move) & self._called)
        return not isinstance(move.command, _NO_LOSS)

    def _with_debts_known_at(self, move: Move) -> State:
        if self._state.debts or self._debts:
            self._debts |= {debt.claim.id: debt for debt in self._state.debts}
            known = [self._claim_now(debt.claim.id) for debt in move.before.debts]
            debts = tuple(self._debts.pop(claim) for claim in known if claim in self._debts)
            self._state = self._state._replace(debts=debts)
        return self._state

    def _as_meant(self, move: Move, state: State) -> tuple[State, c.Command]:
        command, then = move.command, move.before
        match command:
            case c.Yes():
                assert move.card
                return _without_challenges(state), c.Flip(move.card)
            case c.Flip() if Phase.BUS in (then.phase, state.phase):
                if then.phase is not state.phase:  # no card moves between the pyramid and the bus
                    raise Refused(Reason.NO_BUS if then.phase is Phase.BUS else Reason.NO_ROOM)
                return state._replace(additions_made=then.additions_made), command
            case c.Flip() | c.NextCard():
                return _without_challenges(state), command
            case c.Give():
                # "Next card" may have been said only because of a flip that never happened.
                phase = Phase.CARD_UP if state.phase is Phase.BETWEEN_CARDS else state.phase
                return state._replace(phase=phase, gives_made=then.gives_made), command
            case c.Plus() | c.SetTally() | c.Everyone():
                return state._replace(additions_made=then.additions_made), command
            case c.Accept() | c.Challenge():
                return state, self._same_give(move, command, state)
            case c.Redirect() if state.gives_made != then.gives_made:
                raise Refused(Reason.NO_OPEN_GIVE)
            case c.Show() | c.Proved() | c.Busted():
                state = self._same_claim_first(move, state)
                giver = _if_news(command.giver, state.claims[state.challenges[0]])
                return state, replace(command, giver=giver, give=None)
            case c.NameGiver() | c.NobodyKnows():
                if not state.debt or state.debt.claim.id != self._claim_now(then.debts[0].claim.id):
                    raise Refused(Reason.NOT_ASKED)
            case c.Recall() | c.Misses() if state.recall_queue[:1] != then.recall_queue[:1]:
                return step(state, c.Recalls(then.recall_queue[0]))[0], command
        return state, command

    def _carry_out(self, move: Move, state: State, command: c.Command) -> Played:
        if isinstance(command, c.Pass):
            return self._pass(move, state, command)
        if isinstance(command, c.Show):
            return command, *self._show(move, state, command)
        return command, *step(
            state, command, _UNDOUBTED if isinstance(command, c.Flip) else TABLES[move.version]
        )

    def _show(self, move: Move, state: State, command: c.Show) -> tuple[State, tuple[e.Event, ...]]:
        if state.flipped[-1] != BLANK:
            return _judged(move, state, command)
        # The verdict stands until the card has a name to judge it by.
        for event in move.events:
            if isinstance(event, e.Settled):
                return step(state, (c.Proved if event.proved else c.Busted)(command.giver))
        return state, move.events

    def _pass(self, move: Move, state: State, command: c.Pass) -> Played:
        """An answer follows its give, and "I pass" its drink. A pass by name is nobody else's."""
        drink = next(event.drink for event in move.events if isinstance(event, e.Passed))
        if move.answered:
            drink = Drink("give", self._give_now(move.answered.id))
        elif command.seat is None:
            drink = self._drink_now(drink)
        unpaid = {Drink("give", give.id): (give.seat, give.sips) for give in state.unanswered}
        owed = unpaid.get(drink) or self._drinks.pop(drink, None)
        if owed is None or not (move.answered or command.seat in (None, owed[0])):
            raise Refused(Reason.NOTHING_TO_PASS)
        seat, sips = owed
        meant = c.Pass(None if command.seat is None else seat)
        if drink in unpaid:
            return meant, *step(state, c.Pass(seat, drink.id))
        player = state.players[seat]
        events: list[e.Event] = []
        sips = player.last_sips if player.last_drink == drink else min(sips, player.game.sips)
        return meant, gives.pass_drink(state, seat, sips, drink, events.append), tuple(events)

    def _same_give(self, move: Move, response: c.Response, state: State) -> c.Response:
        assert move.answered
        give = gives.answered_give(state, c.Response(give=self._give_now(move.answered.id)))
        return replace(
            response, seat=give.seat, give=give.id, giver=_if_news(response.giver, state.claims[give.claim])
        )

    def _same_claim_first(self, move: Move, state: State) -> State:
        assert move.settling.called_claim
        for index in self._claims_meant(move, state):
            self._claims[move.settling.called_claim.id] = state.claims[index].id
            return state._replace(challenges=(index, *(i for i in state.challenges if i != index)))
        raise Refused(Reason.NO_CHALLENGE)

    def _claims_meant(self, move: Move, state: State) -> list[int]:
        """An outcome goes with its call."""
        calls = self._calls_settled_by(move)
        return [give.claim for give in state.gives if give.challenged and give.id in calls]

    def _calls_settled_by(self, move: Move) -> set[int]:
        return {self._give_now(give.id) for give in move.settling.called_gives}

    def _give_now(self, give: int) -> int:
        return self._answers.get(give, give)

    def _claim_now(self, claim: int) -> int:
        return self._claims.get(claim, claim)

    def _drink_now(self, drink: Drink) -> Drink:
        if drink.kind in ("give", "wrong_call"):
            return drink._replace(id=self._give_now(drink.id))
        return drink._replace(id=self._claim_now(drink.id)) if drink.kind == "caught" else drink


class ReplayOfVersion2(Replay):
    """A pass takes whatever drink is last, an outcome stays with its claim, and no card matches a blank."""

    def _changed(self, edit: Edit) -> Move:
        if isinstance(edit.command, c.Challenge) and (was := edit.move.answered):
            then = edit.move.before
            now = gives.answered_give(then, edit.command)
            self._claims[then.claims[was.claim].id] = then.claims[now.claim].id
        return super()._changed(edit)

    def _show(self, move: Move, state: State, command: c.Show) -> tuple[State, tuple[e.Event, ...]]:
        return _judged(move, state, command)

    def _pass(self, move: Move, state: State, command: c.Pass) -> Played:
        meant = self._same_give(move, command, state) if move.answered else command
        return meant, *step(state, meant, TABLES[move.version])

    def _claims_meant(self, move: Move, state: State) -> list[int]:
        assert move.settling.called_claim
        was = move.settling.called_claim.id
        return [
            at
            for claim in (was, self._claim_now(was))
            for at in state.challenges
            if state.claims[at].id == claim
        ]


def _if_news(giver: int | None, claim: Claim) -> int | None:
    """A giver first named in a move is still named there; any other name may have been put right."""
    return giver if claim.giver is None and giver not in claim.targets else None


def _judged(move: Move, state: State, show: c.Show) -> tuple[State, tuple[e.Event, ...]]:
    after, events = step(state, show, TABLES[move.version])
    if move.has(e.Settled) and isinstance(events[0], e.PartNamed):
        return step(state, c.Proved(show.giver))  # it looked wrong then, so no other card was turned
    return after, events


def _without_challenges(state: State) -> State:
    """The table moved on without an outcome, so the gives count as accepted."""
    if not state.challenges:
        return state
    return state._replace(challenges=(), gives=tuple(give._replace(challenged=False) for give in state.gives))
