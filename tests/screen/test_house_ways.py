"""Stakes, sums, splits, the countdown and the bus, in a real browser."""

from playwright.sync_api import expect

from tests.screen.visitor import assert_all_in_sight, player_row, resize, sees, sees_give, tap


def test_a_game_by_the_houses_rules(serve, visit):
    host = serve("Alice Bob Carol --game bullshit")
    table = visit(host.url)
    host.type("splits on", "bus on", "everyone on", "rows worth four", "look for 90 seconds")
    tap(table, "Count now")
    expect(table.locator(".detail")).to_have_text("Look at your cards.")
    assert table.locator(".headline").bounding_box()["height"] > 200
    host.type("flip seven")
    tap(table, "Give", "Split it")
    expect(table.locator("dialog .hint")).to_contain_text("Choose everyone who gets a share")
    tap(table, "Alice", "Carol", "Alice: 2. Tap for one more.", "Give")
    sees_give(table, "3 for Alice")
    expect(table.locator(".stakes").first).to_have_text("Wrong call: 6 · Caught bluff: 6")
    host.type("Alice calls bullshit", "proved")
    expect(table.locator(".footnote span").first).to_have_text("Row 1 is 4 · a share of 3 × 2 wrong call = 6")
    assert_all_in_sight(table)
    tap(table, "More", "Everyone drinks", "Yes", "Start the bus")
    sees(table, "Alice rides the bus")
    host.type("flip ace", "flip ace", "flip ace", "flip king")
    sees(table, "Alice drinks 3")
    expect(table.locator(".slot")).to_have_count(20)
    assert_all_in_sight(table)
    card, prompt = table.locator(".hand .card").bounding_box(), table.locator(".prompt").bounding_box()
    assert card["y"] + card["height"] + 8 < prompt["y"]
    resize(table, 390, 760)
    assert table.locator(".slot").last.bounding_box()["width"] > 35
    resize(table, 1366, 768)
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


def test_stakes_and_rulings_can_be_read_among_many_gives(serve, visit):
    host = serve("Alice Bob Carol Dave Eve")
    table = visit(host.url)
    host.type("flip seven", "Alice gives Bob", "Bob gives Carol", "Carol gives Dave", "Dave gives Eve")
    expect(table.locator(".shared-stakes")).to_have_text("On a give of 1 · Wrong call: 4 · Caught bluff: 2")
    expect(table.locator(".transcript li").last).to_have_text("Someone: Dave gives Eve")
    host.type("Bob calls bullshit", "Carol calls bullshit", "Alice proved")
    sees(table, "Bob drinks 4")
    assert_all_in_sight(table)
    for part in (".footnote", ".prompt"):
        assert table.locator(part).evaluate("part => parseFloat(getComputedStyle(part).fontSize)") >= 18
    row, stakes = table.locator(".give").first.bounding_box(), table.locator(".stakes").first.bounding_box()
    assert stakes["y"] + stakes["height"] + 4 <= row["y"] + row["height"]
