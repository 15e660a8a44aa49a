"""A hand that comes card by card, amid talk. With the real network."""

import pytest

from tests.reading.test_reader import ALICE, BOB, RECALL, table_at

SEATS = {"Alice": ALICE, "Bob": BOB}


def after(script, how):
    table = table_at(RECALL)
    for line in script.split(";"):
        name, text = line.split(": ")
        if how == "typed":
            table.type(line)
        else:
            table.say(text, after=0.8, speaker=SEATS[name])
    table.wait()
    return table


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    "script",
    [
        "Alice: first one is a jack;Alice: next one is a three;"
        "Alice: then an eight;Alice: last one is an ace",
        "Alice: jack three eight;Bob: jack three eight one more;Alice: ace",
        "Alice: jack three;Alice: so jack three and then eight;Alice: and the last one's an ace",
        "Alice: I think it starts with a jack;Bob: she's sweating;Alice: then I had a three;Alice: eight ace",
        "Alice: jack three eight;Alice: fourth is an ace I'm fairly sure",
        "Alice: jack three nine ace;Bob: no the third was an eight",
    ],
)
def test_a_hand_is_named_in_any_parts(script, how):
    state = after(script, how).state
    assert (state.recall_queue[0], [card.rank for card in state.remembered]) == (ALICE, [11, 3, 8, 1])


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    "script",
    [
        "Alice: jack yes;Alice: come on three;Alice: three;"
        "Alice: damn a nine not an eight;Alice: and the ace",
        "Alice: yeah jack three eight ace final answer;Bob: turn them then;Alice: jack three nine ace",
        "Bob: that's a jack;Bob: that's a three;Bob: that's a nine;Alice: a nine;Bob: and an ace",
    ],
)
def test_only_the_cards_that_are_turned_over_count(script, how):
    table = after(f"Alice: jack three eight ace;{script}", how)
    assert (table.sips[ALICE], table.state.recall_queue[0], table.state.naming) == (5, BOB, ())


@pytest.mark.parametrize(
    ("script", "ranks"),
    [
        ("jack three;jack three", [11, 3, 11, 3]),
        ("seven;seven four;king", [7, 7, 4, 13]),
        ("Alice: seven;Alice: seven and a four;Alice: king", [7, 7, 4, 13]),
        ("jack;blank blank blank ace", [0, 0, 0, 1]),
    ],
)
def test_a_pair_and_cards_that_are_typed_to_the_host_are_not_taken_for_repeats(script, ranks):
    table = table_at(RECALL)
    table.play(script)
    assert [card.rank or 0 for card in table.state.remembered] == ranks
