from contextlib import closing
from threading import Thread
from types import SimpleNamespace

from playwright.sync_api import expect

from pyramid_host.screen.server import Screen
from pyramid_host.table.loop import Loop
from tests.screen.served import PATIENCE
from tests.screen.watched import empty_lobby


def test_the_screen_shows_a_recording_for_as_long_as_it_lasts(parts, visit):
    loop, ears = Loop(), SimpleNamespace(listening=True, level=0.5)
    screen = parts.enter_context(closing(Screen(empty_lobby(), loop, ears, port=0, phones=False)))
    Thread(target=loop.run, args=(lambda: None,), daemon=True).start()
    parts.callback(loop.stop)
    screen.is_recording = lambda: True
    page = visit(screen.url)
    mark = page.get_by_text("Recording", exact=True)
    expect(mark).to_be_in_viewport(timeout=PATIENCE * 1000)
    screen.is_recording = lambda: False
    expect(mark).to_have_count(0, timeout=PATIENCE * 1000)
