"""Everything around the games, in a real browser."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from pyramid_host.screen.recap_page import recap_html
from tests.screen.served import LAPTOP, PHONE, TV, on_loopback
from tests.screen.visitor import assert_accessible, assert_all_in_sight, player_row, sees, tap
from tests.table.seated import Table

CROWD = [f"{'W' * 21} {number}" for number in range(10, 30)]
MARKUP = "<img src=x>&amp;{name}"


def test_setup_explains_mistakes_and_starts_by_the_chosen_rules(serve, visit, home):
    host = serve()
    table = visit(host.url)
    table.get_by_label("Name", exact=True).fill("Alice, alice, Bob")
    tap(table, "Let’s play")
    expect(table.get_by_role("alert")).to_contain_text("Two players are called Alice")
    assert_accessible(table)
    tap(table, "Remove alice")
    table.get_by_role("button", name="Upside down").click()
    for label, choice in {"Rows": "3", "Rows are worth": "1, 2, 4, 8…", "Sips at once": "Up to 3"}.items():
        table.get_by_label(label, exact=True).select_option(label=choice)
    table.get_by_label("Sideways cards").check()
    tap(table, "Let’s play")
    expect(table.locator(".slot .worth")).to_have_text(["1", "2", "1", "4", "2", "8"])
    host.type("flip 2", "flip 3", "flip 4", "flip 5", "Bob drinks")
    sees(table, "Bob drinks 3 and takes 1 point")
    host.finish()
    assert json.loads((home / "settings.json").read_text())["house"]["rulebook"][0]["game"] == "bullshit"

    table = visit(serve().url)
    expect(table.locator(".names bdi")).to_have_text(["Alice", "Bob"])
    expect(table.get_by_label("Sideways cards")).to_be_checked()
    expect(table.locator(".begin")).to_contain_text("Bullshit with Alice and Bob: 4 of 6 cards flipped")
    assert_all_in_sight(table)
    tap(table, "Carry on")
    sees(table, "Bob drinks 3 and takes 1 point")


def test_people_come_and_go_and_their_names_stay_text(serve, visit):
    host = serve("Alice Bob Carol")
    table = visit(host.url)
    host.type("flip 7", "Bob drinks", "cheers")
    sees(table, "Bob drinks 1")
    tap(table, "+ Add a player")
    table.get_by_label("Name", exact=True).fill(MARKUP)
    tap(table, "OK")
    for name, choice, shown in [
        ("Bob", "Pass on the last 1 sip", "1 pt"),
        ("Alice", "Play for points", "for points"),
        ("Carol", "Sit out", "sitting out"),
        ("Carol", "Come back in", ""),
        ("Carol", "Leave", "left"),
    ]:
        player_row(table, name).click()
        tap(table, choice)
        expect(player_row(table, name).locator("small")).to_have_text(shown)
    player_row(table, "Bob").click()
    tap(table, "Rename")
    table.get_by_label("Name", exact=True).fill("Robert")
    tap(table, "OK")
    expect(table.locator(".standing .name")).to_have_text(["Alice", "Robert", "Carol", MARKUP])
    tap(table, "Give", MARKUP)
    sees(table, f"{MARKUP} drinks 1")
    tap(table, "More", "Recap")
    expect(table.locator("dialog .standings")).to_contain_text(MARKUP)
    expect(table.locator("img[src=x]")).to_have_count(0)


def test_a_phone_joins_by_the_code_and_comes_back_as_the_same_player(serve, visit):
    host = serve("Alice Bob Carol")
    table = visit(host.url)
    tap(table, "Phones", "Switch phones on")
    expect(table.get_by_alt_text("QR code")).to_be_visible()
    phone = visit(on_loopback(table.locator(".address").inner_text()), PHONE)
    expect(phone.get_by_text("Who are you?")).to_be_visible()
    assert_accessible(phone)
    tap(phone, "Bob")
    expect(table.locator(".joined")).to_have_text("In: Bob")
    assert_accessible(table)

    phone.reload()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bob")
    with phone.expect_websocket():  # as when it wakes up
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    host.type("flip 7", "Alice gives Bob", "Carol gives Bob")
    expect(phone.locator(".give")).to_have_count(2)

    # The second give slides under the finger as soon as the first is taken.
    drink = phone.get_by_role("button", name="Drink").first
    expect(drink).to_be_enabled()
    drink.evaluate("""button => {
      new MutationObserver((_, watch) => {
        if (document.querySelectorAll(".give").length === 2) return;
        watch.disconnect();
        document.querySelector(".give .button").click();
      }).observe(document.body, {subtree: true, childList: true});
      button.click();
    }""")
    tap(phone, "Bullshit!")
    sees(phone, "Bob calls bullshit on Carol!")

    tap(phone, "Me", "I’m someone else", "Carol")
    expect(table.locator(".joined")).to_have_text("In: Carol")
    tap(table, "Switch phones off")
    expect(phone.get_by_role("status")).to_contain_text("scan the code again")


@pytest.mark.parametrize(("names", "rows"), [(CROWD, 20), (CROWD[:2], 1)])
def test_nothing_scrolls_or_is_cut_off(serve, visit, names, rows):
    host = serve([*names, "--rows", rows, "--cards", 10])
    table = visit(host.url)
    giver, *others = names
    moments = [
        [],
        ["flip 10 of hearts", f"{giver} gives {others[0]}"],
        [*(f"{name} drinks" for name in others), f"{others[-1]} calls bullshit"],
        ["show two", giver],
        ["end game"] if rows > 1 else ["next card", "2 3 4 5 6 7 8 9 q k", "3 2 4 5 6 7 8 9 k q"],
        ["deal again"] if rows > 1 else ["all correct"],
    ]
    turn = 0
    for lines in moments:
        host.type(*lines)
        turn += len(lines)
        expect(table.locator(".night-screen")).to_have_attribute("data-turn", str(turn))
        for size in (TV, LAPTOP):
            table.set_viewport_size(size)
            assert_all_in_sight(table)


def test_trouble_is_shown_to_a_page_that_opens_later(serve, visit, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    expect(visit(serve("Alice Bob").url).get_by_role("alert")).to_contain_text("settings.json")


def test_motion_waking_and_push_to_talk(serve, visit):
    host = serve("Alice Bob --listen push")
    wake_lock = "navigator.wakeLock.request = async (kind) => { window.keptAwake = kind; }"
    sent = "window.sent = []; WebSocket.prototype.send = (text) => sent.push(JSON.parse(text).do);"
    table = visit(host.url, script=f"{wake_lock}; {sent}", reduced_motion="no-preference")
    host.type("flip 7")
    card = table.locator(".up .turning")
    expect(card).to_have_css("animation-name", "turn-over")
    table.emulate_media(reduced_motion="reduce")
    expect(card).to_have_css("animation-name", "none")
    assert table.evaluate("keptAwake") == "screen"

    table.get_by_role("button", name="Undo").focus()
    table.keyboard.down("Space")
    table.evaluate("async () => { while (sent.length < 2) await new Promise(requestAnimationFrame); }")
    table.keyboard.up("Space")
    assert set(table.evaluate("sent")) == {"Talk"}


@pytest.mark.skipif(not shutil.which("flite"), reason="flite is not installed")
def test_a_spoken_command_shows_on_the_page(serve, visit, tmp_path):
    recording = tmp_path / "flip.wav"
    subprocess.run(["flite", "-voice", "rms", "-t", "seven of hearts", "-o", recording], check=True)
    host = serve("Alice Bob Carol --engine whisper --whisper-size tiny", source=("--audio", recording))
    table = visit(host.url)
    host.wait_for("totals", seconds=600)  # the model may have to be fetched
    expect(table.locator(".heard b")).to_have_text("flip seven of hearts")
    expect(table.locator(".hand").get_by_role("img")).to_have_accessible_name("seven of hearts")
    expect(table.locator(".subtitles")).to_contain_text("Seven of hearts")
    expect(table.get_by_role("status")).to_contain_text("The host has stopped")


def test_a_saved_recap_is_one_file(visit, tmp_path):
    night = Table(names=("Alice", "Bob", MARKUP))
    night.play("flip 7; Alice gives Bob; bullshit; busted; end game")
    page = tmp_path / "recap.html"
    page.write_text(recap_html(night.host.night), "utf-8")
    saved = visit(page.as_uri())
    expect(saved.locator(".standings .name")).to_have_text(["Bob", MARKUP, "Alice"])
    expect(saved.locator(".award")).to_have_text(re.compile("Best bluff caughtBobcaught Alice for 2"))
    assert_all_in_sight(saved)
    assert_accessible(saved)
