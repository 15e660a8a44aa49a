import io
import sys
import threading

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.console import Console
from rich.progress import Progress

from pyramid_host.storage.house import House
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.loop import Loop
from pyramid_host.table.notices import Heard, Notices, Said
from pyramid_host.terminal.cells import width_of
from pyramid_host.terminal.live import LiveView
from pyramid_host.terminal.picture import draw
from pyramid_host.terminal.scenes import Transcript, game_scene
from pyramid_host.terminal.set_up import SetUp
from pyramid_host.terminal.stray import StrayOutput
from tests.table.seated import Table


def picture(table, script, width=80, height=23, notes=()):
    transcript = Transcript()
    table.play(script)
    for notice in table.notices:
        if isinstance(notice, Heard | Said):
            transcript.add(notice, table.host)
    rows = draw(game_scene(table.host, transcript), list(notes), "listening", width, height)
    assert len(rows) <= height and max(map(width_of, rows)) <= width
    return "\n".join("".join(text for _, text in row) for row in rows)


def test_the_picture_shows_the_table():
    table = Table(names=("[red]Al", "<b>Bo", "李明"))
    shown = picture(
        table, "7h; 李明 drinks; end game; deal again; K; 10; b bo gives red al", notes=[("", "No mic.")]
    )
    for part in (" K  10", "TEN, 2 sips", "Open: [red]Al 2 from <b>Bo", "night", "No mic.", "bullshit ·"):
        assert part in shown


@pytest.mark.parametrize("rules", ["rows = 20", 'rows = 20\ngame = "bullshit"', "rows = 1"])
def test_twenty_players_and_twenty_rows_fit(rules):
    names = [f"{number:02}" + "名" * 22 for number in range(20)]
    shown = picture(Table(rules, names), "end game; deal again; Q; rules")
    assert all(name[:3] in shown for name in names)
    assert " Q" in shown or "\nQ" in shown
    assert "points instead" in " ".join(shown.split())


@pytest.mark.parametrize(("width", "height"), [(10, 1), (20, 4), (39, 30), (40, 8), (60, 12), (300, 90)])
def test_any_window_is_filled_but_not_overrun(width, height):
    assert picture(Table(names="ABCDEFGHIJKLMNOPQRST"), "flip 2; score", width, height)


def test_chatter_cannot_push_the_hosts_words_away():
    transcript, host = Transcript(), Table().host
    transcript.add(Said("Alice drinks 2."), host)
    for _ in range(50):
        transcript.add(Heard("ignore", None, "so \x1b[2J anyway"), host)
    assert [text for _, text in transcript.talk] == ["Alice drinks 2.", "> so  [2J anyway (ignored)"]


def test_a_progress_bar_is_one_passing_line(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    notes = []
    stray = StrayOutput(notes.append, lambda: None)
    stray.passing_through = False
    with Progress(console=Console(file=stray), transient=True, auto_refresh=False) as bar:
        bar.update(bar.add_task("Downloading", total=10), completed=5, refresh=True)
        assert stray.unfinished.startswith("Downloading") and "50%" in stray.unfinished
    print("Ready.", file=stray)
    assert (notes, stray.unfinished) == (["Ready."], "")


class CountingEars:
    listening, is_muted = True, False
    presses = 0

    def press(self):
        self.presses += 1


@pytest.mark.parametrize(("mode", "presses"), [("push", 1), ("open", 0)])
def test_typing_pasting_and_the_space_bar(mode, presses, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stderr := io.StringIO())
    notices, loop, ears, settings = Notices(), Loop(), CountingEars(), SettingsFile(pytest.fail)
    lobby = Lobby(notices, settings, House(), lambda night, _: Host(night, notices, settings, mode=mode))
    lobby.start(["Al", "Bo"], House())
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        view = LiveView(lobby, loop, ears, SetUp(lobby))
        view.read(lobby.host.type, loop.stop)
        keyboard.send_text(" flip 7x\x7f\r\x1b[200~Al drinks\r\ncheers\r\n\x1b[201~\x04")
        watchdog = threading.Timer(30, loop.stop)
        watchdog.start()
        loop.run(lambda: None)
        watchdog.cancel()
        view.close()
    lobby.close()
    assert (lobby.host.state.players[0].night.sips, ears.presses, sys.stderr) == (1, presses, stderr)
