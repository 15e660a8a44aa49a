"""The full-screen view, with an input line that updates cannot garble. It runs on a thread of its own."""

import _thread
import asyncio
import contextlib
import sys
import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.styles import Style

from ..table.ears import Ears
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.notices import Changed, Heard, Notice, Said, Trouble
from ..table.typed import MAX_LINE_LENGTH
from .picture import Scene, draw
from .plain import print_standings
from .scenes import Transcript, game_scene, set_up_scene
from .set_up import SetUp
from .stray import StrayOutput
from .text import printable

_STYLE = {
    "title": "reverse",
    "up": "reverse bold",
    "face-down": "ansiblue",
    "status": "bold",
    "heard": "ansicyan",
    "waited-for": "bold ansiyellow",
    "away": "ansibrightblack italic",
    "quiet": "ansibrightblack",
    "trouble": "ansired",
}
_TURNS_A_TROUBLE_STAYS = 12


class LiveView:
    def __init__(self, lobby: Lobby, loop: Loop, ears: Ears, set_up: SetUp) -> None:
        self._lobby = lobby
        self._loop = loop
        self._ears = ears
        self._set_up = set_up
        self._transcript = Transcript()
        self._scene = Scene()
        self._notes: deque[str] = deque(maxlen=2)
        self._troubles: deque[tuple[int, str]] = deque(maxlen=20)  # each with the turn that it came in
        self._turn = 0
        self._app: Application[None] | None = None
        self._thread: threading.Thread | None = None
        self._closing = False
        self._stray = sys.stderr = StrayOutput(self._notes.append, self._redraw)

    def show(self, notice: Notice) -> None:
        match notice:
            case Heard() | Said():
                self._turn += isinstance(notice, Heard) and notice.verdict == "act"
                self._transcript.add(notice, self._lobby.host)
            case Trouble(text):
                self._troubles.append((self._turn, printable(text)))
                self._redraw()
            case Changed():
                self._refresh()

    def read(self, on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
        def take(line: str) -> None:
            on_line(line)
            self._refresh()

        def run() -> None:
            try:
                with contextlib.suppress(EOFError):
                    app.run(lambda: app.create_background_task(self._watch(app)), handle_sigint=False)  # type: ignore[arg-type]
            finally:
                self._stray.passing_through = True
                self._loop.post(on_end)

        self._refresh()
        app = self._app = self._build(lambda line: self._loop.post(partial(take, line)))
        self._stray.passing_through = False
        self._thread = threading.Thread(target=run, name="terminal", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        if self._thread:
            self._thread.join(timeout=3)
        with contextlib.suppress(OSError):  # the window may have been closed
            self._stray.release()
            for _, text in self._troubles:  # they have vanished with the view
                print(text, file=sys.stderr)
            print_standings(self._lobby)

    def _refresh(self) -> None:
        host = self._lobby.host
        self._scene = (
            game_scene(host, self._transcript) if host else set_up_scene(self._set_up, self._transcript)
        )
        self._redraw()

    def _redraw(self) -> None:
        if self._app:
            self._app.invalidate()

    async def _watch(self, app: Application[None]) -> None:
        """For the two things that send no notice."""
        corner = self._corner()
        while not self._closing:
            await asyncio.sleep(0.2)
            if corner != self._corner():
                corner = self._corner()
                app.invalidate()
        _leave(app)

    def _corner(self) -> str:
        if not self._ears.listening:
            return "keyboard only"
        if self._ears.is_muted:
            return "no sound"
        return "space to talk" if self._is_push_to_talk() else "listening"

    def _build(self, send: Callable[[str], None]) -> Application[None]:
        def accept(buffer: Buffer) -> bool:
            send(buffer.text[: MAX_LINE_LENGTH + 1])
            return False

        line = Buffer(multiline=False, accept_handler=accept)
        above = Window(FormattedTextControl(self._picture))
        below = Window(BufferControl(line, input_processors=[BeforeInput("> ", "bold")]), height=1)
        return Application(
            Layout(HSplit([above, below]), focused_element=below),
            Style.from_dict(_STYLE),
            key_bindings=self._keys(line),
            full_screen=True,
            min_redraw_interval=0.03,
        )

    def _keys(self, line: Buffer) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not line.text)
        keys.add(" ", filter=is_empty & Condition(self._is_push_to_talk))(lambda _: self._ears.press())
        keys.add("c-d", filter=is_empty)(lambda event: _leave(event.app))

        @keys.add("c-c")
        def interrupt(event: KeyPressEvent) -> None:
            _thread.interrupt_main()  # raw mode has turned the signal into a key

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            *whole, rest = event.data.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            for text in whole:
                line.insert_text(text[: MAX_LINE_LENGTH + 1])
                line.validate_and_handle()
            line.insert_text(rest[: MAX_LINE_LENGTH + 1])

        return keys

    def _is_push_to_talk(self) -> bool:
        return self._lobby.host is not None and self._lobby.host.attention.mode == "push"

    def _picture(self) -> StyleAndTextTuples:
        assert self._app
        size = self._app.output.get_size()
        recent = [text for turn, text in list(self._troubles) if self._turn - turn < _TURNS_A_TROUBLE_STAYS]
        notes = [("class:quiet", text) for text in list(self._notes)]
        notes += [("class:trouble", text) for text in recent] + [("", self._stray.unfinished)]
        rows = draw(self._scene, notes, self._corner(), max(size.columns, 10), max(size.rows - 1, 1))
        return [*(fragment for row in rows[:-1] for fragment in (*row, ("", "\n"))), *rows[-1]]


def _leave(app: Application[None]) -> None:
    if not app.is_done:
        app.exit()
