"""Act, ask or ignore, and what the host does with each."""

import pytest

from pyramid_host.hearing.own_voice import is_own_voice
from pyramid_host.language.sound_alike import alike_pairs
from pyramid_host.table.notices import Heard
from tests.table.seated import Table


def offer(table, odds):
    table.notices.clear()
    table.say(odds)
    table.wait()
    return next(notice.verdict for notice in table.notices if isinstance(notice, Heard))


def test_a_close_call_is_asked_in_a_word_and_answered_in_one():
    table = Table()
    assert offer(table, {"flip ace": 4.1, "flip eight": 4.0}) == "ask"
    assert table.said == "Ace or eight?"
    assert offer(table, {"eight": 5}) == "act"
    assert [card.rank for card in table.state.flipped] == [8]


def test_a_likely_command_is_still_asked_about_if_it_has_a_rival():
    assert offer(Table(), {"flip four": 1.5}) == "act"
    assert offer(Table(), {"flip four": 8.0, "flip five": 6.7}) == "ask"  # as likely as before


def test_doubt_about_a_suit_alone_is_not_worth_a_question():
    table = Table()
    assert offer(table, {"seven of clubs": 5.8, "seven of hearts": 6.0}) == "act"
    assert [(card.rank, card.suit) for card in table.state.flipped] == [(7, "h")]


def test_a_name_counts_twice_in_a_give_only_when_that_is_clear():
    table = Table('game = "bullshit"')
    table.play("flip two")
    assert offer(table, {"alice alice and bob drink": 5.9, "alice and bob drink": 4.9}) == "act"
    assert offer(table, {"carol and carol drink": 7}) == "act"
    assert [give.seat for give in table.state.unanswered] == [0, 1, 2, 2]


def test_wordings_that_mean_the_same_add_up():
    table = Table()
    table.play("flip two")
    assert offer(table, {"alice drinks": 0.4}) == "ask"
    table.play("no")
    assert offer(table, {"alice drinks": 0.4, "alice drink": 0.4, "okay alice drinks": 0.4}) == "act"


@pytest.mark.parametrize(
    ("before", "wordings"),
    [
        ("Bob gives Alice", ("bullshit", "alice calls bullshit on bob")),
        ("Bob gives Alice;bullshit", ("busted", "bob busted")),
        ("Bob gives Alice;bullshit", ("show nine", "show five")),
    ],
)
def test_no_question_is_asked_whose_answers_would_come_to_the_same(before, wordings):
    table = Table()
    table.play(f"flip two;{before}")
    assert offer(table, dict.fromkeys(wordings, 6.0)) == "act"


def test_a_question_lapses_with_time_and_when_the_table_moves_on():
    table = Table()
    offer(table, {"flip ace": 0.6})
    table.now += 60
    assert offer(table, {"yes": 5}) == "ignore"
    offer(table, {"flip ace": 0.6})
    offer(table, {"flip two": 5})
    assert offer(table, {"yes": 5}) == "ignore"
    assert [card.rank for card in table.state.flipped] == [2]


def test_saying_a_doubtful_thing_again_settles_it():
    table = Table()
    offer(table, {"flip ace": 0.6})
    offer(table, {"flip ace": 0.6})
    assert [card.rank for card in table.state.flipped] == [1]


def test_a_forbidden_command_is_explained_only_when_it_is_clear():
    table = Table()
    assert offer(table, {"alice drinks": 2}) == "ignore"
    assert offer(table, {"alice drinks": 7}) == "act"
    assert "No card is up" in table.said


def test_two_gives_in_pyramid_are_heard_whole_and_explained():
    table = Table()
    table.play("flip two")
    assert offer(table, {"alice and carol drink": 8.0, "carol drinks": 5.5}) == "act"
    assert table.state.gives == ()


def test_two_gives_are_explained_even_when_a_part_of_them_is_the_likelier_meaning():
    table = Table()
    table.play("flip two")
    assert offer(table, {"alice and carol drink": 7.0, "carol drink": 6.3}) == "act"
    assert not table.state.unanswered


