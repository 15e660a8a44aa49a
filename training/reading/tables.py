"""The moments of a game at which the written lines are said."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pyramid_host.game import commands as c
from pyramid_host.game.deal import open_night
from pyramid_host.game.history import advance
from pyramid_host.game.moves import Move
from pyramid_host.game.state import State
from pyramid_host.language import requests as r
from pyramid_host.language.expectations import expected_now
from pyramid_host.language.phrasebook import Phrasebook
from pyramid_host.language.wording import Wording
from pyramid_host.reading.scene import Scene, meeting
from pyramid_host.storage.house import House

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
PHRASEBOOK = Phrasebook(Wording())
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
        if not (commands := PHRASEBOOK.typed(scene.state, scene.expected).parse(move)):
            raise ValueError(f"{move!r} is no canonical form")
        if isinstance(commands[0], c.Undo) and self.earlier:
            return Moment(self.earlier.scene._replace(can_redo=True), self, move)
        state, last = scene.state, scene.last
        for command in commands:
            if not isinstance(command, r.Request | c.Undo | c.Redo):
                last = advance(last, state, command)
                state = last.state
        return Moment(_scene(state, last, paused=isinstance(commands[0], r.Pause)), self, move)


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
