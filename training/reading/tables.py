"""The moments of a game at which the written lines are said."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from pyramid_host.game import commands as c
from pyramid_host.game.deal import open_night
from pyramid_host.game.history import advance
from pyramid_host.game.moves import Move
from pyramid_host.game.state import State
from pyramid_host.language import requests as r
from pyramid_host.language.expectations import Expected, expected_now
from pyramid_host.language.phrasebook import Phrasebook
from pyramid_host.language.wording import Wording
from pyramid_host.reading.scene import Moves, Scene, meeting
from pyramid_host.storage.house import House

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
PHRASEBOOK = Phrasebook(Wording())
_STAND_INS = [f"Player{letter}" for letter in ascii_lowercase]
_ABOUT_A_NAME = re.compile(r".* joins|(call|rename|I am) .*")
_GIVEN = "flip jack ; Bob gives Alice"
LAST_CARD = "play one row ; flip jack"
_PAIR = "play bullshit ; flip jack ; Bob gives Alice and Carol"
AWAITED = {"give": "Alice", "challenge": "Bob", "naming": "Alice", "turning": "Alice"}  # by stage
# The moves that lead to each stage, in several ways. training/talk/README.md describes them.
STAGES = {
    "start": ["", "", "flip jack ; next card", "play bullshit"],
    "card": [
        *["flip jack"] * 4,
        "play bullshit ; flip jack",
        *(f"{_GIVEN} ; {end}" for end in ("cheers", "cheers", "bullshit ; proved", "bullshit ; show six")),
        "flip jack ; Dave gives Carol ; bullshit ; busted",
        "flip two ; change to jack",
        "flip jack ; Carol drinks ; undo",
        LAST_CARD,
    ],
    "give": [
        *[_GIVEN] * 4,
        *["flip jack ; Alice drinks"] * 2,
        f"play bullshit ; {_GIVEN}",
        f"{_GIVEN} ; Dave gives Carol ; cheers",
        f"{_GIVEN} ; Dave gives Carol",
        "flip jack ; Dave gives Carol ; Bob gives Alice",
        "flip jack ; Dave gives Alice ; Bob gives Alice",
        "flip jack ; Carol gives Dave ; Dave gives Bob ; Bob gives Alice",
        f"{LAST_CARD} ; Bob gives Alice",
        _PAIR,
    ],
    "challenge": [
        *[f"{_GIVEN} ; bullshit"] * 4,
        *["flip jack ; Alice drinks ; bullshit"] * 2,
        f"play bullshit ; {_GIVEN} ; bullshit",
        "flip jack ; Dave gives Carol ; Bob gives Alice ; bullshit",
        f"{_GIVEN} ; Dave gives Carol ; Carol calls bullshit ; Alice calls bullshit",
        f"{_PAIR} ; Carol accepts ; bullshit",
        f"{_PAIR} ; Alice calls bullshit ; show jack",
        f"{LAST_CARD} ; Bob gives Alice ; bullshit",
    ],
    "who": ["flip jack ; Alice drinks ; bullshit ; busted"],
    "naming": [
        *[f"{LAST_CARD} ; next card"] * 2,
        f"{LAST_CARD} ; next card ; Dave recalls ; one wrong",
        f"{LAST_CARD} ; next card ; Dave recalls ; all correct",
        f"{LAST_CARD} ; next card ; three",
    ],
    "turning": [
        *[f"{LAST_CARD} ; next card ; two five nine queen"] * 5,
        f"{LAST_CARD} ; next card ; two five nine queen ; two",
    ],
    "over": [f"{LAST_CARD} ; end game", f"play bullshit ; {LAST_CARD} ; next card"],
    "asked": [
        f"{moves} ; ?"
        for moves in ("flip jack", "flip jack", _GIVEN, f"{_GIVEN} ; bullshit", f"{LAST_CARD} ; next card")
    ],
    "paused": ["flip jack ; pause"],
    "meeting": ["meeting"],
    "bus": [f"bus on ; recall off ; {LAST_CARD} ; Alice drinks ; next card"],
}


class Moment(NamedTuple):
    scene: Scene
    earlier: "Moment | None" = None
    move: str = ""  # that led from there to here

    def after(self, move: str) -> "Moment":
        """Raises Refused, or ValueError for what is no canonical form. "?" is a question of the host's."""
        scene = self.scene
        if move == "?":
            return Moment(scene._replace(expected=scene.expected | {c.Yes, c.No}))
        if not (commands := _parsed(move, scene)):
            raise ValueError(f"{move!r} is no canonical form")
        if isinstance(commands[0], c.Undo) and self.earlier:
            return Moment(self.earlier.scene._replace(can_redo=True), self, move)
        state, last = scene.state, scene.last
        for command in commands:
            if not isinstance(command, r.Request | c.Undo | c.Redo):
                last = advance(last, state, command)
                state = last.state
        return Moment(_scene(state, last, paused=isinstance(commands[0], r.Pause)), self, move)


def _parsed(move: str, scene: Scene) -> Moves:
    """Moves have seats for names, so most are parsed with stand-ins: a new grammar is slow to make."""
    state = scene.state
    names = {player.name: name for player, name in zip(state.players, _STAND_INS, strict=False)}
    if tuple(names) == PLAYERS or _ABOUT_A_NAME.fullmatch(move):
        return PHRASEBOOK.typed(state, scene.expected).parse(move)
    text = " ".join(names.get(word, word) for word in move.split())
    return _parsed_with_stand_ins(text, len(names), state.rules.hand, scene.expected)


@cache
def _parsed_with_stand_ins(move: str, players: int, hand: int, expected: Expected) -> Moves:
    phrasebook, state = _table_of(players)
    return phrasebook.typed(state._replace(rules=replace(state.rules, hand=hand)), expected).parse(move)


@cache
def _table_of(players: int) -> tuple[Phrasebook, State]:
    return Phrasebook(Wording()), opening(_STAND_INS[:players], House()).scene.state


def opening(names: Sequence[str], house: House) -> Moment:
    return Moment(_scene(open_night(names, house.rulebook, house.care)))


@cache
def moment(moves: str) -> Moment:
    """Of Alice, Bob, Carol and Dave."""
    if moves == "meeting":
        return Moment(meeting(PHRASEBOOK))
    earlier, _, move = moves.rpartition(" ; ")
    return moment(earlier).after(move) if move else opening(PLAYERS, House())


def _scene(state: State, last: Move | None = None, *, paused: bool = False) -> Scene:
    return Scene(state, expected_now(state, paused=paused), PHRASEBOOK, last)
