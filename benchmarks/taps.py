"""How long until a tap has reached all of 20 phones?

    python -m benchmarks.taps

The real `play` command is measured beside a bare WebSocket server that only repeats a message of the same
size to everyone. Then one of the phones is a real Chromium, timed until it has drawn the view. Only one,
because real phones bring their own processors. All is on loopback, so Wi-Fi comes on top.
"""

import asyncio
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from multiprocessing.queues import SimpleQueue

from playwright.sync_api import sync_playwright
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.sync.client import connect

from tests.screen.served import CHROMIUM, PHONE, Served, Wire, launch, wire

PHONES, CARDS = 20, 25
PAUSE_SECONDS = 0.25  # between taps
NAMES = [f"Player {chr(ord('A') + seat)}" for seat in range(PHONES)]

# When each turn was ready to be painted.
NOTE_DRAWS = """window.drawn = {};
new MutationObserver(() => {
  const turn = document.querySelector("[data-turn]")?.dataset.turn;
  requestAnimationFrame(() => (drawn[turn] ??= Date.now() / 1000));
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-turn"]});"""
WHEN_DRAWN = """async (turn) => {
  while (!drawn[turn]) await new Promise(requestAnimationFrame);
  return drawn[turn];
}"""


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["PYRAMID_HOST_HOME"] = home
        print(f"{PHONES} phones, {CARDS * 4} taps; milliseconds from the tap")
        print(f"{'':36}{'median':>8}{'95%':>8}{'worst':>8}")
        delays, size = to_sockets()
        report("Pyramid Host, received by all", delays)
        report(f"Bare broadcast of {size} bytes", bare_broadcast(size))
        if CHROMIUM:
            report("Pyramid Host, drawn by one phone", to_a_page())


def report(label: str, delays: list[float]) -> None:
    figures = statistics.median(delays), statistics.quantiles(delays, n=20)[-1], max(delays)
    print(f"{label:36}" + "".join(f"{seconds * 1000:8.1f}" for seconds in figures))


def tap_through(table: Wire, giver: Wire, taker: Wire) -> Iterator[tuple[int, float]]:
    """Makes each tap, and yields the turn that it will bring, and when it was made."""
    turn = 0
    for card in range(CARDS):
        for page, message in (
            (table, {"do": "Flip", "card": {"rank": card % 13 + 1, "suit": "h"}}),
            (giver, {"do": "Give", "targets": [1], "giver": 0}),
            (taker, {"do": "Challenge", "seat": 1}),
            (giver, {"do": "Proved"}),
        ):
            for each in (table, giver, taker):
                each.at_turn(turn)
            time.sleep(PAUSE_SECONDS)
            page.catch_up()
            turn, tapped = turn + 1, time.time()
            page.send(message)
            yield turn, tapped
            assert "refusal" not in page.answer()


def open_table(parts: ExitStack) -> Wire:
    host = parts.enter_context(closing(Served(*NAMES, "--rows", 7, "--phones")))
    return parts.enter_context(wire(host.url))


def to_sockets() -> tuple[list[float], int]:
    with ExitStack() as parts:
        table = open_table(parts)
        phones = [parts.enter_context(wire(table.phone_url(), name)) for name in NAMES]
        delays = []
        for turn, tapped in tap_through(table, *phones[:2]):
            for phone in phones:
                phone.at_turn(turn)
            delays.append(time.time() - tapped)
        return delays, len(json.dumps(phones[-1].view))


def to_a_page() -> list[float]:
    with ExitStack() as parts:
        table = open_table(parts)
        phones = [parts.enter_context(wire(table.phone_url(), name)) for name in NAMES[:-1]]
        browser = parts.enter_context(closing(launch(parts.enter_context(sync_playwright()))))
        page = browser.new_page(viewport=PHONE)
        page.add_init_script(NOTE_DRAWS)
        page.goto(table.phone_url())
        page.get_by_role("button", name=NAMES[-1]).click()
        page.wait_for_selector("[data-turn]")
        delays = []
        for turn, tapped in tap_through(table, *phones[:2]):
            for phone in phones:
                phone.at_turn(turn)
            delays.append(page.evaluate(WHEN_DRAWN, turn) - tapped)
        return delays


def bare_broadcast(size: int) -> list[float]:
    ports: SimpleQueue[int] = multiprocessing.SimpleQueue()
    peer = multiprocessing.Process(target=run_peer, args=(ports, size), daemon=True)
    peer.start()
    with ExitStack() as parts:
        parts.callback(peer.kill)
        address = f"ws://127.0.0.1:{ports.get()}"
        phones = [parts.enter_context(connect(address, proxy=None)) for _ in range(PHONES)]
        delays = []
        for _ in range(CARDS * 4):
            time.sleep(PAUSE_SECONDS)
            tapped = time.time()
            phones[0].send("tap")
            for phone in phones:
                phone.recv()
            delays.append(time.time() - tapped)
        return delays


def run_peer(ports: "SimpleQueue[int]", size: int) -> None:
    async def repeat(phone: ServerConnection) -> None:
        async for _ in phone:
            broadcast(phone.server.connections, "x" * size)

    async def run() -> None:
        async with serve(repeat, "127.0.0.1", 0, compression=None) as server:
            ports.put(next(iter(server.sockets)).getsockname()[1])
            await server.serve_forever()

    asyncio.run(run())


if __name__ == "__main__":
    main()
