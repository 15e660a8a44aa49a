"""Buttons, described for the page. One either sends its `tap`, or opens a sheet that completes one.

A sheet stays open for as long as the views hold a button with its `id`, so an id names what it is about.
"""

from collections.abc import Iterable

from ..game import commands as c
from ..game.state import OpenGive, Presence
from ..game.tally import quote
from ..language.canonical import canonical
from ..storage.codec import to_json
from .colours import colour
from .sight import Json, Sight


def tap(command: c.Command) -> Json:
    return {"do": type(command).__name__, **to_json(command)}


def offer(sight: Sight, label: str, command: c.Command, **looks: object) -> list[Json]:
    """The button, if the command would be carried out."""
    return [{"label": label, "tap": tap(command), **looks}] if sight.allows(command) else []


def menu(about: str, label: str, title: str, buttons: list[Json], **looks: object) -> list[Json]:
    return [{"id": about, "label": label, "title": title, "menu": buttons, **looks}] if buttons else []


def for_each_player(sight: Sight, commands: Iterable[tuple[int, c.Command]]) -> list[Json]:
    return [b for seat, one in commands for b in offer(sight, sight.name(seat), one, colour=colour(seat))]


def answers(sight: Sight) -> list[Json]:
    """To a question of the host's, or of the game's."""
    commands = sight.question.answers if sight.question else (c.Yes(), c.No())
    buttons = []
    for command in commands:
        label = canonical(command, sight.state)
        looks = {"key": label[0]} if isinstance(command, c.Yes | c.No) else {}
        tone = "plain" if command == c.No() else "gold"
        buttons += offer(sight, label[0].upper() + label[1:], command, tone=tone, **looks)
    return buttons


def flip(sight: Sight) -> list[Json]:
    if c.Flip not in sight.expected:
        return []
    return _pad(
        f"flip {len(sight.state.flipped)}",
        "Flip a card",
        "Which card came up?",
        c.Flip,
        1,
        "optional",
        key="f",
        tone="gold",
    )


def give(sight: Sight, label: str, giver: int | None) -> list[Json]:
    state = sight.state
    targets = [seat for seat in state.playing if sight.allows(c.Give((seat,), giver))]
    if not targets:
        return []
    picker = {
        "tap": tap(c.Give((), giver)),
        "players": [{"seat": seat, "label": sight.name(seat), "colour": colour(seat)} for seat in targets],
        "ask_giver": giver is None,
        "several": state.rules.pairs or state.rules.split,
    }
    title = f"Give {sight.words.amount(state.slot.worth)} to…"
    return [
        {
            "id": f"give {len(state.flipped)}",
            "label": label,
            "title": title,
            "give": picker,
            "key": "g",
            "tone": "sky",
        }
    ]


def show(sight: Sight) -> list[Json]:
    state, claim = sight.state, sight.state.called_claim
    if claim is None or c.Show not in sight.expected:
        return []
    about = f"show {len(state.flipped)} {state.challenges[0]} {claim.cards}"
    return [
        *offer(sight, "Proved", c.Proved(), key="p", tone="mint"),
        *offer(sight, "Busted", c.Busted(), key="x", tone="pink"),
        *_pad(
            about, "Show a card", "What was turned over?", c.Show, claim.cards, "none", key="s", tone="plain"
        ),
    ]


def recall(sight: Sight) -> list[Json]:
    state, hand = sight.state, sight.state.rules.hand
    if c.Recall not in sight.expected:
        return []
    seat, suits = state.recall_queue[0], "needed" if state.rules.recall_suits else "none"
    label = "Turn them over" if state.remembered else "Name the cards"
    title = f"What does {sight.name(seat)} {'really have' if state.remembered else 'remember'}?"
    counts = [b for count in range(1, hand + 1) for b in offer(sight, f"{count} wrong", c.Misses(count))]
    return [
        *_pad(f"recall {seat} {label}", label, title, c.Recall, hand, suits, key="c", tone="gold"),
        *offer(sight, "All correct", c.Misses(0), key="a", tone="mint"),
        *menu(f"misses {seat}", "Some wrong", "How many were wrong?", counts, key="w", tone="pink"),
    ]


def open_give(sight: Sight, opened: OpenGive) -> Json:
    state, words, name = sight.state, sight.words, sight.name(opened.seat)
    giver, owed = state.claims[opened.claim].giver, quote(state, opened)
    this = {"seat": opened.seat, "give": opened.id}
    buttons = offer(sight, words("Drink") if owed.sips else "Take it", c.Accept(**this), key="d", tone="mint")
    buttons += offer(sight, words("Bullshit!"), c.Challenge(**this), key="b", tone="pink")
    buttons += offer(sight, "Pass", c.Pass(**this)) if owed.sips else []
    return {
        "id": f"answer {opened.id} {opened.seat} {len(state.flipped)}",
        "name": name,
        "colour": colour(opened.seat),
        "amount": opened.sips,
        "from": "" if giver is None else f"from {sight.name(giver)}",
        "called": opened.challenged,
        "title": words.owes(name, *owed),
        "menu": buttons,
    }


def own_choices(sight: Sight, seat: int) -> list[Json]:
    """What players may decide for themselves."""
    player, words = sight.state.players[seat], sight.words
    buttons = []
    if not any(opened.seat == seat for opened in sight.state.unanswered):
        buttons += offer(sight, f"Pass on the last {words.amount(player.last_sips)}", c.Pass(seat))
    buttons += offer(sight, "Play for points", c.ForPoints(seat))
    buttons += offer(sight, words("Play for sips"), c.ForSips(seat))
    buttons += offer(sight, "Sit out", c.SitOut(seat)) if player.presence is Presence.PLAYING else []
    return buttons + offer(sight, "Come back in", c.Rejoin(seat), tone="mint")


def _pad(
    about: str, label: str, title: str, kind: type[c.Command], count: int, suits: str, **looks: object
) -> list[Json]:
    pad = {
        "tap": {"do": kind.__name__},
        "field": "card" if kind is c.Flip else "cards",
        "count": count,
        "fewer": kind is c.Show,  # one wrong card settles a pair
        "suits": suits,
    }
    return [{"id": about, "label": label, "title": title, "pad": pad, **looks}]
