"""The list of moves, and the ways to put one right. Only those that the game would take are offered."""

from functools import partial

from ..game import commands as c
from ..game import events as e
from ..game.cards import BLANK
from ..game.moves import Move, listed
from ..language.arithmetic import as_sums, rulings
from ..language.past_moves import described
from . import play_buttons
from .buttons import for_each_player, group, offer, pad
from .snapshot import Json, Snapshot

PAGE = 100  # moves on one sheet


def moves_sheet(now: Snapshot, skipped: int = 0) -> Json:
    """The newest first."""
    words, moves = now.words, list(enumerate(listed(now.last), start=1))[::-1]
    rows = [_row(now, number, move) for number, move in moves[skipped : skipped + PAGE]]
    if len(moves) > skipped + PAGE:
        rows.append({"id": f"?moves {skipped + PAGE}", "label": words("earlier_moves")})
    quick = offer(now, words("drop_challenge"), c.DropChallenge()) if now.state.challenges else []
    if now.last and isinstance(now.last.command, c.Show):
        quick += offer(now, words("was_next_card"), c.WasNextCard())
    if not now.state.challenges:
        quick += offer(now, words("late_proved"), c.Proved()) + offer(now, words("late_busted"), c.Busted())
    hint = words("moves_hint" if moves else "no_moves")
    return {"title": words("moves_title"), "hint": hint, "menu": quick, "rows": rows}


def move_sheet(now: Snapshot, number: int, time: str) -> Json | None:
    """A repair can renumber the moves, so one is known by its time as well."""
    moves = listed(now.last)
    if not (1 <= number <= len(moves) and str(moves[number - 1].time) == time):
        return None
    move, row = moves[number - 1], _row(now, number, moves[number - 1])
    drop = offer(now, now.words("drop_move"), c.DropMove(number), tone="pink")
    return {
        "title": row["label"],
        "hint": row["note"],
        "menu": _other_outcomes(now, number, move),
        "groups": _other_names_and_counts(now, number, move),
        "confirm": drop[0] if drop else None,
    }


def _other_outcomes(now: Snapshot, number: int, move: Move) -> list[Json]:
    words = now.words
    buttons: list[Json] = []
    if move.card or isinstance(move.command, c.Show):
        cards = pad(c.ChangeMove(number, card=BLANK), 1, "optional" if move.card else "none")
        sheet = {"id": f"change {number}", "title": words("change_title"), "pad": cards}
        buttons.append({"label": words("change_card"), **sheet})
    for proved in (not event.proved for event in move.events if isinstance(event, e.Settled)):
        label = words("was_proved" if proved else "was_busted")
        buttons += offer(now, label, c.ChangeMove(number, proved=proved))
    return buttons + offer(now, words("missed_card"), c.MissedCard(move=number))


def _other_names_and_counts(now: Snapshot, number: int, move: Move) -> list[Json]:
    words, change = now.words, partial(c.ChangeMove, number)
    players = partial(for_each_player, now, lambda seat: change(seat=seat))
    groups = _names_of_a_pair(now, number, move) or group(
        words("was_for" if move.has(e.Given) else "was_by"), players()
    )
    if move.has(e.Given) or move.has(e.Settled):
        groups += group(words("was_from"), for_each_player(now, lambda seat: change(giver=seat)))
    counts = [b for n in range(now.state.rules.hand + 1) for b in offer(now, str(n), change(count=n))]
    return groups + group(words("was_wrong"), counts)


def _names_of_a_pair(now: Snapshot, number: int, move: Move) -> list[Json]:
    def instead_of(wrong: int) -> list[Json]:
        players = for_each_player(now, lambda seat: c.ChangeMove(number, seat=seat, wrong=wrong))
        return group(now.words("instead_of", name=now.name(wrong)), players)

    targets = dict.fromkeys(move.command.targets) if isinstance(move.command, c.Give) else {}
    return [one for wrong in targets for one in instead_of(wrong)] if len(targets) > 1 else []


def card_sheet(now: Snapshot, place: int) -> Json | None:
    """For a card of the pyramid or the bus, counted in flipping order from 0."""
    for number, move in enumerate(listed(now.last), start=1):
        if move.card and len(move.before.turned_up) == place:
            return move_sheet(now, number, str(move.time))
    return _face_down_sheet(now) if place == len(now.state.flipped) else None


def _face_down_sheet(now: Snapshot) -> Json:
    """The next card may be face up on the table already."""
    words, places = now.words, []
    for number, move in enumerate(listed(now.last), start=1):
        if len(move.state.flipped) == len(now.state.flipped):
            label = words("missed_before", move=_label(now, move))
            places += offer(now, label, c.MissedCard(move=number))
    hint = words("missed_hint") if places else ""
    return {"title": words("face_down_title"), "hint": hint, "menu": play_buttons.flip(now), "rows": places}


def wrong_player_sheet(now: Snapshot) -> Json | None:
    words = now.words
    groups = group(words("was_meant"), for_each_player(now, c.Redirect))
    for number, move in reversed(list(enumerate(listed(now.last), start=1))):
        if isinstance(move.command, c.Give | c.Challenge | c.NameGiver):
            groups = _names_of_a_pair(now, number, move) or groups
            break
    if now.state.claims:
        give = now.state.claims[-1].id
        groups += group(words("was_from"), for_each_player(now, lambda seat: c.ChangeGiver(seat, give)))
    return {"title": words("wrong_player"), "groups": groups} if groups else None


def _label(now: Snapshot, move: Move) -> str:
    label = described(now.words.script, move.in_full, move.before._replace(players=now.shortened.players))
    if move.has(e.Recalled):
        label = now.words("recall_of", name=now.name(move.before.recall_queue[0]), result=label)
    return label[0].upper() + label[1:]


def _row(now: Snapshot, number: int, move: Move) -> Json:
    if move.has(e.Flipped):
        notes = [now.words("worth", amount=now.words.amount(move.state.slot.worth))]
    else:
        paid = (event for event in move.events if isinstance(event, e.Charged))
        notes = [now.words.owes(now.name(one.seat), one.sips, one.points) for one in paid]
    return {
        "id": f"?move {number} {move.time}",
        "label": _label(now, move),
        "note": " · ".join(notes),
        "sums": as_sums(now.words.script, rulings(move.events, move.state), move.state),
        "tone": "card-up" if move.card else None,
    }
