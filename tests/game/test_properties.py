import pytest

from pyramid_host.game import commands as c
from pyramid_host.game import events as e
from pyramid_host.game.cards import Card
from pyramid_host.game.history import advance
from pyramid_host.game.refusals import Refused
from pyramid_host.game.state import Phase
from pyramid_host.game.step import TRANSITIONS, expected, step
from tests.game.wander import wander

SEEDS = range(40)


def moments(seeds=SEEDS):
    return (moment for seed in seeds for moment in wander(seed))


def test_the_walk_reaches_every_command_and_phase():
    done = [(type(command), before.phase) for _, before, command, out in moments() if isinstance(out, tuple)]
    assert {kind for kind, _ in done} == {*TRANSITIONS, c.Undo, c.Redo}
    assert {phase for _, phase in done} == set(Phase)


def test_undo_restores_the_state_exactly_and_redo_brings_it_back():
    for history, before, command, outcome in moments():
        if not isinstance(outcome, Refused) and not isinstance(command, c.Undo | c.Redo):
            after = history.state
            history.apply(c.Undo())
            assert history.state == before
            history.apply(c.Redo())
            assert history.state == after


def test_undo_goes_all_the_way_back():
    *_, (history, _, _, _) = wander(1, steps=2000)
    end, depth = history.state, len(list(history.moves()))
    for _ in range(depth):
        history.apply(c.Undo())
    assert history.state == history.opening
    for _ in range(depth):
        history.apply(c.Redo())
    assert history.state == end


def test_a_refused_command_changes_nothing():
    for seed in SEEDS:
        could_redo = False
        for history, before, _, outcome in wander(seed):
            if isinstance(outcome, Refused):
                assert (history.state, history.can_redo) == (before, could_redo)
            could_redo = history.can_redo


def test_only_expected_commands_are_carried_out():
    for _, before, command, outcome in moments():
        if not isinstance(outcome, Refused):
            assert type(command) in expected(before) | {c.Undo, c.Redo}


def test_the_tally_moves_only_as_announced_and_within_the_limits():
    for history, before, command, outcome in moments():
        if isinstance(outcome, Refused) or isinstance(command, c.Undo | c.Redo | c.Pass | c.Minus):
            continue
        if isinstance(command, c.SetTally):
            assert history.state.players[command.seat].game.total == command.number
            continue
        if isinstance(outcome[0], e.Repaired):
            gains = {
                seat: new.night.minus(old.night)
                for seat, (old, new) in enumerate(zip(before.players, history.state.players, strict=True))
            }
            assert dict(outcome[0].changes) == {seat: gain for seat, gain in gains.items() if any(gain)}
            continue
        care, charges = before.care, [event for event in outcome if isinstance(event, e.Charged)]
        for seat, (old, new) in enumerate(zip(before.players, history.state.players, strict=False)):
            own = [charge for charge in charges if charge.seat == seat]
            assert new.night == old.night.plus(sum(x.sips for x in own), sum(x.points for x in own))
            assert min(*new.night, *new.game) >= 0
            assert care.limit_per_player is None or new.night.sips <= max(
                care.limit_per_player, old.night.sips
            )
            assert care.limit_per_penalty is None or all(x.sips <= care.limit_per_penalty for x in own)
            assert not (care.family or old.for_points) or new.night.sips == old.night.sips


def test_a_repair_that_is_put_back_leaves_the_state_as_it_was():
    """So replaying a deal, with all its earlier repairs, changes nothing by itself."""
    tried = 0
    for history, *_ in moments(range(20)):
        state, last = history.state, history.last
        if (
            last
            and last.has(e.Repaired)
            and state.flipped
            and state.turned_up[-1].rank
            and not state.challenges
        ):
            there = advance(
                last,
                state,
                c.ChangeCard(Card(state.turned_up[-1].rank, "c" if state.turned_up[-1].suit != "c" else "d")),
            )
            back = advance(there, there.state, c.ChangeCard(state.turned_up[-1]))
            assert back.state == state
            tried += 1
    assert tried > 50


def onward(state):
    if state.doubted:
        return c.Yes()
    if state.debt:
        targets = state.debt.claim.targets
        return c.NameGiver(next(seat for seat in range(len(state.players)) if seat not in targets))
    if state.challenges:
        return c.Busted()
    if state.phase is Phase.RECALL:
        return c.Misses(0)
    return c.Flip(Card(2)) if state.cards_left or state.phase is Phase.BUS else c.NextCard()


@pytest.mark.parametrize("seed", range(12))
def test_every_state_has_a_way_to_the_end_without_giving_up(seed):
    for history, *_ in wander(seed):
        state = history.state
        for _ in range(100):
            if state.phase in (Phase.GAME_OVER, Phase.DEAL_OVER):
                break
            state, _ = step(state, onward(state))
        assert state.phase in (Phase.GAME_OVER, Phase.DEAL_OVER)
