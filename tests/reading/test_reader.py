"""Lines in time: pauses, afterthoughts, choruses and second thoughts. With the real network."""

import pytest

from pyramid_host.hearing.lines import Candidate, Line
from pyramid_host.table.notices import Heard
from tests.table.seated import Table
from tests.table.voiced import voice

ALICE, BOB, CAROL, DAVE = range(4)
RECALL = "flip queen;next card"


def table_at(state="flip queen"):
    table = Table("rows = 1" if state == RECALL else 'game = "bullshit"', ("Alice", "Bob", "Carol", "Dave"))
    table.play(state)
    table.notices.clear()
    return table


def talk(table, *parts):
    """Words, with the seconds between them."""
    for pause, words in zip((3.0, *parts[1::2]), parts[::2], strict=True):
        table.say(words, after=pause)
    table.wait()
    return table.taken()


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("flip seven", ["flip seven"]),
        ({"flip seven": 1.2}, []),
        ({"flip ace": 4, "flip eight": 4}, []),
        ("Bob gives", []),
        ("seven", []),
        ("nice weather", []),
    ],
)
def test_only_a_sure_and_complete_move_is_answered_at_the_first_pause(words, taken):
    table = table_at()
    table.say(words, settled=False)
    assert table.taken() == taken


@pytest.mark.parametrize(
    ("again", "end", "news"),
    [
        ("Bob gives Alice", 0.6, []),
        ("Bob gives Alis", 1.5, []),
        ("Bob gives Alice a lift home", 1.5, ["undo"]),
        ("Bob gives Alice and Carol", 1.5, ["Bob gives Carol"]),
    ],
)
def test_a_line_that_was_answered_at_a_pause_counts_only_for_what_it_adds(again, end, news):
    table = table_at()
    table.say("Bob gives Alice", after=0, settled=False)
    table.host.hear(Line(again, [Candidate(again, 7.0)], 0, end))
    table.wait()
    assert table.taken() == ["Bob gives Alice", *news]


@pytest.mark.parametrize(
    ("parts", "taken"),
    [
        (["Bob gives", 1.0, "Carol"], ["Bob gives Carol"]),
        (["Bob gives", 2.0, "Carol"], []),
        (["Bob gives", 1.0, "um", 2.5, "Carol"], ["Bob gives Carol"]),
        (["Alice and", 0.5, "Carol drink"], ["Alice and Carol drink"]),
        (["Alice", 0.5, "flip seven"], ["flip seven"]),
        (["Carol has to drink", 0.4, "up"], ["Carol drinks"]),
        (["flip seven", 0.4, "Carol drinks"], ["flip seven", "Carol drinks"]),
        (["Bob gives Alice", 0.5, "and Carol"], ["Bob gives Alice", "Bob gives Carol"]),
        (["it took maybe", 0.5, "eight"], []),
        (["flip seven", 0.5, "flip seven", 0.5, "flip seven", 4.0, "flip seven"], ["flip seven"] * 2),
        (["Alice drinks", 0.5, "Alice drinks"], ["Alice drinks"] * 2),
    ],
)
def test_a_pause_does_not_change_what_a_sentence_means(parts, taken):
    assert talk(table_at(), *parts) == taken


@pytest.mark.parametrize(
    ("state", "parts"),
    [
        ("flip queen", ["Bob drinks", 0.4, "too much"]),
        ("flip queen;Alice drinks;cheers", ["no Carol", 0.4, "the glasses are over there"]),
        ("flip queen;Alice drinks", ["bullshit", 0.3, "jobs is a good book"]),
    ],
)
def test_the_tail_of_a_sentence_can_cancel_its_head(state, parts):
    table = table_at(state)
    before = table.state
    talk(table, *parts)
    assert table.state is before


def test_a_shown_card_that_someone_repeats_is_no_flip():
    assert talk(table_at("flip queen;Bob gives Alice;bullshit"), "it's a six", 0.3, "it's a six") == [
        "show six"
    ]


