import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.table.notices import Forbidden, Heard, Said
from tests.table.seated import Table, reading

ACE, EIGHT = (c.Flip(Card(1)),), (c.Flip(Card(8)),)


def hear(table, verdict, *options):
    table.notices.clear()
    table.now += 3
    table.host.answer(reading(verdict, "", options))
    return table.said


def test_talk_is_ignored_in_silence_and_a_typed_line_gets_a_silent_hint():
    table = Table()
    assert hear(table, "ignore") == ""
    assert "seven of hearts" in table.type("pass the crisps")
    assert table.notices[0] == Heard("ignore", None, "pass the crisps")
    assert not any(notice.aloud for notice in table.notices if isinstance(notice, Said))


def test_a_give_to_a_stranger_gets_the_players_names():
    assert (
        Table().play("flip 2; Alcie drinks")
        == "Nobody here is called Alcie. The players are Alice, Bob and Carol."
    )


@pytest.mark.parametrize(("answer", "flipped"), [("eight", (Card(8),)), ("no", ()), ("score", ())])
def test_two_likely_cards_are_asked_about(answer, flipped):
    table = Table()
    assert hear(table, "ask", ACE, EIGHT) == "Ace or eight?"
    assert table.type("repeat") == "Ace or eight?"
    table.type(answer)
    assert (table.state.flipped, table.host.attention.question) == (flipped, None)


def test_end_game_is_confirmed_only_when_spoken():
    table = Table()
    table.say("end game")
    assert "End the game?" in table.said
    assert "Game over" in table.type("yes")
    assert "Game over" in Table().type("end game")


@pytest.mark.parametrize("line", ["flip seven", "7h", "next card", "Bob"])
def test_nothing_is_played_while_paused(line):
    table = Table()
    assert table.type("pause", line) == "We're paused. Say resume first."
    assert table.state == table.host.night.history.opening
    assert "Flip the first card" in table.type("resume")


def test_repeat_says_the_last_answer_again_even_after_a_hint():
    table = Table()
    answer = table.play("flip two; Alice drinks")
    assert table.type("mumble", "repeat", "say again") == answer


def test_a_comment_may_be_long_but_a_command_may_not():
    table = Table()
    assert "Seven" in table.type("flip seven  # " + "x" * 900)
    assert "too long" in table.type("\ufeffflip eight" + " " * 900 + "x")


def test_a_line_pasted_with_its_colours_reads_like_a_plain_one():
    assert "Seven" in Table().type("\x1b[1;32mflip seven\x1b[0m")


def test_water_is_mentioned_at_a_flip_once_in_each_interval():
    table = Table("water_minutes = 30")
    answers = []
    for minutes, line in [(29, "flip 2"), (31, "Bob drinks"), (32, "flip 3"), (33, "flip 4")]:
        table.now = minutes * 60
        answers.append("water" in table.type(line).lower())
    assert answers == [False, False, True, False]


@pytest.mark.parametrize(
    ("script", "prompts"),
    [
        ("flip 2; Bob drinks; bullshit", 1),
        ("flip 2; next card", 1),
        ("flip 2; next card; two; three", 1),
        ("flip 2; Bob drinks; bullshit; pause", 0),
        ("flip 2; Bob drinks", 0),
    ],
)
def test_a_card_that_is_long_in_coming_is_asked_for_once(script, prompts):
    table = Table("rows = 1")
    table.play(script)
    said = []
    for table.now in range(5, 200, 5):
        table.notices.clear()
        table.host.tick()
        said.append(table.said)
    assert not any(said[:4])
    assert sum(map(bool, said)) == prompts


