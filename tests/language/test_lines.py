import random
import re
from typing import get_args

import pytest

from docs import phrase_card
from pyramid_host.game.history import advance
from pyramid_host.game.refusals import Reason, Refused
from pyramid_host.language import requests as r
from pyramid_host.language.grammar_files import shipped_lines
from pyramid_host.language.moment import moment
from pyramid_host.language.script import Script
from pyramid_host.language.wording import Wording
from tests.game.wander import any_command, any_house, wander
from tests.table.seated import Table

GROWN_UP = re.compile(r"\b(drink|drank|drunk|sip|cheers|bullshit|shit|beer|booze|shots?\b)", re.IGNORECASE)
EVERY_RULE = "split = true\npairs = true\nrecall_suits = true\nlimit_per_penalty = 10\nlimit_per_player = 100"


def all_said(table, seed, steps=300):
    chance = random.Random(seed)
    table.host.greet()
    for _ in range(steps):
        topic = r.Tell(chance.choice(["help", "help", "rules", "recap", "card", "row", "turn", "cards"]))
        table.host.obey((topic if chance.random() < 0.15 else any_command(chance, table.state),))
    return table.said


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_is_said_in_whole_sentences(seed):
    said = all_said(Table(house=any_house(random.Random(seed))), seed)
    assert not re.findall(r"[{}]|None|  |\.\.| [.,]|\b1 (?:sips|points|cards|rows|decks|times)\b", said)


@pytest.mark.parametrize("seed", range(3))
def test_every_question_has_a_clean_answer_at_any_moment(seed):
    chance = random.Random(seed)
    table = Table("family = true\nrows = 2\nbus = true\neveryone = true\nsplit = true")
    for _ in range(250):
        table.host.obey((any_command(chance, table.state),))
        for topic in (
            "why",
            "stakes",
            "drinks",
            chance.choice(["help", "card", "row", *get_args(r.Subject)]),
        ):
            table.host.obey((r.Tell(topic),))
    assert not re.findall(r"[{}]|None|  |\.\.| [.,]", table.said)
    assert not GROWN_UP.findall(table.said)


@pytest.mark.parametrize("game", ["pyramid", "bullshit"])
def test_family_mode_has_no_drinking_or_swearing(game):
    table = Table(f'family = true\ngame = "{game}"\nrows = 2\nwater_minutes = 1')
    said = all_said(table, 1, steps=600) + table.play("end game; deal again; flip 2; Alice scores; what?")
    assert not GROWN_UP.findall(said)


def test_no_line_at_all_is_grown_up_in_family_mode():
    script = Script(Wording(), family=True)
    for section in ("lines", "lessons"):
        for variants in shipped_lines()[section].values():
            for line in [variants] if isinstance(variants, str) else variants:
                assert not GROWN_UP.search(script.in_house_words(re.sub(r"\{\w+\}", "", line))), line


def test_a_name_is_never_reworded():
    table = Table("family = true", names=("Sip", "Bob", "Carol"))
    assert table.play("flip 2; Sip drinks; undo").startswith("Undone: Sip scores.")


def test_the_houses_word_replaces_sip_everywhere():
    table = Table('sip = "gulp"\nrows = 2\nlimit_per_penalty = 9')
    assert "Alice drinks 2 gulps" in table.play("flip 2; flip 3; Alice, take two gulps")
    assert not re.findall(r"\bsips?\b", all_said(table, 2))


def test_every_refusal_has_an_explanation():
    table = Table()
    assert all(table.host.narrator.explain(Refused(reason), table.state)[-1] in ".?" for reason in Reason)


@pytest.mark.parametrize("rules", ["", "family = true", EVERY_RULE, 'game = "bullshit"'])
def test_the_rules_fit_in_a_minute(rules):
    assert len(Table(rules).type("explain the rules").split()) <= 135  # voices speak 150 or more a minute


def test_the_rules_are_the_ones_in_force():
    said = Table("giver_multiplier = 3\nchallenger_multiplier = 1\nrecall_penalty = 7").type("rules")
    assert all(part in said for part in ("you 3 times as much", "them the same amount", "7 for each miss"))


def test_lines_get_shorter_with_the_point_first():
    table = Table("row_worth = [1, 1, 1, 1, 1]\nsideways = false")
    answers = [table.play(f"flip {rank}; Alice drinks; bullshit; proved") for rank in range(2, 6)]
    assert all(answer.startswith("Alice drinks 4.") for answer in answers)
    assert len(answers[2]) < len(answers[0]) / 2


