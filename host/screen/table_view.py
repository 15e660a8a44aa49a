"""All that the table's screen shows during a night."""

from ..game import commands as c
from ..game.bus import COSTS, FIRST_CARDS
from ..game.state import Phase, Ride
from ..language import requests as r
from ..language.canonical import card_words
from . import play_buttons
from .buttons import asking_first, for_each_player, in_place, menu, name_form, offer, tap
from .captions import captions_view
from .messages import AddGuests, as_tap
from .moment_view import face, moment_view
from .snapshot import Json, Snapshot
from .tallies import standing


def table_view(now: Snapshot) -> Json:
    state, words = now.state, now.words
    return {
        "stage": "recap" if state.phase is Phase.GAME_OVER else "play",
        "number": now.number,
        "turn": now.turn,
        "paused": now.paused,
        "game": words(state.rules.game),
        "progress": _progress(now),
        "pyramid": _bus(now, state.ride) if state.ride else _pyramid(now),
        "moment": moment_view(now),
        "flourish": now.flourish,
        "gives": [play_buttons.open_give(now, opened, can_settle=True) for opened in state.gives],
        "unit": words("sips"),
        "players": [standing(now, seat) | {"id": f"?player {seat}"} for seat in range(len(state.players))],
        "join": [name_form("join", words("join"), words("join_title"), as_tap(AddGuests("")))],
        "dock": _dock(now),
        "bar": [
            {"label": words("undo"), "key": "u", "tap": tap(c.Undo()), "disabled": not now.last},
            {"label": words("redo"), "tap": tap(c.Redo()), "disabled": not now.can_redo},
            {"label": words("moves"), "key": "l", "id": "?moves 0"},
            {"label": words("rules"), "id": "?rules"},
        ],
        "more": {"label": words("more"), "key": "m", "id": "?more"},
        **captions_view(now.captions, words, [player.name for player in state.players]),
        "examples": now.examples,
        "mode": now.mode,
        "recap": now.recap,
        "recaps_asked": now.recaps_asked,
    }


def _progress(now: Snapshot) -> str:
    state, words = now.state, now.words
    if state.phase in (Phase.CARD_UP, Phase.BETWEEN_CARDS):
        stage = words("at_card", number=len(state.flipped), cards=len(state.layout.slots))
    else:
        stage = words(f"at_{state.phase}")
    return words("in_game", number=state.games_started, stage=stage) if state.games_started > 1 else stage


def _pyramid(now: Snapshot) -> Json:
    return {"inverted": now.state.rules.inverted, "rows": _rows(now), "label": _pyramid_in_words(now)}


def _bus(now: Snapshot, ride: Ride) -> Json:
    """In the pyramid's place, from the top left."""
    up, before = len(ride.cards), len(now.state.flipped)
    marks = {up: "next", up - 1: "current"} if now.state.phase is Phase.BUS else {}
    cards = [
        face(card) | {"worth": COSTS.get(card.rank), "id": f"?card {before + place}"}
        for place, card in enumerate(ride.cards)
    ]
    cards = [card | {"mark": marks.get(place)} for place, card in enumerate(cards + [{}] * ride.cards_left)]
    flipped = now.words("flipped" if up else "none_flipped", cards=", ".join(map(card_words, ride.cards)))
    return {
        "inverted": True,
        "kind": "bus",
        "rows": [cards[first : first + FIRST_CARDS] for first in range(0, ride.length, FIRST_CARDS)],
        "label": f"{now.words('bus_of', cards=now.words.amount(ride.length, 'card'))} {flipped}",
    }


def _rows(now: Snapshot) -> list[list[Json]]:
    """The widest first."""
    state = now.state
    rows: list[list[Json]] = [[] for _ in range(state.layout.rows)]
    up = len(state.flipped)
    marks = {up: "next", up - 1: "current" if state.phase is Phase.CARD_UP else None}
    for place, slot in enumerate(state.layout.slots):
        card = face(state.flipped[place]) if place < up else {}
        card |= {"id": f"?card {place}"} if place <= up and state.flipped else {}
        rows[slot.row - 1].append(
            card | {"worth": slot.worth, "sideways": slot.sideways, "mark": marks.get(place)}
        )
    return rows


def _pyramid_in_words(now: Snapshot) -> str:
    state, words = now.state, now.words
    parts = [
        words("pyramid_of", cards=words.amount(len(state.layout.slots), "card")),
        words(
            "flipped" if state.flipped else "none_flipped", cards=", ".join(map(card_words, state.flipped))
        ),
    ]
    if state.cards_left:
        parts.append(words("next_worth", worth=state.layout.slots[len(state.flipped)].worth))
    return " ".join(parts)


def _dock(now: Snapshot) -> list[Json]:
    if now.paused and not now.question:
        return offer(now, now.words("resume"), r.Resume(), key="r", tone="gold")
    return play_buttons.answers(now) or play_buttons.recall(now) or _on_a_card(now) or _between_deals(now)


def _on_a_card(now: Snapshot) -> list[Json]:
    """Always four buttons, with Give as the last, so that none moves while a card is played."""
    state, words = now.state, now.words
    if state.phase not in (Phase.CARD_UP, Phase.BETWEEN_CARDS) and not state.debt:
        return []
    wrong_player: Json = {"id": "?wrong-player", "label": words("wrong_player"), "disabled": not state.claims}
    if state.debt:
        givers = for_each_player(now, c.NameGiver)
        first = menu("giver", words("name_giver"), words("name_giver_title"), givers, key="w", tone="gold")
        first += [*offer(now, words("nobody_knows"), c.NobodyKnows()), wrong_player]
    elif not (first := play_buttons.show(now)):
        ending = "to_recall" if state.rules.recall else "to_bus" if state.rules.bus else "end_deal"
        onward = words("next_card" if state.cards_left else ending)
        first = [
            *in_place(play_buttons.flip(now), words("flip")),
            *in_place(
                offer(now, onward, c.NextCard(), key="n", tone="plain" if state.cards_left else "gold"),
                onward,
            ),
            wrong_player,
        ]
    return first + in_place(play_buttons.give(now, None), words("give"))


def _between_deals(now: Snapshot) -> list[Json]:
    state, words = now.state, now.words
    if state.phase is Phase.BUS:
        return play_buttons.flip(now) + offer(now, words("stop_bus"), c.StopBus(), tone="plain")
    if state.phase is Phase.DEALING:
        dock: list[Json] = [*play_buttons.flip(now), {"id": "?set-up", "label": words("set_up")}]
        if seconds := state.rules.look_seconds:
            dock += offer(now, words("start_count"), r.Count(seconds), tone="sky")
    else:
        again = words("deal_again" if state.phase is Phase.DEAL_OVER else "play_again")
        dock = offer(now, again, c.DealAgain(), key="d", tone="gold")
    for rules in state.rulebook:
        if rules.game != state.rules.game:
            dock += offer(now, words("switch_to", game=words(rules.game)), c.NewGame(rules.game))
    return dock + (asking_first(now, "end_game", c.EndGame()) if state.phase is Phase.DEAL_OVER else [])