def test_a_move_that_was_not_caught_is_asked_for_again_but_seldom_aloud():
    table = Table()
    for table.now in (0, 5, 10, 25):
        table.host.answer(reading("ignore", "next one's a", unclear="card"))
    first, second, *later = [notice for notice in table.notices if isinstance(notice, Said)]
    assert [first, *later] == [Said("Which card?", aloud=aloud) for aloud in (True, False, True)]
    assert second.aloud and "jack of diamonds" in second.text


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("flip 7; Bob drinks; bullshit", "flip 8"),
        ("7h", "7 of hearts"),
        ("flip 7; next card; two wrong", "pass"),
    ],
)
def test_a_plain_line_that_is_forbidden_is_not_taken_for_another_move(script, line):
    table = Table("rows = 1" if "wrong" in script else "")
    table.play(script)
    state = table.state
    table.type(line)
    assert table.state is state
    assert any(isinstance(notice, Forbidden) for notice in table.notices)


REST = c.Give((1,)), c.Challenge()


@pytest.mark.parametrize(
    ("script", "first", "words"),
    [
        ("flip 7; Alice drinks; bullshit", c.Flip(Card(8)), "First settle"),
        ("flip 7; pause", c.Flip(Card(8)), "We're paused"),
        ("flip 7; flip 7; flip 7; flip 7", c.Flip(Card(7)), "Is it really another seven?"),
    ],
)
@pytest.mark.parametrize("verdict", ["act", "ask"])
def test_the_moves_after_one_that_is_refused_or_asked_about_are_named(script, first, words, verdict):
    table = Table()
    table.play(script)
    gives = table.state.gives
    moves = (c.Plus(2, 1), first, *REST)
    said = hear(table, verdict, moves)
    if verdict == "ask":
        said = table.type("yes")
    assert words in said and said.endswith("I left out “Bob drinks” and “bullshit”.")
    assert table.sips == [0, 0, 1] and table.state.gives == gives


def test_a_question_in_the_middle_of_a_line_can_still_be_answered():
    table = Table("everyone = true\nfamily = true")
    assert hear(table, "act", (*ACE, c.Everyone(), *REST)).endswith("“Bob scores” and “bluff”.")
    table.type("yes")
    assert table.points == [1, 1, 1]


@pytest.mark.parametrize(
    ("before", "repair"),
    [
        ("flip nine;Bob gives Alice;bullshit;proved", "No wait, he hasn't got it"),
        ("flip nine;Bob gives Alice;cheers", "that was on a king, you missed it"),
        ("one row;flip nine;next card;ace two three four", "Alice: no, the second was an eight"),
    ],
)
def test_a_repair_of_two_commands_is_one_move(before, repair):
    table = Table()
    table.play(before)
    slip = table.state
    table.type(repair)
    mended = table.state
    assert len(table.taken()) == 2
    table.type("undo")
    assert table.state is slip
    table.type("redo")
    assert table.state is mended


def test_a_repair_can_be_repaired_and_each_undone():
    table = Table()
    table.play("one row;flip nine;next card;ace two three four")
    table.type("Alice: no, the second was an eight", "Alice: sorry, the last one was a king")
    for hand in ([1, 8, 3, 13], [1, 8, 3, 4], [1, 2, 3, 4], []):
        assert [card.rank for card in table.state.remembered or ()] == hand
        table.type("undo")


def test_undoing_a_replacement_says_who_drinks_again():
    table = Table()
    table.play("flip nine;Bob gives Alice;bullshit;proved;No wait, he hasn't got it")
    assert "Alice drinks 4" in table.type("undo")


def test_a_count_from_a_player_whose_turn_is_to_come_is_asked_about():
    table = Table()
    table.play("one row;flip nine;next card;Bob: two wrong")
    assert (table.taken(), table.sips) == (["Bob recalls?"], [0, 0, 0])
    table.type("yes")
    assert table.sips == [0, 10, 0]


def test_going_back_several_moves_is_no_sign_of_a_loud_room():
    table = Table()
    table.play("flip two;flip three;flip four;flip five;flip six;flip seven")
    assert not any("loud" in hear(table, "act", (c.Undo(),)) for _ in range(6))
