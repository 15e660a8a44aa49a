"""The open pages, on the server's thread. Each is sent only the latest view, at the pace that it can take."""

import asyncio
import contextlib
import json
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..errors import UserError
from .allowance import Allowance
from .messages import BadMessage, Message, read_message
from .phone_view import phone_view
from .sight import Json, Sight
from .table_view import table_view

MAX_PAGES = 60  # of each kind
REFUSED = 1008  # the WebSocket code for a broken policy

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Page:
    socket: WebSocket
    is_phone: bool
    seat: int | None
    due: set[str] = field(default_factory=set)  # the parts that it has not been sent yet
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    refusal: str = ""

    def needs(self, *parts: str) -> None:
        self.due.update(parts)
        self.wake.set()


class Pages:
    def __init__(self, act: Callable[[Message, Page], Awaitable[None]], on_table: Callable[[], None]) -> None:
        self._act = act
        self._on_table = on_table
        self._open: set[Page] = set()
        self._sight: Sight | Json | None = None
        self._for_tables: Json = {}
        self._arrivals: dict[object, Allowance] = defaultdict(lambda: Allowance(2 * MAX_PAGES, per_second=2))

    def show(self, sight: Sight | Json) -> None:
        self._sight = sight
        for page in self._open:
            page.needs("view")

    def tell_tables(self, part: str, value: object) -> None:
        """For what is no part of the game: the microphone, trouble, and the phones."""
        if self._for_tables.get(part) != value:
            self._for_tables[part] = value
            for page in self._open:
                if not page.is_phone:
                    page.needs(part)

    def report(self, trouble: str) -> None:
        """With the time, so that a page can tell the same trouble again from news that it has shown."""
        self.tell_tables("trouble", {"text": trouble, "at": time.time()})

    async def flush(self) -> None:
        while any(page.due for page in self._open):
            await asyncio.sleep(0.01)

    async def attend(self, socket: WebSocket, *, is_phone: bool) -> None:
        caller = is_phone, socket.client and socket.client.host
        if (
            sum(page.is_phone == is_phone for page in self._open) >= MAX_PAGES
            or not self._arrivals[caller].spend()
        ):
            await socket.close(REFUSED)
            return
        await socket.accept()
        page = Page(socket, is_phone, _seat_in(socket) if is_phone else None)
        page.needs("view", *(() if is_phone else self._for_tables))
        self._open.add(page)
        self._count_phones()
        if not is_phone:
            self._on_table()
        sending = asyncio.create_task(self._send(page))
        try:
            await self._receive(page)
        finally:
            sending.cancel()
            self._open.remove(page)
            self._count_phones()

    async def _receive(self, page: Page) -> None:
        allowance = Allowance(40, per_second=15)
        while (received := await page.socket.receive())["type"] == "websocket.receive":
            try:
                if not allowance.spend():
                    raise BadMessage("a flood")
                # One at a time, so that no page can fill the game's queue.
                await self._act(read_message(received.get("text") or ""), page)
            except UserError as error:
                page.refusal = str(error)
                page.needs("refusal")
            except BadMessage as error:
                _log.warning("Dropped a page: %s", error)
                await page.socket.close(REFUSED)
                return
            except Exception:
                _log.exception("A tap failed")
                page.refusal = "That went wrong in the host. `pyramid-host doctor` shows where the log is."
                page.needs("refusal")

    async def _send(self, page: Page) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it closed meanwhile
            while await page.wake.wait():
                page.wake.clear()
                parts, page.due = page.due, set()
                await page.socket.send_text(json.dumps({part: self._part(part, page) for part in parts}))

    def _part(self, part: str, page: Page) -> object:
        if part != "view":
            return page.refusal if part == "refusal" else self._for_tables[part]
        if isinstance(self._sight, Sight):
            return phone_view(self._sight, page.seat) if page.is_phone else table_view(self._sight)
        return {"stage": "waiting"} if page.is_phone or self._sight is None else self._sight

    def _count_phones(self) -> None:
        self.tell_tables("joined", sorted({page.seat for page in self._open if page.seat is not None}))


def _seat_in(socket: WebSocket) -> int | None:
    text = socket.query_params.get("seat", "")
    return int(text) if text.isdecimal() and len(text) <= 2 else None
