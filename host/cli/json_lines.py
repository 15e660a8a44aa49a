"""The public JSON lines. See docs/formats.md before changing anything here."""

import json

from ..game.state import State
from ..table.notices import Heard, Notice, Said, Trouble


def fields_of(notice: Notice) -> dict[str, object]:
    """Empty for a notice that is not public."""
    match notice:
        case Heard(verdict, command, text, speaker):
            return {
                "event": "heard",
                "verdict": verdict,
                "command": command,
                "text": text,
                "speaker": speaker,
            }
        case Said(text):
            return {"event": "said", "text": text}
        case Trouble(text):
            return {"event": "trouble", "text": text}
    return {}


def print_notice(notice: Notice, **extra: str) -> None:
    if fields := fields_of(notice):
        _print(**fields, **extra)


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
