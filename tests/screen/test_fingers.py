"""A tap or a key does once what it meant, in a real browser."""

import re
from contextlib import closing

from playwright.sync_api import expect

from tests.screen.relay import Relay
from tests.screen.served import PHONE
from tests.screen.visitor import assert_in_view, sees, settled, tap, touch

# Two clicks on one spot, on whatever is there. The page times them, so a busy machine cannot stretch the gap.
TWICE = """async ([x, y, gap]) => {
  const how = {bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y};
  const click = () => document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", how));
  const second = new Promise((done) => setTimeout(done, gap));
  click();
  await second;
  click();
}"""

# So that a message which goes has been taken away, and has not just run out of time.
NO_LONG_TIMERS = """const timer = setTimeout;
window.setTimeout = (job, ms, ...rest) => ms > 3000 ? 0 : timer(job, ms, ...rest);"""


def twice(page, label, gap=120):
    page.evaluate(TWICE, [*touch(page, label), gap])
    settled(page)


def commands(host):
    return [event["command"] for event in host.events() if event["event"] == "heard"]


def test_double_taps_count_once(serve, visit):
    host = serve("Alice Bob Carol --game bullshit --rows 2")
    table = visit(host.url)
    twice(table, "Flip a card")
    expect(table.get_by_role("dialog")).to_contain_text("Which card came up?")
    twice(table, "six")
    tap(table, "Give")
    expect(table.get_by_role("dialog")).to_contain_text("Holding two or more?")
    tap(table, "Give a pair", "Bob", "Carol", "Give", "Bullshit!", "Show a card")
    twice(table, "six")
    expect(table.locator(".picked").get_by_role("img")).to_have_count(1)
    tap(table, "six")
    expect(table.get_by_role("button", name="Confirm")).to_be_focused()
    assert commands(host) == ["flip six", "Bob and Carol drink", "Bob calls bullshit"]
    tap(table, "Confirm")
    twice(table, "Undo")
    assert commands(host)[3:] == ["show six and six", "undo"]


def test_nothing_slides_under_a_finger_on_a_phone(serve, phone_of):
    host = serve("Alice Bob Carol --phones")
    phone = phone_of(host, "Bob")
    host.type("flip 7")
    carol = touch(phone, "Carol")
    host.type("Alice gives Bob")
    drink = touch(phone, "Drink")
    host.type("Carol gives Bob")
    expect(phone.locator(".give")).to_have_count(2)
    assert (touch(phone, "Drink"), touch(phone, "Carol")) == (drink, carol)
    twice(phone, "Drink", gap=500)
    assert commands(host)[3:] == ["Bob accepts"]
    tap(phone, "Carol")
    expect(phone.locator(".own-gives")).to_have_text("You gave Carol 1")


def test_fast_keys_do_what_slow_ones_would(serve, visit):
    host = serve("Alice Bob Carol --rows 1")
    table = visit(host.url)
    settled(table)
    table.keyboard.type("f10g2bpn")
    expect(table.get_by_role("button", name="Name the cards")).to_be_visible()
    table.keyboard.type("a234")
    for key in ("Backspace", "ArrowLeft", "k"):
        table.keyboard.press(key)
    table.keyboard.type("\na")
    expect(table.get_by_role("dialog")).to_contain_text("What does Alice really have?")
    table.keyboard.type("23k\nw2z")
    expect(table.get_by_role("alert")).to_have_text("Z does nothing just now.")
    hand = "ace two three king"
    assert commands(host) == [
        *("flip ten", "Bob drinks", "Bob calls bullshit", "proved", "next card"),
        *(hand, hand, "two wrong"),
    ]


def test_a_stall_is_noticed_and_the_tap_that_it_held_is_refused(serve, visit, join, parts):
    host = serve("Alice Bob Carol --rows 1 --phones")
    table = join(host.url)
    wifi = parts.enter_context(closing(Relay(table.phone_url())))
    phone = visit(wifi.url, PHONE)
    tap(phone, "Alice")
    host.type("flip 7", "next card")
    tap(phone, "Name the cards", "two", "three", "four", "five")
    touch(phone, "Confirm")
    wifi.flowing.clear()
    tap(phone, "Confirm")
    expect(phone.get_by_role("status")).to_have_text("Sending…")
    expect(phone.get_by_role("status")).to_contain_text("Looking for the table")
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    assert_in_view(phone, "#toast, #status")
    wifi.flowing.set()
    expect(phone.locator("#status")).to_be_empty()

    host.type("pause")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    host.type("resume")
    expect(phone.locator(".picked").get_by_role("img")).to_have_count(4)
    assert commands(host)[2:] == ["pause", "resume"]
    tap(phone, "Confirm")
    expect(phone.get_by_role("button", name="Turn them over")).to_be_visible()


