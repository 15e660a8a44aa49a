"""`pyramid-host models`: list, download, verify, remove and add speech models."""

import argparse
import sys
from pathlib import Path

from ..errors import UserError

EXAMPLES = """examples:
  pyramid-host models download                   what a game needs, so that it can be played offline
  pyramid-host models download whisper-base
  pyramid-host models add vosk-small-en ~/vosk-model-small-en-us-0.15
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", title="actions (none lists the models)")
    download = actions.add_parser("download", help="download models ahead of time, or mend damaged ones")
    download.add_argument("names", nargs="*", metavar="NAME", help="default: those that a game would use")
    verify = actions.add_parser("verify", help="check the models' files against their checksums")
    verify.add_argument("names", nargs="*", metavar="NAME")
    remove = actions.add_parser("remove", help="delete downloaded models; a folder of your own is kept")
    remove.add_argument("names", nargs="+", metavar="NAME")
    add = actions.add_parser("add", help="use a folder of your own in place of a download")
    add.add_argument("name", metavar="NAME")
    add.add_argument("folder", type=Path, metavar="FOLDER")


def run(args: argparse.Namespace) -> int:
    from ..downloads import catalogue, store

    for name in getattr(args, "names", []):
        catalogue.model(name)  # refuse a misspelt name before acting on the others
    match args.action:
        case "download" if args.names:
            _download(args.names)
        case "download":
            _download_for_a_game()
        case "verify":
            return _verify(args.names or [name for name in catalogue.models() if store.is_stored(name)])
        case "remove":
            _remove(args.names)
        case "add":
            store.add(args.name, args.folder)
            print(f"{args.name}: using {store.find(args.name)}")
        case _:
            _list()
    return 0


def _list() -> None:
    from ..downloads import catalogue, store

    for name, model in catalogue.models().items():
        own = store.own_folder(name)
        if folder := store.find(name):
            state = "your own" if folder == own else "downloaded"
        else:
            state = "not whole" if store.is_stored(name) else "not here"
        print(f"{name:<15} {state:<10} {model.size / 1e6:4.0f} MB  {model.licence:<10}  {model.about}")
        if own:
            print(f"{'':<15} in {own}")
    print(f"\nDownloads are kept in {store.root()}")


def _download(names: list[str]) -> None:
    from ..downloads import store

    for name in names:
        print(f"{name}: ready in {store.mend(name)}", flush=True)


def _download_for_a_game() -> None:
    from ..hearing.engines import VOSK_MODEL, whisper_name
    from ..storage.settings import SettingsFile
    from ..voice.renderer import voice_model

    settings = SettingsFile(lambda text: print(text, file=sys.stderr), read_only=True).current
    _download([whisper_name(settings.whisper_size), "minilm"])
    try:
        _download([VOSK_MODEL])
    except UserError as error:
        print(f"Whisper is enough to play with. {error}", file=sys.stderr)
    if model := voice_model(settings.voice):
        _download([model])


def _verify(names: list[str]) -> int:
    from ..downloads import store

    if not names:
        print("No models are here yet. Get them with: pyramid-host models download")
    status = 0
    for name in names:
        if damaged := store.verify(name) + store.verify_converted(name):
            fault = f"{', '.join(damaged)} missing or damaged" if store.is_stored(name) else "not here"
            print(f"{name}: {fault}. Run: pyramid-host models download {name}")
            status = 1
        else:
            print(f"{name}: {'your folder has the files needed' if store.own_folder(name) else 'intact'}")
    return status


def _remove(names: list[str]) -> None:
    from ..downloads import store

    for name in names:
        own, stored = store.own_folder(name), store.is_stored(name)
        store.remove(name)
        if own:
            print(f"{name}: no longer in use; {own} is kept")
        else:
            print(f"{name}: {'removed' if stored else 'was not here'}")
