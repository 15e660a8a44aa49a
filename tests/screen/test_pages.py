"""Everything around the games, in a real browser."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from pyramid_host.screen.recap_page import recap_html
from tests.screen.served import PHONE, on_loopback
from tests.screen.visitor import (
    assert_accessible,
    assert_all_in_sight,
    player_row,
    sees,
    sees_give,
    settled,
    tap,
)
from tests.table.seated import Table

MARKUP = "<img/src=x>&amp;{name}"


def test_setup_explains_mistakes_and_starts_by_the_chosen_rules(serve, visit, home):
    host = serve()
    table = visit(host.url)
    table.get_by_label("Name", exact=True).fill("Alice, alice, Bob")
    tap(table, "Let’s play")
    expect(table.get_by_role("alert")).to_contain_text("Two players are called Alice")
    assert_accessible(table)
    table.get_by_label("Name", exact=True).fill("Bob, Alice and Carol")
    tap(table, "Add", "Remove Carol", "Move Alice up")
    expect(table.locator(".names bdi")).to_have_text(["Alice", "Bob"])
    table.get_by_role("button", name="Upside down").click()
    for label, choice in {"Rows": "3", "Rows are worth": "1, 2, 4, 8…", "Sips at once": "Up to 3"}.items():
        table.get_by_label(label, exact=True).select_option(label=choice)
    table.get_by_label("Sideways cards").check()
    settled(table)
    table.reload()
    tap(table, "Let’s play")
    expect(table.locator(".slot .worth")).to_have_text(["1", "2", "1", "4", "2", "8"])
    host.type("flip 2", "flip 3", "flip 4", "flip 5", "Bob drinks", "cheers")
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
        ("Bob", "Pass on the last 1 sip", "+1 pt"),
        ("Alice", "Play for points", "for points"),
        ("Carol", "Sit out", "sitting out"),
        ("Carol", "Come back in", ""),
        ("Carol", "Leave", "left"),
    ]:
        player_row(table, name).click()
        tap(table, *[choice] * (2 if choice in ("Sit out", "Leave") else 1))
        expect(player_row(table, name).locator("small")).to_have_text(shown)
    player_row(table, "Bob").click()
    tap(table, "Rename")
    table.get_by_label("Name", exact=True).fill("Robert")
    tap(table, "OK")
    expect(table.locator(".standing .name")).to_have_text(["Alice", "Robert", "Carol", MARKUP])
    tap(table, "Give", MARKUP)
    sees_give(table, f"1 for {MARKUP}")
    sees(table, MARKUP)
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
    tap(phone, "Me")
    phone.go_back()
    expect(phone.get_by_role("dialog")).to_be_hidden()

    second_tab = phone.context.new_page()
    second_tab.goto(phone.url)
    tap(second_tab, "Me", "I’m someone else")
    expect(second_tab.get_by_role("button", name="Bob")).to_contain_text("on a phone")
    second_tab.get_by_label("Name", exact=True).fill("Erin")
    tap(second_tab, "OK")
    phone.reload()
    expect(table.locator(".joined")).to_have_text("In: Bob, Erin")

    old_link = visit(phone.url[:-2] + "/", PHONE)
    expect(old_link.get_by_role("heading")).to_have_text("This link no longer leads to a table")
    tap(table, "Switch phones off")
    expect(table.get_by_role("dialog")).to_contain_text("That cuts off Bob, Erin.")
    tap(table, "Switch phones off")
    expect(phone.get_by_role("status")).to_contain_text("scan the code again")


def test_a_phone_comes_back_after_a_restart_with_its_picks(serve, phone_of):
    host = serve("Alice Bob --rows 1 --phones")
    phone = phone_of(host, "Alice")
    host.type("flip 7", "next card")
    tap(phone, "Name the cards", "two", "three")
    host.close()
    expect(phone.get_by_role("status")).to_contain_text("Looking for the table")
    host = serve("--resume")
    expect(phone.locator("#status")).to_be_empty()
    tap(phone, "four", "five", "Confirm")
    sees(phone, "Alice, turn them over")


def test_a_phone_that_was_away_keeps_its_seat_through_a_rename_and_a_restart(serve, phone_of):
    host = serve("Alice Bob --phones")
    phone = phone_of(host, "Bob")
    url = phone.url
    phone.goto("about:blank")
    host.type("rename Bob to Rob", "Bob joins")
    host.finish()
    serve("--resume --phones")
    phone.goto(url)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Rob")


def test_typed_names_are_asked_about_and_carried_on_and_a_new_night_is_started(serve, visit):
    host = serve("Alice Bob")
    host.type("Bob plus two")
    host.finish()
    table = visit(serve().url)
    names = table.get_by_label("Name", exact=True)
    names.fill("Carol Dave Erin")
    tap(table, "Add")
    table.get_by_role("button", name="Several players").click()
    expect(table.locator(".names bdi")).to_have_text(["Alice", "Bob", "Carol", "Dave", "Erin"])
    names.fill("Frank")
    tap(table, "Carry on")
    expect(table.get_by_role("dialog")).to_contain_text("Frank joins")
    tap(table, "Carry on with the changes")
    expect(table.locator(".standing .total")).to_have_text(["0", "2", "0", "0", "0", "0"])
    tap(table, "More", "Set-up", "New night")
    names.fill("Bob and Mary Jane")
    tap(table, "OK")
    expect(table.locator(".standing .name")).to_have_text(["Bob", "Mary Jane"])
    expect(table.locator(".standing .total")).to_have_text(["0", "0"])


def test_trouble_is_shown_to_a_page_that_opens_later(serve, visit, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    expect(visit(serve("Alice Bob").url).get_by_role("alert")).to_contain_text("settings.json")


def test_motion_waking_and_push_to_talk(serve, visit):
    host = serve("Alice Bob --listen push")
    wake_lock = """addEventListener("click", () => (window.touched = true), true);
    navigator.wakeLock.request = async (kind) => {
      if (!window.touched) throw new Error("as in Safari");
      window.keptAwake = kind;
    }"""
    sent = "window.sent = []; WebSocket.prototype.send = (text) => sent.push(JSON.parse(text).message.do);"
    table = visit(host.url, script=f"{wake_lock}; {sent}", reduced_motion="no-preference")
    host.type("flip 7")
    card = table.locator(".up .turning")
    expect(card).to_have_css("animation-name", "turn-over")
    table.emulate_media(reduced_motion="reduce")
    expect(card).to_have_css("animation-name", "none")
    table.locator(".logo").click()
    assert table.evaluate("keptAwake") == "screen"

    table.get_by_role("button", name="Undo").focus()
    table.keyboard.down("Space")
    table.evaluate("async () => { while (sent.length < 2) await new Promise(requestAnimationFrame); }")
    table.keyboard.up("Space")
    assert set(table.evaluate("sent")) == {"PushToTalk"}


@pytest.mark.skipif(not shutil.which("flite"), reason="flite is not installed")
def test_a_spoken_command_shows_on_the_page(serve, visit, tmp_path):
    recording = tmp_path / "flip.wav"
    subprocess.run(["flite", "-voice", "rms", "-t", "seven of hearts", "-o", recording], check=True)
    host = serve("Alice Bob Carol --engine whisper --whisper-size tiny", source=("--audio", recording))
    table = visit(host.url)
    host.wait_for("totals", seconds=600)  # the model may have to be fetched
    expect(table.locator(".heard b")).to_have_text("flip seven of hearts")
    expect(table.locator(".hand").get_by_role("img")).to_have_accessible_name("seven of hearts")
    expect(table.locator(".subtitles")).to_contain_text("Seven, 1 sip")
    expect(table.get_by_role("status")).to_contain_text("The host has stopped")


def test_a_saved_recap_is_one_file(visit, tmp_path):
    night = Table(names=("Alice", "Bob", MARKUP))
    night.play("flip 7; Alice gives Bob; bullshit; busted; end game")
    page = tmp_path / "recap.html"
    page.write_text(recap_html(night.host.night), "utf-8")
    saved = visit(page.as_uri())
    expect(saved.locator(".standings bdi")).to_have_text(["Bob", MARKUP, "Alice"])
    expect(saved.locator(".award.catch")).to_have_text(re.compile("Best bluff caughtBobcaught Alice for 2"))
    assert_all_in_sight(saved)
    assert_accessible(saved)
