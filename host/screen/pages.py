"""The open pages, on the server's thread. Each is sent only the latest view, at the pace that it can take."""

import asyncio
import contextlib
import json
import logging
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..errors import UserError
from .messages import BadMessage, Envelope, Message, open_envelope
from .phone_view import phone_view, pick_view
from .rate_limit import RateLimit
from .receipts import MOST_TAPS, ReceiptBook, Receipts
from .snapshot import Json, Snapshot
from .table_view import table_view
from .words import plain

MAX_PAGES = 60  # of each kind
REFUSED = 1008  # the WebSocket code for a broken policy
BEAT_SECONDS = 0.5
MAX_AGE_SECONDS = 4.0  # of the beat that a message quotes; shorter than STALL_MS in link.js

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Page:
    socket: WebSocket
    is_phone: bool
    receipts: Receipts
    picked: str  # the name that a phone has just chosen
    identity: str  # of the seat that it holds
    seat: int | None = None
    due: set[str] = field(default_factory=set)  # the parts that it has not been sent yet
    answers: list[Json] = field(default_factory=list)
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    def needs(self, *parts: str) -> None:
        self.due.update(parts)
        self.wake.set()

    def answer(self, tap: int, answer: Json) -> None:
        self.answers.append({"id": tap, **answer})
        self.needs("answers")


Act = Callable[[Message, Page], Awaitable[Json | None]]  # gives a sheet, if there is one to show


class Pages:
    def __init__(self, act: Act, on_table: Callable[[], None]) -> None:
        self._act = act
        self._on_table = on_table
        self._open: set[Page] = set()
        self._shown: Snapshot | Json | None = None
        self._taken: set[int] = set()
        self._for_tables: Json = {}
        self._receipts = ReceiptBook()
        self._arrivals: dict[object, RateLimit] = defaultdict(lambda: RateLimit(2 * MAX_PAGES, per_second=2))

    def show(self, shown: Snapshot | Json) -> None:
        """A night, or the set-up page."""
        self._shown = shown
        self._seat_phones()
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
            or not self._arrivals[caller].allows_another()
        ):
            await socket.close(REFUSED)
            return
        await socket.accept()
        word, name, seat, lost = (
            socket.query_params.get(key, "")[:100] for key in ("page", "name", "seat", "lost")
        )
        page = Page(socket, is_phone, self._receipts.for_connection(word), name, seat)
        for tap in map(int, re.findall(r"[0-9]+", lost)[:MOST_TAPS]):
            page.answer(tap, await page.receipts.outcome(tap))
        page.needs("view", *(() if is_phone else self._for_tables))
        self._open.add(page)
        self._seat_phones()
        if not is_phone:
            self._on_table()
        sending = asyncio.create_task(self._send(page))
        try:
            await self._receive(page)
        except BadMessage as error:
            _log.warning("Dropped a page: %s", error)
            await socket.close(REFUSED)
        finally:
            sending.cancel()
            self._open.remove(page)
            self._seat_phones()

    async def _receive(self, page: Page) -> None:
        rate = RateLimit(40, per_second=15)
        while (received := await page.socket.receive())["type"] == "websocket.receive":
            if not rate.allows_another():
                raise BadMessage("a flood")
            envelope = open_envelope(received.get("text") or "")
            # One at a time, so that no page can fill the game's queue.
            answer = partial(self._answer, envelope, page)
            if envelope.id is None:
                await answer()
            else:
                page.answer(envelope.id, await page.receipts.once(envelope.id, answer))

    async def _answer(self, envelope: Envelope, page: Page) -> Json:
        if time.monotonic() - envelope.beat > MAX_AGE_SECONDS:
            return {"refusal": plain("held_up")}
        try:
            return {"sheet": await self._act(envelope.read(), page)}
        except UserError as error:
            return {"refusal": str(error)}
        except BadMessage:
            raise
        except Exception:
            _log.exception("A tap failed")
            return {"refusal": plain("host_failed")}

    async def _send(self, page: Page) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it closed meanwhile
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(BEAT_SECONDS):
                        await page.wake.wait()
                page.wake.clear()
                parts, page.due = page.due, set()
                try:
                    news = {part: self._part(part, page) for part in parts}
                except Exception:
                    _log.exception("A view failed")
                    raise
                await page.socket.send_text(json.dumps({"beat": time.monotonic(), **news}))

    def _part(self, part: str, page: Page) -> object:
        if part == "answers":
            answers, page.answers = page.answers, []
            return answers
        if part != "view":
            return self._for_tables[part]
        if not isinstance(self._shown, Snapshot):
            return {"stage": "waiting"} if page.is_phone or self._shown is None else self._shown
        if not page.is_phone:
            return table_view(self._shown)
        return (
            pick_view(self._shown, self._taken) if page.seat is None else phone_view(self._shown, page.seat)
        )

    def _seat_phones(self) -> None:
        if not isinstance(now := self._shown, Snapshot):
            return
        phones = [page for page in self._open if page.is_phone]
        for phone in phones:
            if phone.picked:
                phone.identity, phone.picked = now.identity_of(phone.picked), ""
            phone.seat = now.seat_of(phone.identity)
        before, self._taken = self._taken, {phone.seat for phone in phones if phone.seat is not None}
        self.tell_tables("joined", [now.name(seat) for seat in sorted(self._taken)])
        for phone in phones:
            if phone.seat is None and before != self._taken:
                phone.needs("view")
