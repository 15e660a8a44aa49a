"""`doctor`: tries each part that a game needs, and says how to mend what fails."""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing

from ..downloads import catalogue, store
from ..errors import UserError
from ..reading import loading
from ..storage.home import nights_folder
from ..storage.log import log_path
from ..storage.settings import SettingsFile
from . import options

EXAMPLES = """examples:
  pyramid-host doctor
  pyramid-host doctor --input-device USB --whisper-size tiny

Nothing is downloaded, and no choice is remembered. The exit status is 1 if a check fails.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_hearing_options(parser)
    sound = parser.add_argument_group("sound")
    sound.add_argument("--input-device", metavar="DEVICE", help="a number or part of a name; see `voices`")
    sound.add_argument("--output-device", metavar="DEVICE")
    sound.add_argument("--voice", help="see `pyramid-host voices`")


def run(args: argparse.Namespace) -> int:
    from .check_hearing import PHRASE, HearingChecks
    from .check_sound import SoundChecks

    report = _Report()
    settings = SettingsFile(report.note, read_only=True)
    hearing = HearingChecks(args, settings, report.note)
    with closing(SoundChecks(args, settings.current, report.note)) as sound:
        report.check("PortAudio", sound.portaudio)
        report.check("Voice", lambda: sound.voice(PHRASE))
        # The microphone opens first, so that in a quiet room it has the phrase to hear.
        report.check("Microphone", sound.microphone, needs=["PortAudio"])
        report.check("Loudspeaker", sound.loudspeaker, needs=["PortAudio"])
        report.check("Level", sound.level, needs=["Microphone"])
    report.check("Saved games", _saved_games)
    report.check("Downloads", _downloads)
    report.check("Model", hearing.model)
    report.check("Hearing", lambda: hearing.recognise(sound.spoken), needs=["Voice", "Model"])

    print(f"\nWhat went wrong in past games is noted in {log_path()}")
    if report.failed:
        print(f"To mend: {', '.join(report.failed)}. Meanwhile, this needs no sound: pyramid-host --typed")
        return 1
    print("Ready to play.")
    return 0


class _Report:
    """A check returns what it found, or raises UserError with the cause and the fix."""

    def __init__(self) -> None:
        self.failed: list[str] = []
        self._passed: list[str] = []

    def check(self, name: str, check: Callable[[], str], needs: Sequence[str] = ()) -> None:
        if lacking := [need for need in needs if need not in self._passed]:
            _print("skip", name, f"waits for {' and '.join(lacking)}")
            return
        try:
            _print("ok", name, check())
            self._passed.append(name)
        except UserError as error:
            _print("FAIL", name, str(error))
            self.failed.append(name)

    def note(self, text: str) -> None:
        _print("", "", text)


def _print(outcome: str, name: str, text: str) -> None:
    print(f"{outcome:<5} {name:<12} {text}", flush=True)


def _downloads() -> str:
    stored = [name for name in catalogue.models() if store.is_stored(name)]
    if damaged := [name for name in stored if store.verify(name) or store.verify_converted(name)]:
        raise UserError(
            f"Damaged, half downloaded or outdated: {', '.join(damaged)}. "
            f"Run: pyramid-host models download {' '.join(damaged)}"
        )
    later = (
        "" if loading.NAME in stored else f"; free wording needs {loading.NAME}, which a game will download"
    )
    return (", ".join(stored) or "none yet") + later


def _saved_games() -> str:
    folder = nights_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"a full disk still lets an empty file be made")
    except OSError as error:
        raise UserError(
            f"Cannot write to {folder} ({error.strerror or error}). "
            "Make room there, or set PYRAMID_HOST_HOME to another folder."
        ) from error
    return str(folder)