def test_moves_cards_and_tallies_are_put_right_by_tapping_them(serve, visit):
    host = serve("Alice Bob Carol")
    table = visit(host.url)
    host.type("flip 8", "Alice gives Bob", "bullshit", "show 3", "flip 9", "Carol drinks", "cheers")
    expect(table.locator(".standing .total")).to_have_text(["2", "0", "2"])
    table.locator(".slot.up").first.click()
    tap(table, "It was another card", "three")
    expect(table.locator(".standing .total")).to_have_text(["0", "4", "2"])
    tap(table, "Moves")
    table.get_by_role("button", name="Someone gives Carol").click()
    tap(table, "Alice", within="It was for")
    expect(table.locator(".standing .total")).to_have_text(["2", "4", "0"])
    table.locator(".standing").nth(1).click()
    tap(table, "−1")
    expect(table.locator(".standing .total")).to_have_text(["2", "3", "0"])
    for _ in range(2):
        tap(table, "More", "Recap")
        expect(table.locator("dialog .standings")).to_be_visible()
        tap(table, "Close")
        host.type("recap")
        expect(table.locator("dialog .standings")).to_be_visible()
        tap(table, "Close")
    tap(table, "More", "End game", "Cancel", "End game", "End game")
    sees(table, "Carol wins!")


def test_a_missed_flip_is_put_in_from_the_face_down_card(serve, visit):
    host = serve("Alice Bob Carol --rows 2")
    table = visit(host.url)
    host.type("flip 7", "Alice gives Bob", "Carol gives Alice", "cheers", "pause")
    sees(table, "Paused")
    table.locator(".slot.next").click()
    tap(table, "A card was missed before “Carol gives Alice”")
    expect(table.locator(".standing .total")).to_have_text(["2", "1", "0"])


def test_a_key_pressed_twice_counts_twice_and_enter_and_escape_wait_their_turn(serve, visit):
    host = serve("Alice Bob Carol --rows 2")
    table = visit(host.url)
    settled(table)
    table.keyboard.type("f7fqgbbpm")
    table.keyboard.press("Escape")
    table.keyboard.type("f1neew2")
    expect(table.locator(".detail")).to_have_text("Carol drinks 10")
    assert commands(host) == [
        *("flip seven", "flip queen", "Bob drinks", "Bob calls bullshit", "proved", "flip ace", "next card"),
        *("all correct", "all correct", "two wrong"),
    ]
    tap(table, "Switch to Bullshit")
    sees(table, "Deal the cards")
    table.keyboard.type("f6g+bc\nbs66\n")
    sees(table, "Carol drinks 2")
    assert commands(host)[11:] == [
        "flip six",
        "Bob and Carol drink",
        "Carol calls bullshit",
        "show six and six",
    ]


def test_two_sevens_in_a_hand_and_a_refusal_that_goes_with_the_next_try(serve, visit):
    host = serve("Alice Bob --rows 1")
    table = visit(host.url, script=NO_LONG_TIMERS)
    tap(table, "+ Add a player")
    for name, refusal in (("alice", "already playing"), ("Pete, Quinn", "")):
        table.get_by_label("Name", exact=True).fill(name)
        tap(table, "OK")
        expect(table.locator("#toast")).to_have_text(re.compile(refusal or "^$"))
    expect(table.locator(".standing .name")).to_have_text(["Alice", "Bob", "Pete", "Quinn"])
    tap(table, "Moves")
    table.keyboard.press("z")
    host.type("flip 2", "next card")
    expect(table.get_by_role("dialog")).to_contain_text("Flip two")
    expect(table.locator("#toast")).to_have_text("Z does nothing just now.")  # a fresh sheet is no new try
    tap(table, "Close", "Name the cards")
    twice(table, "seven", gap=350)
    expect(table.locator(".picked").get_by_role("img")).to_have_count(2)


def test_a_tap_whose_answer_was_lost_counts_once(serve, visit, join, parts):
    host = serve("Alice Bob --game bullshit --phones")
    table = join(host.url)
    wifi = parts.enter_context(closing(Relay(table.phone_url())))
    phone = visit(wifi.url, PHONE)

    def tap_unanswered(label, turn):
        touch(phone, label)
        wifi.drops_answers = True
        tap(phone, label)
        table.at_turn(turn)
        wifi.cut()

    phone.get_by_label("Name", exact=True).fill("Erin")
    tap_unanswered("OK", 1)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Erin")
    host.type("flip 7")
    tap(phone, "Give a pair", "Alice", "Bob")
    tap_unanswered("Give", 3)
    expect(phone.locator(".own-gives li")).to_have_count(2)
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert phone.locator("#toast").inner_text() == ""
    assert commands(host) == ["Erin joins", "flip seven", "Erin gives Alice and Bob"]
