"""Stakes, sums, splits, the countdown and the bus, in a real browser."""

from playwright.sync_api import expect

from tests.screen.visitor import assert_all_in_sight, player_row, sees, sees_give, tap


def test_a_game_by_the_houses_rules(serve, visit):
    host = serve("Alice Bob Carol --game bullshit")
    table = visit(host.url)
    host.type("splits on", "bus on", "everyone on", "rows worth four", "look for 90 seconds")
    tap(table, "Count now")
    expect(table.locator(".detail")).to_have_text("Look at your cards.")
    host.type("flip seven")
    tap(table, "Give", "Split it", "Alice", "Carol", "Alice: 2. Tap for one more.", "Give")
    sees_give(table, "3 for Alice")
    expect(table.locator(".stakes").first).to_have_text("Wrong call: 6 · Caught bluff: 6")
    host.type("Alice calls bullshit", "proved")
    expect(table.locator(".footnote").first).to_have_text("Row 1 is 4 · a share of 3 × 2 wrong call = 6")
    assert_all_in_sight(table)
    tap(table, "More", "Everyone drinks", "Yes", "Start the bus")
    sees(table, "Alice rides the bus")
    host.type("flip ace", "flip ace", "flip ace", "flip king")
    sees(table, "Alice drinks 3")
    expect(table.locator(".slot")).to_have_count(20)
    assert_all_in_sight(table)
    tap(table, "Stop the bus")
    player_row(table, "Bob").click()
    tap(table, "Set the tally", "5")
    expect(player_row(table, "Bob")).to_contain_text("5")
    assert host.finish()["sips"] == {"Alice": 22, "Bob": 5, "Carol": 2}


def test_any_open_challenge_can_be_settled(serve, visit, phone_of):
    host = serve("Alice Bob Carol Dave --phones")
    table, phone = visit(host.url), phone_of(host, "Dave")
    host.type(
        "flip seven",
        "Alice gives Bob",
        "bullshit",
        "Dave gives Carol",
        "bullshit",
        "Alice drinks",
        "bullshit",
    )
    expect(table.locator(".give.called")).to_have_count(3)
    assert_all_in_sight(table)
    tap(table, "Proved", within="1 for Alice")
    sees(table, "Alice drinks 4")
    tap(phone, "Busted")
    sees(table, "Dave drinks 2")
    host.type("Bob gives Dave")
    expect(phone.locator(".stakes")).to_be_in_viewport(ratio=0.95)
    sees_give(table, "1 for Bob from Alice")
    assert host.finish()["sips"] == {"Alice": 4, "Bob": 0, "Carol": 0, "Dave": 2}
