"""What a person does at a page, and checks of what they see."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.screen.served import PHONE

# Whatever leaves the window, or is cut off by a box that hides its overflow.
_OUT_OF_SIGHT = """() => {
  const root = document.documentElement, faults = [];
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("the page scrolls");
  for (const name of document.querySelectorAll(".name, .fitted")) {
    if (name.scrollWidth > name.clientWidth + 1) faults.push(`cut off: ${name.textContent}`);
  }
  const parts = "button, select, .slot, .give, .headline, .detail, .hand, .subtitles p, tr, .award, .chart";
  for (const part of document.querySelectorAll(parts)) {
    if (!part.checkVisibility()) continue;
    const box = part.closest("dialog, .moment, .subtitles, .gives, .felt, .panel, main") ?? document.body;
    const [inner, outer] = [part.getBoundingClientRect(), box.getBoundingClientRect()];
    const spill = Math.max(
      outer.top - inner.top, inner.bottom - Math.min(outer.bottom, innerHeight),
      outer.left - inner.left, inner.right - Math.min(outer.right, innerWidth),
    );
    if (spill > 2) faults.push(`${part.getAttribute("class")}: ${part.textContent}`);
  }
  return faults;
}"""


def tap(page, *labels, within=None):
    """In the open sheet, if there is one."""
    for label in labels:
        settled(page)
        place = page.get_by_role("group", name=within) if within else page
        place = page.locator("dialog[open]") if not within and page.locator("dialog[open]").count() else place
        button = place.get_by_role("button", name=label, exact=True).first
        button.tap() if page.viewport_size == PHONE else button.click()


def settled(page):
    expect(page.locator("#app")).to_have_attribute("aria-busy", "false")


def touch(page, label):
    """Where a button is, once it is ready, for a finger that does not look again."""
    settled(page)
    button = page.get_by_role("button", name=label, exact=True).first
    expect(button).to_be_enabled()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sees(page, headline):
    expect(page.locator(".headline")).to_contain_text(headline)


def sees_give(page, give):
    expect(page.get_by_role("region", name="Open gives").get_by_label(give)).to_be_visible()


def player_row(page, name):
    return page.locator(".standing").filter(has=page.get_by_text(name, exact=True))


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert [(one["id"], [node["html"] for node in one["nodes"]]) for one in serious] == []


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


def assert_in_view(page, selector):
    parts = page.locator(selector).all()
    assert parts, selector
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.95)


def smallest_text(page):
    """In pixels, outside drawings."""
    return page.evaluate("""() => Math.min(...[...document.querySelectorAll("#app *:not(svg *, kbd)")]
      .filter((part) => part.checkVisibility() && [...part.childNodes].some((node) => node.data?.trim()))
      .map((part) => parseFloat(getComputedStyle(part).fontSize)))""")


def assert_all_in_sight(page):
    resize(page, **page.viewport_size)
    assert page.evaluate(_OUT_OF_SIGHT) == []
