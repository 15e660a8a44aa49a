"""The computer's microphones and loudspeakers. Run as a program, it prints them as JSON."""

import ctypes
import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from ..errors import UserError

Kind = Literal["input", "output"]
NOUNS: dict[Kind, str] = {"input": "microphone", "output": "loudspeaker"}
_LOOK_SECONDS = 20

PORTAUDIO_FIX = {
    "darwin": "Reinstall the sounddevice package, or run: brew install portaudio",
    "win32": "Reinstall the sounddevice package, which brings it along.",
}.get(sys.platform, "Install it, for example with: sudo apt install libportaudio2")

SETTINGS = {
    "darwin": "System Settings > Sound, and Privacy & Security > Microphone",
    "win32": "Settings > System > Sound, and Privacy & security > Microphone",
}.get(sys.platform, "the sound settings, and that PipeWire or PulseAudio is running")

SILENCE_FIX = {
    "darwin": "That usually means that permission was denied: allow your terminal in "
    "System Settings > Privacy & Security > Microphone, then start the terminal again.",
    "win32": "Unmute it, and let desktop apps use it in Settings > Privacy & security > Microphone.",
}.get(sys.platform, "Unmute it in the sound settings, or choose another with --input-device.")
PURE_SILENCE = f"The microphone gives pure silence. {SILENCE_FIX}"


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    api: str  # Windows lists each device once for each of its audio interfaces
    channels: int
    rate: int
    default: bool

    @property
    def full_name(self) -> str:
        """What finds it again. Numbers change as devices come and go."""
        return f"{self.name} ({self.api})"

    def __str__(self) -> str:
        return f"{self.number}: {self.name}"


def portaudio() -> Any:
    """The sounddevice module. Importing it starts PortAudio, so that waits until it is needed."""
    try:
        import sounddevice
    except OSError as error:
        raise UserError(f"The PortAudio library is missing. {PORTAUDIO_FIX}") from error
    except Exception as error:  # PortAudioError, whose module has just failed to import
        raise UserError(f"PortAudio could not start ({error}). Check {SETTINGS}.") from error
    return sounddevice


def prepare_thread() -> None:
    """WASAPI needs COM on any thread that opens a stream (PortAudio issue 250)."""
    if sys.platform == "win32":
        ctypes.windll.ole32.CoInitialize(None)


def list_devices(kind: Kind) -> list[Device]:
    sounddevice = portaudio()
    apis = sounddevice.query_hostapis()
    return [
        Device(
            number=found["index"],
            name=" ".join(found["name"].split()),
            api=apis[found["hostapi"]]["name"],
            channels=found[f"max_{kind}_channels"],
            rate=round(found["default_samplerate"]),
            default=found["index"] == sounddevice.default.device[kind],
        )
        for found in sounddevice.query_devices()
        if found[f"max_{kind}_channels"] > 0
    ]


def look_afresh() -> dict[Kind, list[Device]] | None:
    """The devices as they are now, or None if that cannot be told.

    PortAudio lists them once, as it starts, and restarting it ends every stream. So another process looks.
    """
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_LOOK_SECONDS)
        return {kind: [Device(**one) for one in found] for kind, found in json.loads(done.stdout).items()}
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None


def pick(kind: Kind, wanted: int | str | None = None, among: Sequence[Device] | None = None) -> Device:
    """The device with this number, or with this in its name, or else the system's default."""
    among = list_devices(kind) if among is None else among
    devices = sorted(among, key=lambda device: not device.default)
    if not devices:
        named = "" if wanted is None else f", neither {wanted!r} nor any other"
        raise UserError(f"No {NOUNS[kind]} was found{named}. Plug one in, and check {SETTINGS}.")
    key = "" if wanted is None else str(wanted).strip().casefold()
    if key.isdecimal():
        matches = [device for device in devices if str(device.number) == key]
    else:
        matches = [
            device for device in devices if key in (device.full_name.casefold(), device.name.casefold())
        ]
        matches += [device for device in devices if key in device.name.casefold()]
    if not matches:
        choices = "; ".join(str(device) for device in among)
        raise UserError(f"There is no {NOUNS[kind]} {wanted!r}. Choose by number or name from: {choices}")
    return matches[0]


def if_connected(kind: Kind, remembered: str, note: Callable[[str], None]) -> str | None:
    """A device that is only remembered gives way to the default."""
    try:
        return pick(kind, remembered).full_name
    except UserError:
        note(f"{remembered} is not connected, so the system's default is used.")
        return None


if __name__ == "__main__":
    print(json.dumps({kind: [asdict(device) for device in list_devices(kind)] for kind in NOUNS}))
