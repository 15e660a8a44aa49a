from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.screen.served import CHROMIUM, LAPTOP, PATIENCE, PHONE, Served, launch, wire
from tests.screen.visitor import tap


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
        yield chromium


@pytest.fixture
def parts():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(parts):
    """`serve("Alice Bob --phones")`, or with a list where names hold spaces."""

    def start(arguments="", **options):
        words = arguments.split() if isinstance(arguments, str) else arguments
        return parts.enter_context(closing(Served(*words, **options)))

    return start


@pytest.fixture
def join(parts):
    return lambda *arguments, **options: parts.enter_context(wire(*arguments, **options))


@pytest.fixture
def visit(browser, parts):
    """Opens a page on a device of its own. No page may throw, break its policy, or reach beyond the host."""
    faults = []

    def open_page(url, size=LAPTOP, script=None, **options):
        options = {"viewport": size, "has_touch": size is PHONE, "reduced_motion": "reduce"} | options
        page = parts.enter_context(browser.new_context(**options)).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((url, "data:")) or faults.append(sent.url))
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    yield open_page
    assert not faults


@pytest.fixture
def phone_of(visit):
    def pick_up(host, name, label=None, **options):
        with wire(host.url) as table:
            page = visit(table.phone_url(), PHONE, **options)
        tap(page, label or name)
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        return page

    return pick_up
