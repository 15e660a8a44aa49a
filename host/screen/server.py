"""The screen as the rest of the host sees it: a web server on a thread of its own.

The table's page has a port on loopback. Phones get a second port, on the network, only while they are on.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..errors import UserError
from ..table.ears import Ears
from ..table.lobby import Lobby
from ..table.loop import Loop
from . import messages as m
from .browser import open_in_browser
from .pages import Page, Pages
from .phones import Phones
from .port import Port, bind
from .routes import site
from .snapshot import Json, Snapshot
from .snapshots import Snapshots
from .taps import Taps
from .words import plain

USUAL_PORT = 7529
_LEVEL_SECONDS, _STEADY_LEVEL_SECONDS = 0.08, 0.25  # between readings of the microphone's meter
_FLUSH_SECONDS = 0.5


class Screen:
    def __init__(self, lobby: Lobby, loop: Loop, ears: Ears, *, port: int | None, phones: bool) -> None:
        """Raises UserError when a named port cannot be had."""
        self._bound = bind("127.0.0.1", USUAL_PORT if port is None else port, or_any=port is None)
        self._port: int = self._bound.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/"
        self.is_recording: Callable[[], bool] = lambda: False
        self._loop, self._ears = loop, ears
        self._page_seen = threading.Event()
        self._pages = Pages(self._act, self._page_seen.set)
        self._phones = Phones(self._pages, self._port + 1)
        self._closing = asyncio.Event()
        # Windows' usual loop closes the port when a connection drops while being accepted (cpython 93821).
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._events = self._runner.get_loop()
        snapshots = Snapshots(
            lobby,
            on_view=partial(self._hand_over, self._show),
            on_trouble=partial(self._hand_over, self._pages.report),
        )
        self._taps = Taps(lobby, snapshots)
        loop.post(snapshots.publish)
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

    def _show(self, view: Snapshot | Json) -> None:
        self._pages.show(view)
        if isinstance(view, Snapshot):
            with self._reporting():
                self._phones.follow(view.started)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._pages.report(str(error))

    async def _serve(self, phones: bool) -> None:
        table = Port(site("table.html", partial(self._pages.attend, is_phone=False)), self._bound)
        if phones:
            with self._reporting():
                self._phones.switch_on()
        meter = asyncio.create_task(self._show_level())
        await self._closing.wait()
        meter.cancel()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._pages.flush(), _FLUSH_SECONDS)
        await asyncio.gather(table.stop(), self._phones.close())

    async def _show_level(self) -> None:
        shown = None
        while True:
            level = round(float(self._ears.level), 2) if self._ears.listening else None
            self._pages.tell_tables("level", level)
            self._pages.tell_tables("recording", self.is_recording() or None)
            await asyncio.sleep(_STEADY_LEVEL_SECONDS if level == shown else _LEVEL_SECONDS)
            shown = level

    async def _act(self, message: m.Message, page: Page) -> Json | None:
        if page.is_phone and not isinstance(message, m.Tap):
            raise UserError(plain("not_yours"))
        match message:
            case m.PushToTalk():
                self._ears.press()
            case m.SwitchPhones(on=True):
                self._phones.switch_on()
            case m.SwitchPhones():
                await self._phones.switch_off()
            case m.Open(sheet):
                make = await asyncio.wrap_future(self._loop.call(partial(self._taps.sheet_maker, sheet)))
                return await asyncio.to_thread(make)
            case _:
                job = partial(self._taps.carry_out, message, is_phone=page.is_phone, seat=page.seat)
                return await asyncio.wrap_future(self._loop.call(job))
        return None
