"""The burst of a big moment, in a real browser."""

from playwright.sync_api import expect

from tests.screen.visitor import sees

MOVING = "document.getElementById('flourish').getAnimations({subtree: true}).length"
# Slowed almost to a stop, so that a busy machine cannot miss it.
SLOWED = "Animation.setPlaybackRate", {"playbackRate": 0.01}


def test_a_big_moment_bursts_once_and_only_where_motion_is_welcome(serve, visit):
    host = serve("Alice Bob Carol --rows 2")
    table, still = visit(host.url, reduced_motion="no-preference"), visit(host.url)
    table.context.new_cdp_session(table).send(*SLOWED)
    sees(table, "Deal the cards")
    sees(still, "Deal the cards")
    host.type("flip two", "flip three", "flip four")
    for page in (table, still):
        expect(page.locator("#flourish .sparkle")).to_be_attached()
    assert table.evaluate(MOVING) and not still.evaluate(MOVING)
    expect(still.locator("#flourish i").first).to_have_css("opacity", "0")
    assert table.evaluate("document.elementFromPoint(683, 320).closest('#app') !== null")
    still.reload()
    sees(still, "2 sips")
    expect(still.locator("#flourish > *")).to_have_count(0)
    host.type("undo", "be brief", "flip four", "end game")
    sees(table, "Alice, Bob and Carol win!")
    expect(table.locator("#flourish > *")).to_have_count(0)
