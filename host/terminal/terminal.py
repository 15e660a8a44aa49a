import sys
import threading
from collections.abc import Callable
from functools import partial

from ..table.ears import Ears
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.notices import Notice, Said, Trouble


class Terminal:
    def __init__(self, lobby: Lobby, loop: Loop, ears: Ears, *, json: bool) -> None:
        self._lobby, self._loop, self._json = lobby, loop, json
        lobby.notices.subscribe(self._notice)

    def read_keyboard(self, on_end: Callable[[], None]) -> None:
        def read() -> None:
            for line in sys.stdin:
                assert self._lobby.host
                self._loop.post(partial(self._lobby.host.type, line.rstrip("\n")))
            self._loop.post(on_end)

        threading.Thread(target=read, daemon=True).start()

    def close(self) -> None:
        pass

    def _notice(self, notice: Notice) -> None:
        if isinstance(notice, Trouble):
            print(notice.text, file=sys.stderr)
        elif isinstance(notice, Said) and not self._json:
            print(notice.text)
