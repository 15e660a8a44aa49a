import numpy as np
import pytest

from pyramid_host.hearing.whisper.search import search
from pyramid_host.hearing.whisper.speller import Move, Moves, Place


def test_tokens_that_spell_two_sentences_count_once():
    """One token is both the card "two" and the "2" of "2 sips to Bob"."""

    class Tree:
        root, first = 0, np.log([0.5, 0.5, 1e-9])

        def grow(self, branches):
            return range(len(branches)), np.log([[1e-9, 1e-9, 1.0]] * len(branches))

    class Speller:
        start = Place(0)

        def moves(self, place):
            return Moves([Move(0, Place(1), "two"), Move(0, Place(2), "2")], np.array([0, 0]))

    found = search(Tree(), Speller(), end=2)
    assert found.sentences == pytest.approx({("two",): 0.5, ("2",): 0.5})
    assert found.together == pytest.approx(0.5)


def test_what_follows_a_sentence_and_is_neither_its_end_nor_expected_has_run_on():
    class Tree:
        root, first = 0, np.log([0.8, 0.1, 0.1])

        def grow(self, branches):
            return range(len(branches)), np.log([[1e-9, 0.75, 0.25]] * len(branches))

    class Speller:
        start = Place(0)

        def moves(self, place):
            return Moves([Move(0, Place(1), "bullshit")], np.array([0]))

    found = search(Tree(), Speller(), end=2)
    assert found.sentences == pytest.approx({("bullshit",): 0.2})
    assert found.ran_on == pytest.approx({("bullshit",): 0.6})
