"""The state machine by itself: judged results go in, and hearings come out."""

from itertools import product

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.hearing.lines import Candidate, Line
from pyramid_host.hearing.policy import Judgement
from pyramid_host.hearing.turns import TABLE, Cue, Reading, Turn, Turns
from pyramid_host.hearing.verdict import Situation
from tests.table.seated import Table

_table = Table("rows = 1")
_table.play("flip queen;next card")
RECALL = _table.state
TALK = Judgement("ignore")
UM = Judgement("ignore", hesitation=True)
SEVEN, TO_ALICE, TO_CAROL = c.Flip(Card(7)), c.Give((0,), 1), c.Give((2,), 1)
TO_BOTH = c.Give((0, 2), 1)


def act(command, **more):
    return Judgement("act", "words", ((command,),), 0.9, **more)


def beginning(text):
    return Judgement("ignore", text, unfinished=True)


def say(turns, start, alone, together=TALK, final=True, speaker=None):
    """Half a second of speech. Returns the commands that are acted on."""
    line = Line(alone.text, [], start, start + 0.5, final, speaker)
    hearings = turns.quiet_until(start)
    reading = Reading(line, Situation(RECALL, None), alone)
    hearings += turns.hear(reading, turns.belongs_with(reading) and reading._replace(judgement=together))
    return [command for hearing in hearings if hearing.verdict == "act" for command in hearing.options[0]]


def test_the_table_has_every_case():
    assert set(TABLE) == set(product(Turn, Cue)) - {(Turn.OPEN, Cue.SILENCE)}


def test_a_complete_command_is_answered_at_the_first_pause():
    assert say(Turns(), 0, act(SEVEN), final=False) == [SEVEN]


@pytest.mark.parametrize(
    "judgement", [TALK, beginning("bob"), Judgement("ask", "", ((SEVEN,),)), act(SEVEN, unfinished=True)]
)
def test_anything_else_waits_for_the_end(judgement):
    turns = Turns()
    assert say(turns, 0, judgement, final=False) == []
    assert turns.turn is Turn.OPEN


def test_a_command_that_is_barely_sure_waits_for_the_end():
    barely = act(SEVEN)._replace(confidence=0.75)
    assert say(Turns(), 0, barely, final=False) == []
    assert say(Turns(), 0, barely) == [SEVEN]


def test_part_of_a_hand_waits_for_the_rest_but_not_for_ever():
    part, whole, turns = c.Recall((Card(4),)), c.Recall((Card(4),) * 4), Turns()
    assert say(Turns(), 0, act(part), final=False) == []
    assert say(turns, 0, act(part)) == []
    assert say(turns, 4, TALK) == [part]
    assert say(Turns(), 0, act(whole), final=False) == [whole]


@pytest.mark.parametrize(
    ("again", "end", "news"),
    [
        ("words", 0.6, None),
        ("word", 1.5, None),
        ("worlds too much", 1.5, "too much"),
        ("words and Carol", 1.5, "and Carol"),
    ],
)
def test_a_line_that_was_answered_at_a_pause_counts_only_for_what_it_adds(again, end, news):
    turns = Turns()
    say(turns, 0, act(TO_ALICE), final=False)
    rest = turns.news_in(Line(again, [Candidate(again, 5.0)], 0, end))
    assert (rest and (rest.text, rest.candidates)) == (news and (news, [Candidate(news, 5.0)]))


def test_a_beginning_is_reported_though_a_command_takes_its_place():
    turns, situation = Turns(), Situation(RECALL, None)
    say(turns, 0, beginning("bob gives"))
    hearings = turns.hear(Reading(Line("words", [], 1, 1.5), situation, act(SEVEN)))
    assert [(one.verdict, one.text) for one in hearings] == [("ignore", "bob gives"), ("act", "words")]


@pytest.mark.parametrize(("resumed", "acted"), [(1.5, [TO_CAROL]), (2.5, [])])
def test_a_beginning_is_held_for_a_while(resumed, acted):
    turns = Turns()
    say(turns, 0, beginning("bob gives"))
    assert say(turns, resumed, beginning("carol"), act(TO_CAROL)) == acted


def test_an_um_buys_time_and_talk_does_not_lose_the_beginning():
    turns = Turns()
    say(turns, 0, beginning("bob gives"))
    say(turns, 1.5, UM)
    say(turns, 2.5, TALK)
    assert say(turns, 4.5, TALK, act(TO_CAROL)) == [TO_CAROL]


def test_the_whole_list_outranks_its_end_alone():
    turns = Turns()
    say(turns, 0, beginning("alice and"))
    assert say(turns, 1, act(TO_CAROL), act(TO_BOTH), final=False) == [TO_BOTH]


def test_the_end_of_a_list_is_not_acted_on_while_the_whole_is_likely():
    turns = Turns()
    say(turns, 0, beginning("alice and"))
    assert say(turns, 1, act(TO_CAROL), Judgement("ignore", "alice and carol drink", confidence=0.4)) == []


def test_a_false_start_does_not_spoil_a_command():
    turns = Turns()
    say(turns, 0, beginning("alice"))
    assert say(turns, 1, act(SEVEN)) == [SEVEN]


def test_two_speakers_do_not_make_one_sentence():
    turns = Turns()
    say(turns, 0, beginning("bob gives"), speaker=1)
    assert say(turns, 1, TALK, act(TO_CAROL), speaker=2) == []


def test_a_beginning_that_leads_nowhere_is_reported_once():
    turns = Turns()
    say(turns, 0, beginning("bob gives"))
    assert [hearing.text for hearing in turns.quiet_until(9) + turns.quiet_until(10)] == ["bob gives"]


@pytest.mark.parametrize(
    ("together", "acted"),
    [(TO_BOTH, [TO_CAROL]), (TO_ALICE, []), (TO_CAROL, []), (c.Give((0, 0), 1), []), (SEVEN, [])],
)
def test_an_afterthought_only_adds_names_to_the_give(together, acted):
    turns = Turns()
    say(turns, 0, act(TO_ALICE), final=False)
    assert say(turns, 1.3, beginning("and carol"), act(together)) == acted


@pytest.mark.parametrize(("start", "acted"), [(0.9, []), (1.8, [c.Accept()])])
def test_the_last_words_of_an_answered_sentence_are_no_new_move(start, acted):
    turns = Turns()
    say(turns, 0, act(TO_CAROL), final=False)
    assert say(turns, start, act(c.Accept()), act(TO_CAROL)) == acted


def test_a_quick_second_move_is_taken():
    turns = Turns()
    say(turns, 0, act(SEVEN), final=False)
    assert say(turns, 0.9, act(TO_CAROL), Judgement("act", "", ((SEVEN, TO_CAROL),))) == [TO_CAROL]


def test_afterthoughts_may_follow_each_other():
    turns = Turns()
    say(turns, 0, act(TO_ALICE))
    say(turns, 1, beginning("and carol"), act(TO_BOTH))
    assert say(turns, 2, beginning("and dave"), act(c.Give((0, 2, 3), 1))) == [c.Give((3,), 1)]


@pytest.mark.parametrize(("command", "times"), [(c.Challenge(), 2), (SEVEN, 2), (TO_ALICE, 4)])
def test_a_chorus_counts_once(command, times):
    turns = Turns()
    assert sum(len(say(turns, start, act(command))) for start in (0, 1, 2, 6)) == times
