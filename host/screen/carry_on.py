"""Earlier nights on the set-up page, and what becomes of the page's changes when one is carried on."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..errors import UserError
from ..game import commands as c
from ..game.state import Phase, Presence
from ..language.words import plain_words
from ..storage.house import House, check_table
from ..storage.nights import played_nights
from ..storage.saved_night import Night, read_night
from ..table.lobby import Lobby
from .fields import LIMITS, RULES, described, value_of, with_value
from .messages import CarryOn, as_tap
from .short_names import short_names
from .snapshot import Json
from .words import Words, plain

PAGE = 10  # nights on one sheet; each has to be replayed
MAX_NAMED = 4


class Change(NamedTuple):
    text: str
    command: c.Command | None  # None for one that this night cannot take


def recent_nights(lobby: Lobby, words: Words) -> list[Json]:
    """The two played last, since the very last may have been started by mistake."""
    offers = [_offer(path, night, lobby, words) for path, night in lobby.recent[:2]]
    return [one | {"label": words("carry_on"), "when": one["label"], "tone": "mint"} for one in offers]


def nights_sheet(lobby: Lobby, skipped: int) -> Json:
    words = Words(lobby.host.night.house if lobby.host else lobby.house)
    paths = [path for path in played_nights() if path != lobby.playing]
    rows: list[Json] = []
    for path in paths[skipped : skipped + PAGE]:
        try:
            rows.append(_offer(path, read_night(path), lobby, words))
        except UserError as error:
            rows.append({"label": path.stem, "note": str(error), "disabled": True})
    if len(paths) > skipped + PAGE:
        rows.append({"id": f"?nights {skipped + PAGE}", "label": words("nights")})
    return {"title": words("nights"), "hint": words("nights_hint" if paths else "no_nights"), "rows": rows}


def carry_on(message: CarryOn, lobby: Lobby) -> None:
    path = next((path for path in played_nights() if path.name == message.night), None)
    if path is None:
        raise UserError(plain("night_gone"))
    if lobby.host:
        if path != lobby.playing:
            lobby.switch_to(path)
        return
    lobby.take_up(path)
    if lobby.host and message.with_changes:
        for change in _changes(lobby, lobby.host.night, Words(lobby.house)):
            if change.command:
                lobby.host.obey((change.command,))


def _offer(path: Path, night: Night, lobby: Lobby, words: Words) -> Json:
    started = datetime.fromtimestamp(night.setup.started)
    row: Json = {"label": f"{started:%a} {started.day} {started:%b, %H:%M}", "note": _summary(night, words)}
    if lobby.host:
        confirm = {"label": words("carry_on"), "tap": as_tap(CarryOn(path.name)), "tone": "mint"}
        return row | {
            "id": f"carry on {path.name}",
            "title": row["note"],
            "text": " ".join(
                [words("switch_night"), *_other_limits(night.house, lobby.host.night.house, words)]
            ),
            "confirm": confirm,
        }
    if not (changes := _changes(lobby, night, words)):
        return row | {"tap": as_tap(CarryOn(path.name))}
    kept, lost = ([one.text for one in changes if bool(one.command) is can] for can in (True, False))
    texts = [
        words(key, changes="; ".join(some))
        for key, some in (("changed", kept), ("cannot_change", lost))
        if some
    ]
    buttons = [
        {"label": words("with_changes"), "tap": as_tap(CarryOn(path.name, True)), "tone": "mint"}
    ] * bool(kept)
    buttons.append({"label": words("as_it_was"), "tap": as_tap(CarryOn(path.name))})
    return row | {
        "id": f"carry on {path.name}",
        "title": row["note"],
        "text": " ".join(texts),
        "menu": buttons,
    }


def _other_limits(theirs: House, ours: House, words: Words) -> list[str]:
    other = [described(theirs, key, words) for key in LIMITS if value_of(theirs, key) != value_of(ours, key)]
    return [words("other_limits", limits="; ".join(other))] if other else []


def _summary(night: Night, words: Words) -> str:
    state = night.history.state
    names = short_names([player.name for player in state.players])
    if len(names) > MAX_NAMED:
        names[MAX_NAMED - 1 :] = [words("others", count=len(names) - MAX_NAMED + 1)]
    wording = Words(night.house) if night.house.care.family else words
    return words(
        "night_between_games" if state.phase is Phase.GAME_OVER else "night_in_game",
        game=wording(state.rules.game),
        names=words.script.listed(names),
        number=state.games_started,
        flipped=len(state.flipped),
        cards=len(state.layout.slots),
    )


def _changes(lobby: Lobby, night: Night, words: Words) -> list[Change]:
    """What was changed on the page and differs from the night. Limits on show always count as wanted."""
    return _rule_changes(lobby, night, words) + _guest_changes(lobby, night, words)


def _rule_changes(lobby: Lobby, night: Night, words: Words) -> list[Change]:
    state, wanted, house = night.history.state, lobby.house, night.house
    game = wanted.rules.game
    offered = lobby.last_time.house.starting_with(game)
    changes = []
    if game not in (lobby.last_time.house.rules.game, state.rules.game):
        can = state.phase in (Phase.DEALING, Phase.DEAL_OVER, Phase.GAME_OVER)
        changes.append(Change(words(game), c.NewGame(game) if can else None))
        house = house.starting_with(game) if can else house
    for key in RULES | LIMITS:
        value = value_of(wanted, key)
        if value != value_of(house, key) and (key in LIMITS or value != value_of(offered, key)):
            text = described(wanted, key, words)
            if can := _is_playable(changed := with_value(house, key, value), len(state.playing)):
                house = changed
            if key in RULES and state.phase not in (Phase.DEALING, Phase.DEAL_OVER, Phase.GAME_OVER):
                text = words("from_next_deal", change=text)
            changes.append(
                Change(text, c.SetRules(house.rulebook, house.care, house.water_minutes) if can else None)
            )
    return changes


def _is_playable(house: House, players: int) -> bool:
    try:
        check_table(house, players)
    except UserError:
        return False
    return True


def _guest_changes(lobby: Lobby, night: Night, words: Words) -> list[Change]:
    players = night.history.state.players
    seats = {plain_words(player.name): seat for seat, player in enumerate(players)}
    here = {name for name, seat in seats.items() if players[seat].presence is Presence.PLAYING}
    changes = []
    for name in lobby.players:
        was = lobby.former_names.get(name, name)
        if was != name and plain_words(was) in seats:
            changes.append(
                Change(words("renamed", old=was, name=name), c.Rename(seats[plain_words(was)], name))
            )
        elif name not in lobby.last_time.players and plain_words(name) not in here:
            seat = seats.get(plain_words(name))
            changes.append(
                Change(words("joins", name=name), c.Join(name) if seat is None else c.Rejoin(seat))
            )
    staying = {lobby.former_names.get(name, name) for name in lobby.players}
    for name in lobby.last_time.players:
        if name not in staying and plain_words(name) in here:
            changes.append(Change(words("leaves", name=name), c.Leave(seats[plain_words(name)])))
    return changes
