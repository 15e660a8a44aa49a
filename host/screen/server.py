"""The screen as the rest of the host sees it: a web server on a thread of its own.

The table's page has a port on loopback. Phones get a second port, on the network, only while they are on.
"""

import asyncio
import contextlib
import secrets
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from ..errors import UserError
from ..table.ears import Ears
from ..table.lobby import Lobby
from ..table.loop import Loop
from .browser import open_in_browser
from .invitation import invitations
from .listener import Listener, bind
from .messages import Message, Phones, Talk, Tap
from .pages import Page, Pages
from .routes import site
from .taps import NOT_YOURS, carry_out
from .watcher import Watcher

USUAL_PORT = 7529
_LEVEL_SECONDS = 0.08
_FLUSH_SECONDS = 0.5


class Screen:
    def __init__(self, lobby: Lobby, loop: Loop, ears: Ears, *, port: int | None, phones: bool) -> None:
        """Raises UserError when a named port cannot be had."""
        self._bound = bind("127.0.0.1", USUAL_PORT if port is None else port, or_any=port is None)
        self._port: int = self._bound.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/"
        self._lobby, self._loop, self._ears = lobby, loop, ears
        self._page_seen = threading.Event()
        self._pages = Pages(self._act, self._page_seen.set)
        self._phones: Listener | None = None
        self._closing = asyncio.Event()
        # Windows' usual loop closes the port when a connection drops while being accepted (cpython 93821).
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._events = self._runner.get_loop()
        self._watcher = Watcher(
            lobby,
            on_sight=partial(self._hand_over, self._pages.show),
            on_trouble=partial(self._hand_over, self._pages.report),
        )
        loop.post(self._watcher.look)
        self._thread = threading.Thread(target=self._run, args=(phones,), name="screen", daemon=True)
        self._thread.start()

    def open_in_browser(self) -> None:
        open_in_browser(self.url)

    def wait_for_page(self, timeout: float) -> bool:
        """Until the table's page has connected."""
        return self._page_seen.wait(timeout)

    def close(self) -> None:
        """Sends the last view first."""
        self._hand_over(self._closing.set)
        self._thread.join(_FLUSH_SECONDS + 1)

    def _hand_over(self, job: Callable[..., object], *arguments: Any) -> None:
        with contextlib.suppress(RuntimeError):  # already closed
            self._events.call_soon_threadsafe(job, *arguments)

    def _run(self, phones: bool) -> None:
        with self._runner:
            self._runner.run(self._serve(phones))

    async def _serve(self, phones: bool) -> None:
        table = Listener(site("table.html", partial(self._pages.attend, is_phone=False)), self._bound)
        try:
            await self._switch_phones(phones)
        except UserError as error:
            self._pages.report(str(error))
        while not self._closing.is_set():
            self._pages.tell_tables(
                "level", round(float(self._ears.level), 2) if self._ears.listening else None
            )
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _LEVEL_SECONDS)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._pages.flush(), _FLUSH_SECONDS)
        await asyncio.gather(table.stop(), self._switch_phones(False))

    async def _act(self, message: Message, page: Page) -> None:
        if page.is_phone and (page.seat is None or not isinstance(message, Tap)):
            raise UserError(NOT_YOURS)
        if isinstance(message, Talk):
            self._ears.press()
        elif isinstance(message, Phones):
            await self._switch_phones(message.on)
        else:
            job = partial(carry_out, message, page.seat, self._lobby, self._watcher)
            await asyncio.wrap_future(self._loop.call(job))

    async def _switch_phones(self, on: bool) -> None:
        if on and self._phones is None:
            bound, token = bind("0.0.0.0", self._port + 1, or_any=True), secrets.token_urlsafe(16)
            attend = partial(self._pages.attend, is_phone=True)
            self._phones = Listener(site("phone.html", attend, token), bound)
            self._pages.tell_tables("invitations", invitations(bound.getsockname()[1], token))
        elif not on and self._phones:
            phones, self._phones = self._phones, None
            self._pages.tell_tables("invitations", None)
            await phones.stop()