@pytest.mark.parametrize(("odds", "is_asked"), [(4.3, True), (3.0, False)])
def test_a_card_that_may_well_have_been_another_is_asked_about(odds, is_asked):
    table = table_at()
    table.say({"flip eight": 6, "flip ace": odds})
    assert table.taken() == ["flip eight" + "?" * is_asked]


@pytest.mark.parametrize("rank", ["two", "three", "six", "seven", "ten", "king"])
def test_a_lone_rank_in_a_challenge_is_the_card_that_is_shown(rank):
    assert talk(table_at("flip queen;Bob drinks;bullshit"), rank) == [f"show {rank}"]


def test_a_pair_may_be_shown_a_card_at_a_time():
    table = table_at("flip queen;Bob gives Alice and Carol;bullshit")
    assert talk(table, "show queen", 2.0, "show queen") == ["show queen"] * 2


@pytest.mark.parametrize(
    ("whose", "taken"), [("Bob", ["Alice drinks", "undo"]), ("stranger", ["Alice drinks"])]
)
def test_only_the_same_voice_takes_a_move_back(whose, taken):
    table = table_at()
    table.say("Alice drinks", voice=voice("Bob"))
    table.say("too much", after=0.4, voice=voice(whose))
    assert table.taken() == taken


def test_the_end_of_a_garbled_hand_does_not_begin_one():
    assert talk(table_at(RECALL), "and tree is don't", 2.0, "four jack") == []


def test_an_answer_that_runs_on_is_one_answer():
    table = table_at()
    table.say("end game")
    table.notices.clear()
    table.say({"yeah no": 9.0}, settled=False)
    table.host.hear(Line("yeah no don't", [Candidate("yeah no don't", 12.0)], 6.5, 7.8))
    table.wait()
    assert table.taken() == ["no"]


def test_yeah_no_dont_ends_no_game():
    table = table_at()
    talk(table, "end game", 2.0, "yeah", 0.3, "no don't")
    assert table.state.phase == "card_up"


@pytest.mark.parametrize(
    ("parts", "taken"),
    [
        (["four", 2.5, "seven", 1.0, "um", 2.5, "ten", 0.5, "king"], ["four seven ten king"]),
        (["four seven ten", 4.0, "king"], ["four seven ten", "king"]),
        (["four seven", 2.0, "two three five jack"], ["two three five jack"]),
        (["four seven ten", 1.0, "no wait nine and a king"], ["four seven nine king"]),
    ],
)
def test_a_hand_is_heard_whole_but_not_awaited_for_ever(parts, taken):
    assert talk(table_at(RECALL), *parts) == taken


def test_a_card_that_was_first_written_as_a_filler_counts():
    table = table_at(RECALL)
    table.say("four")
    table.host.hear(Line("and", [Candidate("ace", 6.0), Candidate("and", 4.0)], 4.0, 4.4))
    table.say("ten king", after=1.5)
    assert table.taken() == ["four ace ten king"]


@pytest.mark.parametrize(
    ("parts", "taken"),
    [
        (["four", "seven", {"and": 6, "ace": 5.8}, "king"], "four seven ace king"),
        (["four", "seven", {"and": 6, "ace": 5.8}, "ten", "king"], "four seven ten king"),
        (["four", "seven", {"five": 6, "um": 5.8}, "ten", "king"], "four seven ten king"),
        (["four seven ten", {"pain": 6, "eight": 5}], "four seven ten eight?"),
        ([{"four": 1.2}, "seven", "ten", {"king": 1.8}], "four seven ten king"),
        (["four seven ten", {"um": 6, "five": 2}], "four seven ten"),
    ],
)
def test_the_size_of_a_hand_tells_a_card_from_a_word_like_it(parts, taken):
    table = table_at(RECALL)
    for words in parts:
        table.say(words, after=1.0)
    table.wait()
    assert table.taken() == [taken]


@pytest.mark.parametrize("overlap", [0.2, 0.4])
def test_a_card_that_lies_in_two_overlapping_lines_counts_once(overlap):
    table = table_at(RECALL)
    table.say("nine jack")
    table.say("jack eight ace", after=-overlap)
    assert table.taken() == ["nine jack eight ace"]


