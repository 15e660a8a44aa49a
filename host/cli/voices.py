"""`voices`: the voices, microphones and loudspeakers that `play` can be given."""

import argparse
import sys
from contextlib import suppress

from ..audio.devices import NOUNS, Kind, list_devices, pick
from ..errors import UserError
from ..storage.settings import SettingsFile

EXAMPLES = """`play` remembers what you choose:
  pyramid-host play --voice piper:cori --input-device USB --output-device 3
  pyramid-host play --input-device default       forget the chosen microphone
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="list the voices of other languages too")


def run(args: argparse.Namespace) -> int:
    settings = SettingsFile(lambda text: print(text, file=sys.stderr), read_only=True).current
    _print_voices(settings.voice, everything=args.all)
    _print_devices("input", settings.input_device)
    _print_devices("output", settings.output_device)
    return 0


def _print_voices(remembered: str | None, *, everything: bool) -> None:
    from ..voice.renderer import ENGINE_FIX, SYSTEM, list_voices, voice_called

    print("Voices (--voice):")
    names = list_voices()
    chosen = voice_called(remembered) if remembered else None
    wanted = names if everything else [*list_voices(english_only=True), chosen]
    shown = [name for name in names if name in wanted]
    for name in shown:
        print(f"  {name}{'  (remembered)' if name == chosen else ''}")
    if len(shown) < len(names):
        print(f"  ...and {len(names) - len(shown)} for other languages: pyramid-host voices --all")
    if remembered and not chosen:
        print(f"  {remembered}  (remembered, but not installed)")
    if SYSTEM not in names:
        print(f"  The system has no voice. {ENGINE_FIX}")


def _print_devices(kind: Kind, remembered: str | None) -> None:
    print(f"\n{NOUNS[kind].capitalize()}s (--{kind}-device):")
    try:
        devices = list_devices(kind)
    except UserError as error:
        print(f"  {error}")
        return
    chosen = None
    with suppress(UserError):
        chosen = pick(kind, remembered, devices) if remembered else None
    several_apis = len({device.api for device in devices}) > 1
    for device in devices:
        marks = {device.api: several_apis, "default": device.default, "remembered": device == chosen}
        shown = ", ".join(mark for mark, applies in marks.items() if applies)
        print(f"  {device}{f'  ({shown})' if shown else ''}")
    if remembered and not chosen:
        print(f"  {remembered}  (remembered, but not connected)")
    if not devices:
        print("  None was found. For help, run: pyramid-host doctor")
