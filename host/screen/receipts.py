"""What became of each page's last taps, for a page that lost its connection before the answer came."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from .messages import BadMessage
from .snapshot import Json
from .words import plain

MOST_PAGES, MOST_TAPS = 500, 20


class Receipts:
    """One page's, across its connections. Used on the server's thread."""

    def __init__(self) -> None:
        self.connections = 0
        self._answers: dict[int, asyncio.Future[Json]] = {}

    async def once(self, tap: int, answer: Callable[[], Awaitable[Json]]) -> Json:
        if tap not in self._answers:
            self._answers[tap] = asyncio.ensure_future(answer())
            _keep_newest(self._answers, MOST_TAPS)
        return await asyncio.shield(self._answers[tap])

    async def outcome(self, tap: int) -> Json:
        """A tap that has not come by now never counts, even if it is still on its way."""

        async def refusal() -> Json:
            return {"refusal": plain("not_counted" if self.connections > 1 else "outcome_unknown")}

        try:
            return await self.once(tap, refusal)
        except BadMessage:  # which is why its connection went
            return await refusal()


class ReceiptBook:
    def __init__(self) -> None:
        self._by_page: dict[str, Receipts] = {}

    def for_connection(self, page: str) -> Receipts:
        """`page` is the random word that a page keeps until it is reloaded."""
        receipts = self._by_page.pop(page, None) or Receipts()
        receipts.connections += 1
        if page:
            self._by_page[page] = receipts
            _keep_newest(self._by_page, MOST_PAGES)
        return receipts


def _keep_newest(kept: dict[Any, Any], most: int) -> None:
    while len(kept) > most:
        del kept[next(iter(kept))]
