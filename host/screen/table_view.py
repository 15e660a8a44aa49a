"""All that the table's screen shows during a night."""

from functools import partial

from ..game import commands as c
from ..game.state import Phase, Presence, State
from ..language import reports
from ..language import requests as r
from . import buttons
from .buttons import menu, offer
from .colours import colour
from .moment import face, moment
from .sight import Json, Sight

_PRESENCE = {Presence.PLAYING: "", Presence.SITTING_OUT: "sitting out", Presence.LEFT: "left"}


def table_view(sight: Sight) -> Json:
    state, words = sight.state, sight.words
    return {
        "stage": "recap" if state.phase is Phase.GAME_OVER else "play",
        "number": sight.number,
        "turn": sight.turn,
        "game": words(state.rules.game.capitalize()),
        "progress": _progress(state),
        "pyramid": {"inverted": state.rules.inverted, "rows": _rows(state)},
        "moment": vars(moment(sight)),
        "gives": [buttons.open_give(sight, opened) for opened in state.gives],
        "unit": words("Sips"),
        "players": [standing(sight, seat) | _player_menu(sight, seat) for seat in range(len(state.players))],
        "join": _name_form(sight, "join", "Add a player", "Who is joining?", c.Join("")),
        "dock": _dock(sight),
        "undo": buttons.tap(c.Undo()) if sight.last else None,
        "redo": buttons.tap(c.Redo()) if sight.can_redo else None,
        "more": {"id": "more", "label": "More", "title": "More", "groups": _more(sight), "key": "m"},
        "rules": {
            "id": "rules",
            "label": "Rules",
            "title": "Tonight’s rules",
            "text": reports.rules_in_force(words.script, state),
            "menu": offer(sight, "Read them aloud", r.Tell("rules"), tone="gold"),
        },
        "said": sight.said,
        "heard": _heard(sight),
        "examples": sight.examples,
        "mode": sight.mode,
        "recap": sight.recap,
    }


def standing(sight: Sight, seat: int) -> Json:
    player = sight.state.players[seat]
    return {
        "name": player.name,
        "colour": colour(seat),
        "total": player.game.total,
        "points": sight.words.points_in(player.game),
        "night": player.night.total if sight.state.games_started > 1 else None,
        "note": _PRESENCE[player.presence] or ("for points" if player.for_points else ""),
        "away": player.presence is not Presence.PLAYING,
    }


def _progress(state: State) -> str:
    size = len(state.layout.slots)
    stages = {
        Phase.DEALING: "Dealing",
        Phase.RECALL: "Recall",
        Phase.DEAL_OVER: "Deal over",
        Phase.GAME_OVER: "Recap",
    }
    stage = stages.get(state.phase, f"Card {len(state.flipped)} of {size}")
    return f"Game {state.games_started} · {stage}" if state.games_started > 1 else stage


def _rows(state: State) -> list[list[Json]]:
    """The widest first."""
    rows: list[list[Json]] = [[] for _ in range(state.layout.rows)]
    up = len(state.flipped)
    marks = {up: "next", up - 1: "current" if state.phase is Phase.CARD_UP else None}
    for index, slot in enumerate(state.layout.slots):
        card = face(state.flipped[index]) if index < up else {}
        rows[slot.row - 1].append(
            card | {"worth": slot.worth, "sideways": slot.sideways, "mark": marks.get(index)}
        )
    return rows


def _dock(sight: Sight) -> list[Json]:
    state = sight.state
    if sight.paused:
        return offer(sight, "Resume", r.Resume(), key="r", tone="gold")
    if answers := buttons.answers(sight):
        return answers
    everyone = range(len(state.players))
    givers = buttons.for_each_player(sight, ((seat, c.NameGiver(seat)) for seat in everyone))
    others = buttons.for_each_player(sight, ((seat, c.Redirect(seat)) for seat in everyone))
    onward = "Next card" if state.cards_left else "Start the recall" if state.rules.recall else "End the deal"
    dock = [
        *menu(f"giver {state.debt}", "Name the giver", "Who gave it?", givers, key="w", tone="gold"),
        *buttons.show(sight),
        *buttons.recall(sight),
        *buttons.flip(sight),
        *buttons.give(sight, "Give", None),
        *offer(sight, onward, c.NextCard(), key="n", tone="plain" if state.cards_left else "gold"),
        *menu(f"redirect {state.gives_made}", "Wrong player", "Who was it meant for?", others),
    ]
    if state.phase in (Phase.DEAL_OVER, Phase.GAME_OVER):
        again = "Deal again" if state.phase is Phase.DEAL_OVER else "Play again"
        dock += offer(sight, again, c.DealAgain(), key="d", tone="gold")
    for rules in state.rulebook:
        if rules.game != state.rules.game:
            label = sight.words(f"Switch to {rules.game.capitalize()}")
            dock += offer(sight, label, c.NewGame(rules.game))
    return dock + (offer(sight, "End game", c.EndGame()) if state.phase is Phase.DEAL_OVER else [])


def _player_menu(sight: Sight, seat: int) -> Json:
    name = sight.name(seat)
    rename = _name_form(sight, f"rename {seat}", "Rename", f"A new name for {name}", c.Rename(seat, name))
    choices = buttons.own_choices(sight, seat) + rename + offer(sight, "Leave", c.Leave(seat))
    return {"id": f"player {seat}", "title": name, "menu": choices}


def _name_form(sight: Sight, about: str, label: str, title: str, command: c.Join | c.Rename) -> list[Json]:
    if not sight.allows(command):
        return []
    return [{"id": about, "label": label, "title": title, "form": buttons.tap(command)}]


def _more(sight: Sight) -> list[Json]:
    groups: dict[str, dict[str, c.Command]] = {
        "Game": {
            "Pause": r.Pause(),
            "Resume": r.Resume(),
            "Deal again": c.DealAgain(),
            "End game": c.EndGame(),
        },
        "Tell us": {
            "Score": r.Tell("score"),
            "Say it again": r.Tell("repeat"),
            "Help": r.Tell("help"),
            "Recap": r.Tell("recap"),
        },
        "Voice": {
            "Quieter": r.AdjustVoice("quieter"),
            "Louder": r.AdjustVoice("louder"),
            "Slower": r.AdjustVoice("slower"),
            "Faster": r.AdjustVoice("faster"),
        },
        "Talk": {
            "Brief": r.SetVerbosity("brief"),
            "Normal": r.SetVerbosity("normal"),
            "Chatty": r.SetVerbosity("chatty"),
        },
        "Listen": {
            "Always": r.SetListening("open"),
            "After “host”": r.SetListening("host"),
            "Push to talk": r.SetListening("push"),
        },
    }
    chosen = (r.SetVerbosity(sight.verbosity), r.SetListening(sight.mode))
    return [
        {
            "title": title,
            "menu": [
                b for label, one in commands.items() for b in offer(sight, label, one, chosen=one in chosen)
            ],
        }
        for title, commands in groups.items()
    ]


def _heard(sight: Sight) -> Json | None:
    heard = sight.heard
    if heard is None:
        return None
    reword = partial(sight.words.script.in_house_words, names=[player.name for player in sight.state.players])
    meaning = reword(heard.command or "not a command") + ("?" if heard.verdict == "ask" else "")
    return {"text": reword(heard.text), "meaning": meaning, "verdict": heard.verdict}
