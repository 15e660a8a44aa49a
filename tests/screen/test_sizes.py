"""Twelve long names, at every size of window."""

import pytest
from playwright.sync_api import expect

from tests.screen.served import LAPTOP, TV
from tests.screen.visitor import assert_all_in_sight, assert_in_view, resize, smallest_text, tap

TWELVE = [
    *("Christopher Williams", "Christopher Walker", "Alexandria Montgomery", "Bartholomew Fitzgerald"),
    *("Maximiliana", "Mary-Katherine O'Brien", "Wolfeschlegelstein", "Guadalupe Hernández"),
    *("Oluwaseun Adeyemi", "Anastasia Volkova", "Anastasia Petrova", "Venkataraman Subramanian"),
]
CROWD = [f"{'W' * 21} {number}" for number in range(10, 30)]
HALF = (683, 768)
SMALL = [(568, 320), (844, 390), (320, 568)]


def play(host, page, *lines):
    turn = int(page.locator("[data-turn]").get_attribute("data-turn"))
    host.type(*lines)
    expect(page.locator("[data-turn]")).to_have_attribute("data-turn", str(turn + len(lines)))


@pytest.mark.parametrize(("names", "rows"), [(CROWD, 20), (CROWD[:2], 1)])
def test_nothing_scrolls_or_is_cut_off(serve, visit, names, rows):
    host = serve([*names, "--rows", rows, "--cards", 10])
    table = visit(host.url)
    giver, *others = names
    for lines in [
        [],
        ["flip 10 of hearts", f"{giver} gives {others[0]}"],
        [*(f"{name} drinks" for name in others[1:]), f"{others[-1]} calls bullshit"],
        ["show two", giver] if rows > 1 else ["show two"],
        ["end game"] if rows > 1 else ["next card", "2 3 4 5 6 7 8 9 q k", "3 2 4 5 6 7 8 9 k q"],
        ["deal again"] if rows > 1 else ["all correct"],
    ]:
        play(host, table, *lines)
        for size in (TV, LAPTOP):
            table.set_viewport_size(size)
            assert_all_in_sight(table)


def test_the_table_at_every_size(serve, visit):
    host = serve(TWELVE)
    table = visit(host.url)
    play(host, table, "flip 10", *(f"{giver} gives {TWELVE[0]}" for giver in TWELVE[1:6]))
    assert len(set(table.locator(".give").all_inner_texts())) == 5
    assert len(set(table.locator(".standing .name").all_inner_texts())) == 12
    for size in ((1920, 1080), (1366, 768), HALF):
        resize(table, *size)
        assert_all_in_sight(table)
        assert smallest_text(table) >= 12
    for size in SMALL:
        resize(table, *size)
        assert_in_view(table, ".dock .button, .give, .bar .button:visible")


def test_a_phone_at_every_size(serve, phone_of):
    host = serve([*TWELVE, "--rows", 1, "--phones"])
    phone = phone_of(host, TWELVE[0], "C. Williams")
    play(host, phone, "flip 10", *(f"{giver} gives {TWELVE[0]}" for giver in TWELVE[1:3]))
    for size in SMALL:
        resize(phone, *size)
        assert_all_in_sight(phone)
        assert_in_view(phone, ".give .button, .giving .button")
    play(host, phone, "next card")
    tap(phone, "Name the cards")
    for size in SMALL:
        resize(phone, *size)
        assert_in_view(phone, ".key, .picked .card, .sheet-foot .button")


def test_talk_moves_nothing_and_hides_nothing(serve, visit):
    host = serve("Alice Bob Carol")
    table = visit(host.url)
    play(host, table, "flip 7", "Alice gives Bob")
    places = [button.bounding_box() for button in table.locator("main .button").all()]
    # A line that is too long for a command is ignored without loading a model.
    host.type(*(f"{number} " + "so then we all went off to the other place " * 12 for number in range(4)))
    expect(table.locator(".transcript li").last).to_contain_text("3 so then")
    expect(table.locator(".transcript li")).to_have_count(3)
    expect(table.locator(".heard")).to_have_text("Alice gives Bob")
    assert [button.bounding_box() for button in table.locator("main .button").all()] == places
    for size in ((1366, 768), HALF):
        resize(table, *size)
        assert_in_view(table, ".transcript li, .heard b")


def test_a_small_phone_hides_no_give_and_no_suit(serve, phone_of, tmp_path):
    (rules := tmp_path / "rules.toml").write_text("rows = 1\nrecall_suits = true")
    names = [*TWELVE[:6], "Wolfeschlegelsteinhausen", *TWELVE[7:]]
    host = serve([*names, "--rules", rules, "--phones"])
    phone = phone_of(host, TWELVE[0], "C. Williams")
    resize(phone, 320, 568)
    play(host, phone, "flip 10", *(f"{giver} gives {TWELVE[0]}" for giver in names[2:7]))
    expect(phone.locator(".gives.scrolls")).to_have_attribute("data-more", "5 are open: scroll for the rest")
    for left in (4, 3, 2, 1):
        tap(phone, "Drink")
        expect(phone.locator(".give")).to_have_count(left)
        assert smallest_text(phone) >= 12
        if left <= 3:
            assert_in_view(phone, ".give")
    giver, drink = phone.locator(".give .who").bounding_box(), phone.get_by_role("button", name="Drink")
    assert giver["y"] + giver["height"] <= drink.bounding_box()["y"] + 1
    play(host, phone, "next card")
    tap(phone, "Name the cards")
    assert phone.evaluate("sheet.scrollHeight <= sheet.clientHeight")
    play(host, phone, "2h 3h 4h 5h", "3h 2h 4h 5h")
    assert smallest_text(phone) >= 12


def test_a_full_recap_can_be_read_on_the_table_and_on_a_phone(serve, visit, phone_of):
    names = [name.split()[0] for name in TWELVE[1:6] + TWELVE[7:10]]
    host = serve([*names, "--rows", 2, "--phones"])
    table, phone = visit(host.url), phone_of(host, names[0])
    gives = [f"{names[0]} gives {names[1]}", "bullshit"]
    play(host, table, "flip 2", *gives, "busted", "flip 3", *gives, "proved", "flip 4", "next card")
    play(host, table, "all correct", *["one wrong"] * 7)
    expect(table.locator(".award")).to_have_count(5)
    assert_all_in_sight(table)
    assert min(label.bounding_box()["height"] for label in table.locator(".chart text").all()) >= 16
    expect(phone.locator(".final .first")).to_contain_text(names[0])
    assert_in_view(phone, ".final li")
    footer = phone.locator("footer")
    assert footer.bounding_box()["height"] < 60
    assert footer.evaluate("strip => strip.scrollHeight <= strip.clientHeight")