def test_a_hand_may_begin_with_a_players_name():
    table = Table("rows = 1", ("Alice", "Jack"))
    table.play(RECALL)
    table.notices.clear()
    assert talk(table, "Jack", 1.2, "king", 1.2, "eight queen") == ["jack king eight queen"]


def test_two_speakers_do_not_make_one_sentence():
    table = table_at()
    table.say("Bob gives", speaker=BOB)
    table.say("Carol", after=0.5, speaker=DAVE)
    table.wait()
    assert table.taken() == []


def test_other_peoples_talk_does_not_break_a_hand():
    table = table_at(RECALL)
    for speaker, words in ((ALICE, "four seven"), (BOB, "come on then"), (ALICE, "ten king")):
        table.say(words, after=0.5, speaker=speaker)
    assert table.taken() == ["four seven ten king"]


@pytest.mark.parametrize("then", [[], [0.5, "flip seven"]])
def test_a_beginning_that_leads_nowhere_is_reported_once(then):
    table = table_at()
    table.say("Bob gives")
    for words in then[1:]:
        table.say(words, after=then[0])
    table.wait()
    table.wait()
    assert [one.text for one in table.notices if isinstance(one, Heard)] == ["Bob gives", *then[1:]]


@pytest.mark.parametrize(
    "lines",
    [
        [(ALICE, "okay"), (ALICE, "where did you park"), (BOB, "round the corner")],
        [(BOB, "no"), (ALICE, "is it still raining"), (BOB, "it has stopped")],
        [(BOB, "no"), (BOB, "um"), (BOB, "we walked here")],
        [(BOB, "no"), (ALICE, "okay"), (BOB, "we walked here")],
    ],
)
def test_talk_that_might_have_begun_a_command_is_reported_whole_and_in_order(lines):
    table = table_at()
    for speaker, words in lines:
        table.say(words, after=0.4, speaker=speaker)
    table.wait()
    heard = [one.text for one in table.notices if isinstance(one, Heard)]
    assert " ".join(heard) == " ".join(words for _, words in lines)


@pytest.mark.parametrize(
    ("speakers", "taken"),
    [
        ((None, None, None), ["bullshit"]),
        ((ALICE, DAVE, BOB), ["Alice calls bullshit"]),
        ((ALICE, CAROL, ALICE), ["Alice calls bullshit", "Carol calls bullshit"]),
    ],
)
def test_a_chorus_counts_once_but_a_call_on_ones_own_give_is_no_chorus(speakers, taken):
    table = table_at("flip queen;Bob gives Alice;Dave gives Carol")
    for speaker in speakers:
        table.say("bullshit", after=0.5, speaker=speaker)
    assert table.taken() == taken


FAINT = -1.0  # log-odds against noise


@pytest.mark.parametrize(
    ("state", "parts", "taken"),
    [
        ("flip queen", [{"Bob gives Alice": FAINT}], []),
        ("flip queen", [{"Bob gives Alice": FAINT}, 1, "bullshit"], ["Bob gives Alice", "bullshit"]),
        ("flip queen", [{"Bob gives Alice": FAINT}, 1, "flip two"], ["flip two"]),
        ("flip queen", [{"Bob gives Alice": FAINT}, 20, "bullshit"], ["bullshit?"]),
        ("flip queen", [{"Bob gives Alice": FAINT}, 1, "Dave calls bullshit"], ["Dave calls bullshit?"]),
        ("flip queen;Alice drinks", [{"bullshit": FAINT}, 1, "show two"], ["bullshit", "show two"]),
        ("flip queen;Alice drinks;bullshit", [{"busted": FAINT}, 1, "flip two"], ["busted", "flip two"]),
    ],
)
def test_a_faint_move_is_made_if_the_table_carries_on_as_though_it_were(state, parts, taken):
    assert talk(table_at(state), *parts) == taken