def test_a_beginning_is_held_though_talk_sounds_much_like_it():
    table = Table()
    table.play("flip two")
    table.say({"alice and": 5.2, "Allison": 3.9})
    table.say("carol drink", after=0.5)
    assert table.taken()[1:] == ["Alice and Carol drink"]


def test_a_hand_that_is_in_doubt_is_read_back_and_charges_nothing():
    table = Table("rows = 1")
    table.play("flip two;next card;ace two three four")
    assert offer(table, {"eight two three four": 6.0, "ace two three four": 4.5}) == "ask"
    assert table.sips == [0, 0, 0]


@pytest.mark.parametrize(
    ("call", "answer"), [("bullshit", "Bob"), ("Bob calls bullshit", "yes"), ("Bob: bullshit", "yes")]
)
def test_a_call_without_a_give_gets_one_question_that_mends_it(call, answer):
    table = Table()
    assert "no give" in table.play(f"flip two;{call}")
    table.type(answer, "proved")
    assert table.sips == [0, 4, 0]


@pytest.mark.parametrize(("answer", "cards"), [("yes", [2, 13]), ("no", [2])])
def test_so_does_a_claim_to_a_rank_that_is_not_up(answer, cards):
    table = Table()
    assert "the king?" in table.play("flip two;Bob: I've got a king, so Alice drinks")
    table.type(answer)
    assert [card.rank for card in table.state.flipped] == cards
    assert [give.seat for give in table.state.unanswered] == [0]


def test_a_loosely_worded_repair_of_several_tallies_is_asked_about():
    game = "flip two;flip jack;Alice drinks;Bob drinks;flip four"
    loose, exact = Table(), Table()
    loose.play(f"{game};I think you skipped a card before that jack")
    exact.play(f"{game};missed a card before the jack")
    assert (loose.taken(), loose.sips) == (["missed a card before the jack?"], [2, 2, 0])
    assert exact.sips == [1, 1, 0]


def test_host_mode_is_suggested_once_when_the_host_struggles():
    table = Table()
    advice = []
    for rank in ("ace", "two", "three", "four", "five", "six") * 2:
        offer(table, {f"flip {rank}": 0.6})
        advice.append("host mode" in table.said)
    assert advice == [False] * 4 + [True] + [False] * 7


@pytest.mark.parametrize(
    ("heard", "saying", "own"),
    [
        ("alice drinks", "Alice drinks 4. Take it.", True),
        ("alice drink", "Alice drinks 4. Take it.", True),
        ("uh alice drinks", "Alice drinks 4. Take it.", True),
        ("next card", "You can say: seven of hearts; next card.", True),
        ("bob drinks", "Alice drinks 4.", False),
        ("bullshit", "Take it, or call bullshit.", False),
        ("alice drinks", "", False),
    ],
)
def test_the_hosts_own_announcements_are_no_commands(heard, saying, own):
    assert is_own_voice(heard, saying) is own


def test_names_that_sound_alike_are_noticed():
    names = ["John", "Alice", "Don", "Cate", "Alex", "Katy", "Bob"]
    assert alike_pairs(names) == [("John", "Don"), ("Cate", "Katy")]


def test_in_the_midst_of_chatter_only_a_plain_move_gets_a_question():
    table = Table()
    assert offer(table, {"flip four": 0.4}) == "ask"
    table = Table()
    assert offer(table, {"the pizza is here": 5}) == "ignore"
    assert offer(table, {"flip four": 0.7}) == "ignore"
    assert offer(table, {"flip ace": 4.1, "flip eight": 4.0}) == "ask"


def test_questions_that_are_always_asked_are_no_sign_of_a_loud_room():
    table = Table()
    for _ in range(6):
        assert offer(table, {"end game": 8}) == "ask"
        assert "host mode" not in table.said
        table.play("no")
