"""Plays a deal's moves again after one has been changed, so that each still means what it meant.

"Cheers" meant one give, "busted" one claim, and "two wrong" one player, whatever is newest in the new course.
Each move's own `before` tells which. Gives keep their ids for this. A move that has lost its point is left
out, and a question that nobody was asked at the time waits until the end.
"""

from dataclasses import replace

from . import commands as c
from . import deal, timing
from . import events as e
from .gives import answered_give
from .moves import Move
from .refusals import Reason, Refused
from .state import Debt, Phase, State
from .step import Transitions, step
from .versions import TABLES

# The table has had the last word on these cards already.
_UNDOUBTED: Transitions = {c.Flip: (timing.ready_to_flip, deal.turn_up)}


class Replay:
    def __init__(self, state: State, last: Move | None) -> None:
        self.last = last
        self.lost = 0  # gives
        self._state = state
        self._debts: dict[int, Debt] = {}  # that nobody knew of at the time, by claim
        self._claims: dict[int, int] = {}  # for each claim that was called, the one that is called now

    def state(self, gives_made: int) -> State:
        debts = (*self._state.debts, *self._debts.values())
        return self._state._replace(debts=debts, gives_made=gives_made, doubted=None)

    def play(self, move: Move) -> None:
        """Raises Refused."""
        if move.has(e.FlipDoubted) or move.has(e.FlipDropped):
            return
        if late := [seat for seat in move.command.seats if seat >= len(self._state.players)]:
            raise Refused(Reason.JOINED_LATER, seat=late[0])
        before = self._with_debts_known_at(move)
        state, command = self._as_meant(move, before)
        if isinstance(command, c.Flip):
            after, events = step(state, command, _UNDOUBTED)
        else:
            after, events = step(state, command, TABLES[move.version])
        if move.has(e.Settled) and isinstance(events[0], e.PartNamed):
            after, events = step(state, c.Proved())  # it looked wrong then, so no other card was turned
        if before.challenges and isinstance(command, c.Flip | c.NextCard):
            state, after = (
                before,
                after._replace(unsettled=True),
            )  # so that a late outcome finds its challenge
        self._state = after
        self.last = Move(command, after, events, move.time, state, move.version, self.last)

    def play_if_it_fits(self, move: Move) -> None:
        try:
            self.play(move)
        except Refused:
            if move.card:
                raise Refused(Reason.NO_ROOM) from None
            if isinstance(move.command, c.Recall | c.Misses) and self._state.cards_left:
                raise Refused(Reason.RECALL_BEGUN) from None
            self.lost += isinstance(move.command, c.Give)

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
            case c.Flip() | c.NextCard():
                return _without_challenges(state), command
            case c.Give():
                # "Next card" may have been said only because of a flip that never happened.
                phase = Phase.CARD_UP if state.phase is Phase.BETWEEN_CARDS else state.phase
                return state._replace(phase=phase, gives_made=then.gives_made), command
            case c.Response() if len(move.state.unanswered) < len(then.unanswered):
                return state, self._same_give(command, then, state)
            case c.Redirect() if state.gives_made != then.gives_made:
                raise Refused(Reason.NO_OPEN_GIVE)
            case c.Show() | c.Proved() | c.Busted():
                return self._same_claim_first(then, state), command
            case c.NameGiver() | c.NobodyKnows():
                if not state.debt or state.debt.claim.id != self._claim_now(then.debts[0].claim.id):
                    raise Refused(Reason.NOT_ASKED)
            case c.Recall() | c.Misses() if state.recall_queue[:1] != then.recall_queue[:1]:
                return step(state, c.Recalls(then.recall_queue[0]))[0], command
        return state, command

    def _same_give(self, response: c.Response, then: State, state: State) -> c.Response:
        was = answered_give(then, response)
        give = answered_give(state, c.Response(give=was.id))
        return replace(response, seat=give.seat, give=give.id)

    def follow_call(self, old: Move, new: Move) -> None:
        """The outcome of a challenge goes with it to another claim."""
        assert isinstance(old.command, c.Challenge) and isinstance(new.command, c.Challenge)
        was, now = (old.before.claims[answered_give(old.before, m).claim] for m in (old.command, new.command))
        self._claims[was.id] = now.id

    def _same_claim_first(self, then: State, state: State) -> State:
        assert then.called_claim
        for claim in (then.called_claim.id, self._claim_now(then.called_claim.id)):
            for index in state.challenges:
                if state.claims[index].id == claim:
                    self._claims[then.called_claim.id] = claim
                    return state._replace(challenges=(index, *(i for i in state.challenges if i != index)))
        raise Refused(Reason.NO_CHALLENGE)

    def _claim_now(self, claim: int) -> int:
        return self._claims.get(claim, claim)


def _without_challenges(state: State) -> State:
    """The table moved on without an outcome, so the gives count as accepted."""
    if not state.challenges:
        return state
    return state._replace(challenges=(), gives=tuple(give._replace(challenged=False) for give in state.gives))