@pytest.mark.parametrize(
    ("then", "taken"), [([], []), ([1, "Carol calls bullshit"], ["Carol drinks", "Carol calls bullshit"])]
)
def test_a_sure_flip_is_made_though_the_give_after_it_is_in_doubt(then, taken):
    heard = {"seven of hearts": 6.0, "seven of hearts Carol drinks": 6.0}
    assert talk(table_at(), heard, *then) == ["flip seven of hearts", *taken]


def test_a_doubtful_move_that_was_said_again_is_made_once():
    table, call = table_at("flip queen;Alice drinks"), {"bullshit": 0.3}
    assert talk(table, call, 3, call, 1, "show two") == ["bullshit?", "bullshit", "show two"]


@pytest.mark.parametrize("speaker", [None, BOB])
def test_a_name_alone_gives_nothing(speaker):
    table = table_at()
    table.say("Carol", speaker=speaker)
    table.wait()
    assert table.taken() == []


@pytest.mark.parametrize("rest", ["what's the score", "Carol drinks, Carol accepts"])
def test_a_doubtful_rest_that_nothing_can_bear_out_is_dropped(rest):
    heard = {"seven of hearts": 6.0, f"seven of hearts, {rest}": 6.0}
    assert talk(table_at(), heard, 1, "flip two") == ["flip seven of hearts", "flip two"]


@pytest.mark.parametrize(
    ("lines_of_talk", "speaker", "log_odds", "taken"),
    [(0, None, 2.5, True), (20, None, 2.5, False), (20, 0, 2.5, True), (20, None, 7.0, True)],
)
def test_after_long_talk_a_faint_command_needs_a_known_voice(lines_of_talk, speaker, log_odds, taken):
    table = Table()
    for _ in range(lines_of_talk):
        table.say("we had lovely weather on holiday")
    table.say({"seven of hearts": log_odds}, speaker=speaker)
    table.wait()
    assert table.taken() == ["flip seven of hearts"] * taken


def test_in_host_mode_talk_is_not_the_beginning_of_a_command():
    table = table_at("flip seven;Bob gives Alice;bullshit;host mode")
    assert "show nine" not in talk(table, "it's a nine", 0.5, "host and game")


@pytest.mark.parametrize("named", ["ace", "eight"])
def test_a_doubtful_card_that_is_turned_over_is_the_one_that_was_named(named):
    table = table_at(RECALL)
    table.play(f"four seven ten {named}")
    talk(table, {"four seven ten ace": 6.0, "four seven ten eight": 6.0})
    assert (table.sips[0], table.state.recall_queue[0]) == (0, BOB)


def test_a_clear_card_is_a_miss_whatever_was_named():
    table = table_at(RECALL)
    table.play("four seven ten ace")
    talk(table, {"four seven ten ace": 1.0, "four seven ten eight": 7.0})
    assert table.sips[0] == 5


def test_a_faint_noise_that_seems_to_break_off_does_not_swallow_a_command():
    table = table_at()
    table.say({"be": -1.5})
    table.say("next card", after=1.0)
    table.wait()
    assert table.taken() == ["next card"]


def test_readings_that_come_to_the_same_are_named_after_the_weightiest():
    table = table_at("flip queen;Alice drinks;bullshit")
    table.say({"give us": 3.0, "four": 4.0, "bob": 4.2})
    table.wait()
    assert table.taken() == ["show four"]


@pytest.mark.parametrize(("answer", "rank"), [("it's an eight", 8), ("it's a six", 6)])
def test_a_card_that_was_not_offered_answers_ace_or_eight_too(answer, rank):
    table = table_at()
    table.say({"flip ace": 7.0, "flip eight": 6.9})
    assert "Ace or eight?" in table.said
    table.say(answer)
    assert table.state.flipped[-1].rank == rank


def test_a_mumbled_answer_gets_the_question_again():
    table = table_at()
    table.say("end game")
    table.notices.clear()
    table.say({"yes": 0.2})
    table.wait(1)
    assert table.said == "End the game? Yes or no."
    table.say("yes")
    assert table.state.phase == "game_over"
