"""A saved night of version 3. Every later release must open it, so never regenerate it."""

from pathlib import Path

from pyramid_host.storage.saved_night import read_night

NIGHT = Path(__file__).with_name("version3") / "night.jsonl"


def test_the_saved_night():
    state = read_night(NIGHT).history.state
    assert {player.name: player.night for player in state.players} == {
        "Alice": (11, 0),  # 1 accepted; caught for 8, once two answers are swapped; 2 on a missed card
        "Bob": (4, 0),  # caught for 2, without Alice's pass; 2 for a wrong call
        "Carol": (13, 0),  # 2 and 4 accepted; plus 1, minus 1, plus 5; both cards of a pair
    }
    assert state.layout.rows == 3