def test_an_offer_does_not_sound_like_a_verdict_nor_taking_it_like_a_second_drink():
    table = Table()
    assert table.play("flip 2; Alice drinks").startswith("Alice drinks 1 or calls.")
    assert "drinks" not in table.type("cheers")
    assert table.play("Bob drinks; Carol drinks") == "1 to Carol."
    assert table.play("flip 3; Bob gives Carol") == "Bob gives Carol 2."


def test_a_table_that_knows_the_game_is_asked_to_show_only_when_there_is_doubt():
    table = Table()
    calls = [table.play(f"proved; flip {rank}; Alice drinks; bullshit") for rank in range(2, 5)]
    assert ["Show your" in call for call in calls] == [True, True, False]
    assert "Whoever gave Bob" in table.play("proved; flip 5; Alice drinks; Bob drinks; bullshit")


def test_each_new_row_is_announced_with_its_worth():
    table = Table("rows = 4")
    rows = [said for rank in range(1, 11) if "row" in (said := table.type(f"flip {rank}")).lower()]
    assert rows[:2] == ["Row 2. Five, 2 sips.", "Row 3 is worth 3. Eight, sideways: 6."]
    assert len(rows) == 3


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("", "Flip the first card"),
        ("flip 2", "Alice drinks"),
        ("flip 2; Bob drinks", "cheers"),
        ("flip 2; Bob drinks; bullshit", "which card came up"),
        ("flip 2; Bob drinks; bullshit; busted", "nobody knows"),
        ("flip 2; next card", "Alice"),
        ("flip 2; next card; 2 3 4 5", "how many were wrong"),
        ("end game", "deal again"),
        ("pause", "resume"),
    ],
)
def test_help_says_what_to_do_now_in_two_sentences(script, words):
    said = Table("rows = 1").play(script + "; help")
    assert words in said
    assert len(re.findall(r"[.?!](?: |$)", said)) <= 2


def test_a_pair_is_shown_as_both():
    assert "Carol, show both" in Table('game = "bullshit"').play(
        "flip 2; Carol gives Alice and Bob; bullshit"
    )


def test_a_second_deal_is_not_taught_again():
    table = Table()
    table.host.greet()
    assert "as before: 4 cards each, 5 rows" in table.play("end game; deal again")
    assert "upside down" in table.play("end game; play bullshit")
    assert "as before" not in table.play("play pyramid")


def test_the_levels_differ_in_length():
    lengths = [len(all_said(table, 3)) for table in map(at_level, ("be brief", "talk normally", "be chatty"))]
    assert lengths == sorted(set(lengths))


def at_level(line):
    table = Table()
    table.type(line)
    return table


@pytest.mark.parametrize("seed", range(6))
def test_what_help_offers_can_be_typed(seed):
    chance = random.Random(seed)
    table = Table(house=any_house(chance))
    for _ in range(80):
        table.host.obey((any_command(chance, table.state),))
        phrases = table.host.phrasebook.typed(table.state, table.host.expected())
        for example in table.host.examples():
            (command,) = phrases.parse(example)
            assert type(command) in table.host.expected(), example


def test_help_offers_no_pass_or_correction_that_would_be_refused():
    table = Table()
    assert "passes" not in table.type("help")
    table.play("flip two; Bob gives Alice")
    phrases = table.host.phrasebook.typed(table.state, table.host.expected())
    assert {"no, Carol", "Alice passes"} <= set(table.host.examples())
    assert all(
        advance(table.host.night.history.last, table.state, *phrases.parse(line)).events
        for line in ("no, Carol", "Alice passes")
    )


def test_the_printed_card_is_current():
    assert phrase_card.PAGE.read_text("utf-8") == phrase_card.card(), "run: python -m docs.phrase_card"


def test_every_phrase_on_the_card_is_understood():
    table = Table()
    phrases = table.host.phrasebook.typed(table.state, table.host.expected())
    assert all(phrases.parse(phrase) for phrase in re.findall(r"“(.+?)”", phrase_card.card()))


@pytest.mark.parametrize("seed", range(6))
def test_every_moment_has_a_headline(seed):
    script = Script(Wording(), family=False, verbosity="brief")
    for history, *_ in wander(seed):
        for events in ((), history.last.events if history.last else ()):
            shown = moment(script, history.state, events)
            assert shown.headline
            assert not re.findall(r"[{}]|None", " ".join([shown.headline, shown.detail, shown.prompt]))
