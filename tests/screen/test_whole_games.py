"""Both games in a real browser, with no voice and no typed command."""

from playwright.sync_api import expect

from tests.screen.visitor import assert_accessible, player_row, sees, sees_give, settled, tap


def test_pyramid_by_taps_with_two_phones(serve, visit, phone_of):
    host = serve("Alice Bob Carol --rows 2 --phones")
    table, alice, bob = visit(host.url), phone_of(host, "Alice"), phone_of(host, "Bob")
    expect(table.locator(".steps")).to_contain_text("1 deck, 4 cards each")
    expect(table.locator(".slot .worth")).to_have_text(["1", "2", "2"])
    assert_accessible(table)

    tap(table, "Flip a card")
    assert_accessible(table)
    tap(table, "eight of hearts")
    tap(alice, "Bob")
    sees_give(table, "1 for Bob from Alice")
    sees_give(bob, "1 for Bob from Alice")
    assert_accessible(table)
    assert_accessible(bob)
    tap(bob, "Bullshit!")
    sees(table, "Bob calls bullshit on Alice!")
    tap(alice, "Show a card", "four")
    sees(table, "Alice drinks 2")  # the phone said who gave it, so nobody is asked
    expect(table.locator(".stamp")).to_have_text("Caught!")
    assert_accessible(table)

    tap(table, "Flip a card", "king")
    expect(table.locator(".pyramid")).to_have_accessible_name(
        "A pyramid of 3 cards. Flipped: eight of hearts, king. The next is worth 2."
    )
    sees(bob, "2 sips")
    tap(bob, "Carol")
    tap(table, "Bullshit!")
    tap(bob, "Proved")
    sees(table, "Carol drinks 8")

    tap(table, "Flip a card", "two")
    sees(table, "2 sips")
    tap(table, "Give", "Carol")
    sees_give(table, "2 for Carol")
    tap(table, "Undo")
    sees(table, "2 sips")
    tap(table, "Give", "Bob")
    tap(bob, "Drink")
    expect(bob.locator(".mine .total")).to_have_text("2")
    tap(table, "Start the recall")

    tap(alice, "Name the cards", "four", "seven", "king", "ten", "Confirm")
    sees(table, "Alice, turn them over")
    tap(table, "Turn them over", "four", "seven", "ten", "king", "Confirm")
    sees(table, "Alice drinks 10")
    expect(table.locator(".hand figure")).to_have_class(["", "", "wrong", "wrong"])
    assert_accessible(table)
    tap(bob, "All correct")
    expect(table.locator(".prompt")).to_contain_text("Carol, name your cards")
    tap(table, "Some wrong", "1 wrong")

    expect(table.locator(".standings bdi")).to_have_text(["Bob", "Alice", "Carol"])
    expect(table.locator(".award .who")).to_have_text(["Bob", "Carol", "Bob", "Alice × 1"])
    expect(table.locator(".chart .line")).to_have_count(3)
    expect(alice.locator(".final bdi")).to_have_text(["Bob", "Alice", "Carol"])
    assert_accessible(table)
    assert host.finish()["sips"] == {"Alice": 12, "Bob": 2, "Carol": 13}


def test_bullshit_by_taps_with_two_phones(serve, visit, phone_of):
    host = serve("Alice Bob Carol Dave --game bullshit --rows 2 --phones")
    table, alice, dave = visit(host.url), phone_of(host, "Alice"), phone_of(host, "Dave")
    first, last = (table.locator(".slot").nth(index).bounding_box() for index in (0, 2))
    assert first["y"] < last["y"]  # upside down

    tap(table, "Flip a card", "six")
    tap(alice, "Give a pair", "Bob", "Dave", "Give")
    tap(dave, "Bullshit!")
    tap(alice, "Show a card", "six", "six", "Confirm")
    sees(table, "Dave drinks 2")
    expect(table.locator(".detail")).to_have_text("Bob drinks 1")

    tap(table, "Flip a card", "jack")
    expect(table.locator(".detail")).to_have_text("Who has the jack?")
    tap(table, "Give", "Carol")
    tap(table, "Wrong player", "Alice")
    tap(alice, "Bullshit!")
    tap(table, "Busted")
    sees(dave, "Who gave it?")
    tap(dave, "It was me")
    sees(table, "Dave drinks 2")

    tap(table, "Flip a card", "three")
    sees(table, "2 sips")
    tap(table, "Give")
    assert_accessible(table)
    tap(table, "Carol", within="From (optional)")
    tap(table, "Alice")
    tap(alice, "Pass")
    sees(table, "Alice passes")
    tap(table, "End the deal")
    sees(table, "the deal")
    tap(table, "Deal again")
    sees(table, "Deal the cards")
    expect(player_row(table, "Dave").locator(".total")).to_have_text("4")

    tap(table, "More")
    assert_accessible(table)
    tap(table, "End game", "End game")
    sees(table, "Carol wins!")
    tap(table, "Switch to Pyramid")
    expect(player_row(table, "Dave").locator(".total, .night")).to_have_text(["0", "4"])
    totals = host.finish()
    assert totals["sips"] == {"Alice": 0, "Bob": 1, "Carol": 0, "Dave": 4}
    assert totals["points"]["Alice"] == 2


def test_a_night_by_keyboard_alone(serve, visit):
    host = serve()
    table = visit(host.url)
    keyboard = table.keyboard

    def tab_to(target):
        expect(target).to_be_enabled()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def press(key):
        settled(table)
        keyboard.press(key)

    tab_to(table.get_by_label("Name", exact=True))
    keyboard.type("Alice\nBob\n")
    tab_to(table.get_by_label("Rows", exact=True))
    keyboard.press("Home")
    tab_to(table.get_by_role("button", name="Let’s play"))
    keyboard.press("Enter")
    for key in "f7g":
        press(key)
    expect(table.get_by_role("dialog")).to_contain_text("Give")
    keyboard.press("Tab")
    keyboard.press("Enter")
    sees_give(table, "1 for Bob")
    for key in "bp":
        press(key)
    sees(table, "Bob drinks 4")
    press("u")
    sees(table, "Bob calls bullshit!")
    for key in [*"pnc47tk", "Enter"]:
        press(key)
    sees(table, "Alice, turn them over")
    press("e")
    sees(table, "Alice is perfect")
    press("w")
    keyboard.press("Enter")
    expect(table.locator(".detail")).to_have_text("Bob drinks 5")
    assert host.finish()["sips"] == {"Alice": 0, "Bob": 9}
