"""Turns the host's notices into scenes for the live view."""

from collections import deque

from ..game.state import Phase
from ..language.canonical import card_words
from ..table.host import Host
from ..table.notices import Heard, Said
from .picture import Scene
from .set_up import SetUp
from .text import heard_line, printable

_PHASES = {
    Phase.DEALING: "dealing",
    Phase.RECALL: "recall",
    Phase.BUS: "the bus",
    Phase.DEAL_OVER: "the deal is over",
    Phase.GAME_OVER: "game over",
}


class Transcript:
    def __init__(self) -> None:
        self._talk: deque[tuple[str, str]] = deque(maxlen=24)
        self._heard = ""

    def add(self, notice: Heard | Said, host: Host | None) -> None:
        if isinstance(notice, Heard):
            # Chatter shows only its latest line, so that it cannot push the host's words away.
            self._heard = "> " + heard_line(notice, host)
            if notice.verdict != "ignore":
                self._keep_heard()
        elif self._heard and not notice.aloud:  # the hint for a typed line
            self._keep_heard()
            self._talk.append(("", printable(notice.text)))
        else:
            earlier = self._talk.pop()[1] + " " if self._talk and not self._talk[-1][0] else ""
            self._talk.append(("", earlier + printable(notice.text)))

    @property
    def talk(self) -> tuple[tuple[str, str], ...]:
        return (*self._talk, ("class:quiet", self._heard)) if self._heard else tuple(self._talk)

    def _keep_heard(self) -> None:
        self._talk.append(("class:heard", self._heard))
        self._heard = ""


def set_up_scene(set_up: SetUp, transcript: Transcript) -> Scene:
    question = set_up.question
    offer = "Enter takes the answer in brackets. " if set_up.has_default else ""
    talk = (*transcript.talk, ("class:trouble", printable(set_up.complaint)), ("", question))
    return Scene(talk=talk, offer=offer + "Ctrl-C leaves.")


def game_scene(host: Host, transcript: Transcript) -> Scene:
    state = host.state
    place = _PHASES.get(state.phase) or f"card {len(state.flipped)} of {len(state.layout.slots)}"
    title = [host.script.in_house_words(state.rules.game).capitalize(), place]
    if host.attention.paused:
        title.append("PAUSED")
    offer = "Say or type: " + " · ".join(host.examples())
    return Scene(" · ".join(title), state, _status(host), transcript.talk, offer)


def _status(host: Host) -> str:
    state = host.state
    if state.phase is Phase.BUS and state.ride:
        return f"On the bus: {state.players[state.ride.rider].name}, {state.ride.cards_left} to go."
    if state.phase is not Phase.CARD_UP:
        return ""
    worth = host.script.amount(state.slot.worth, "sip") + (", sideways" if state.slot.sideways else "")
    gives = []
    for give in reversed(state.gives):
        giver = state.claims[give.claim].giver
        source = "" if giver is None else f" from {state.players[giver].name}"
        called = " (called)" if give.challenged else ""
        gives.append(f"{state.players[give.seat].name} {give.sips}{source}{called}")
    card = f"Up: {card_words(state.flipped[-1]).upper()}, {worth}."
    return f"{card} Open: {', '.join(gives)}." if gives else card
