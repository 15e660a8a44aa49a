"""`nights`: lists past nights, or shows one's recap again."""

import argparse
import sys
from datetime import datetime
from pathlib import Path

from ..errors import UserError
from ..game.state import Phase
from ..language import reports
from ..language.script import Script
from ..storage.home import nights_folder
from ..storage.nights import night_numbered, played_nights
from ..storage.saved_night import Night, read_night

EXAMPLES = """examples:
  pyramid-host nights       the list, with the night played last as number 1
  pyramid-host nights 1     that night's recap, here and in the browser
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", nargs="?", type=int, metavar="N", help="a number from the list")
    parser.add_argument("--no-screen", action="store_true", help="show the recap as text only")


def run(args: argparse.Namespace) -> int:
    if args.number is None:
        _list(played_nights())
        return 0
    path = night_numbered(args.number)
    night = read_night(path)
    house, state = night.house, night.history.state
    script = Script(house.wording, family=house.care.family)
    print(_summary(night), reports.score(script, state), *reports.highlights(script, state), sep="\n")
    if not args.no_screen:
        _show_on_screen(night, path.with_suffix(".html"))
    return 0


def _list(paths: list[Path]) -> None:
    for number, path in enumerate(paths, start=1):
        try:
            print(f"{number:3}  {_summary(read_night(path))}", flush=True)
        except UserError as error:
            print(f"{number:3}  {error}")
    if paths:
        print(f"\nShow one with: pyramid-host nights N. They are kept in {nights_folder()}")
    else:
        print("No nights are saved yet. Start one with: pyramid-host play")


def _summary(night: Night) -> str:
    state = night.history.state
    started = datetime.fromtimestamp(night.setup.started).strftime("%a %Y-%m-%d %H:%M")
    games = "1 game" if state.games_started == 1 else f"{state.games_started} games"
    ending = "" if state.phase is Phase.GAME_OVER else ", unfinished"
    return f"{started}  {', '.join(player.name for player in state.players)}  ({games}{ending})"


def _show_on_screen(night: Night, page: Path) -> None:
    from ..screen.browser import open_in_browser
    from ..screen.recap_page import recap_html

    try:
        page.write_text(recap_html(night), "utf-8")
    except OSError as error:
        print(f"Cannot write the recap's page {page}: {error.strerror}.", file=sys.stderr)
        return
    address = page.resolve().as_uri()
    print(f"With the chart: {address}", flush=True)
    if sys.stdout.isatty():
        open_in_browser(address)
