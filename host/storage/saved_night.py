"""The format of a saved night: a header line, then one JSON line per command. See docs/formats.md."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..game.commands import Command
from ..game.deal import open_night
from ..game.history import Half, History
from ..game.refusals import Refused
from ..game.versions import VERSION
from ..language.names import clean_names
from ..language.requests import Pause, Resume
from .codec import command_fields, from_json, read_command, to_json
from .house import House, check_table
from .stored import DAMAGE, TooNew, check_size, check_version, read_start

FORMAT = "pyramid-host night"
MAX_BYTES = 50_000_000
_LATEST_TIME = 4e9  # seconds since 1970; later ones cannot be shown as dates everywhere


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    house: House
    started: float


@dataclass(frozen=True)
class Night:
    setup: Setup
    history: History
    intact_bytes: int = 0  # of the file that it was read from
    paused: bool = False  # when it was last saved

    @property
    def house(self) -> House:
        """As it is now, with the game that is on first."""
        state = self.history.state
        house = House(state.rulebook, state.care, self.setup.house.wording, state.water_minutes)
        return house.starting_with(state.rules.game)


def begin(setup: Setup) -> Night:
    check_table(setup.house, len(clean_names(setup.players)))
    house = setup.house.with_every_game()
    return Night(setup, History(open_night(setup.players, house.rulebook, house.care, house.water_minutes)))


def header_line(setup: Setup) -> bytes:
    return _line({"format": FORMAT, "version": VERSION, **to_json(setup)})


def command_line(command: Command, time: float, half: Half = None) -> bytes:
    """Each line has its version, because an older night may be carried on, and no line is ever rewritten."""
    marks = {"half": half} if half else {}
    return _line({"at": round(time, 1), "v": VERSION, **command_fields(command), **marks})


def read_night(path: Path) -> Night:
    try:
        return parse_night(read_start(path, MAX_BYTES))
    except OSError as error:
        raise UserError(f"Cannot read the saved game {path}: {error.strerror}.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def parse_night(data: bytes) -> Night:
    check_size(data, MAX_BYTES)
    lines = data.splitlines(keepends=True) or [b""]
    if len(lines) > 1 and _is_torn(lines[-1]):
        lines.pop()
    number = 1
    try:
        header = json.loads(lines[0])
        night = begin(_read_header(header))
        with _collector_paused():
            for number, line in enumerate(lines[1:], start=2):  # noqa: B007 (the message below names it)
                if line.strip():
                    night = _replay(json.loads(line.decode()), night, header["version"])
    except (Refused, *DAMAGE) as error:
        if isinstance(error, TooNew):
            raise
        fix = "Start a new game" if number == 1 else "Mend that line, delete from it on, or start a new game"
        raise UserError(
            f"line {number} is damaged ({_cause(error)}). The file is untouched. {fix}."
        ) from None
    return replace(night, intact_bytes=sum(map(len, lines)))


def _cause(error: Exception) -> str:
    match error:
        case Refused():
            return "a move that the rules forbid"
        case KeyError():
            return f"missing or unknown: {error!s:.40}"
        case json.JSONDecodeError() | UnicodeError() | RecursionError():
            return "not JSON in UTF-8"
        case TypeError() | AttributeError():
            return "not a record of a game"
    return f"{error!s:.120}"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A replay makes no garbage, but so many objects that Python would keep looking for some."""
    gc.disable()
    try:
        yield
        gc.freeze()  # they last all night, so spare them later searches too
    finally:
        gc.enable()


def _is_torn(last_line: bytes) -> bool:
    """Cut off by a crash, or filled with zeros by a power cut."""
    try:
        json.loads(last_line)
    except (ValueError, RecursionError):
        return not last_line.rstrip().endswith(b"}") or not last_line.endswith(b"\n") or b"\0" in last_line
    return False


def _read_header(header: dict[str, Any]) -> Setup:
    if header.get("format") != FORMAT:
        raise ValueError("not a saved game")
    check_version(header["version"], VERSION)
    setup = from_json(Setup, header)
    _check_time(setup.started)
    if clean_names(setup.players) != setup.players:
        raise ValueError("impossible names")
    return setup


def _replay(record: dict[str, Any], night: Night, first_version: int) -> Night:
    time, version = _check_time(record.pop("at")), check_version(record.pop("v", first_version), VERSION)
    if (half := record.pop("half", None)) not in (None, 1, 2):
        raise ValueError("impossible half")
    command = read_command(record)
    if isinstance(command, Pause | Resume):
        return replace(night, paused=isinstance(command, Pause))
    if any(seat >= len(night.history.state.players) for seat in command.seats):
        raise ValueError("impossible seat")
    night.history.apply(command, time, version, half)
    return night


def _check_time(time: float) -> float:
    if not 0 <= time < _LATEST_TIME:
        raise ValueError("impossible time")
    return time


def _line(record: dict[str, Any]) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
