"""The public JSON lines. See docs/formats.md before changing anything here."""

import json

from ..game.state import State
from ..table.notices import Heard, Notice, Said, Trouble


def print_notice(notice: Notice, **extra: str) -> None:
    match notice:
        case Heard(verdict, command, text, speaker):
            _print(event="heard", verdict=verdict, command=command, text=text, speaker=speaker, **extra)
        case Said(text):
            _print(event="said", text=text)
        case Trouble(text):
            _print(event="trouble", text=text)


def print_listening(engine: str) -> None:
    _print(event="listening", engine=engine)


def print_screen(url: str) -> None:
    _print(event="screen", url=url)


def print_totals(state: State) -> None:
    _print(
        event="totals",
        sips={player.name: player.night.sips for player in state.players},
        points={player.name: player.night.points for player in state.players},
    )


def _print(**fields: object) -> None:
    print(json.dumps(fields), flush=True)
