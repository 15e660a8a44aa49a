"""The lines that the network learns from."""

import numpy as np
import pytest

from pyramid_host.downloads import catalogue
from pyramid_host.reading.word_pairs import kinds_of
from training.reading.lines import read_lines, written_lines
from training.reading.sayings import Saying, as_worded
from training.reading.tables import moment


@pytest.mark.parametrize(
    ("text", "meaning", "worded"),
    [
        ("Carol, drink", "Bob gives Carol", "Carol drinks"),
        ("Bob here, Carol drinks", "Bob gives Carol", "Bob gives Carol"),
        ("No chance, Dave", "Bob calls bullshit on Dave", "bullshit on Dave"),
        ("It's a six", "Bob shows six", "show six"),
        ("I need a break", "Bob sits out", "ME sits out"),
    ],
)
def test_the_network_is_taught_only_the_actors_that_are_named(text, meaning, worded):
    assert as_worded(Saying(text, meaning, moment("flip jack"), "Bob")) == worded


def test_a_file_as_people_save_it_reads_the_same(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_bytes("\ufeff@ Card, GIVE -> Bob drinks\r\n\r\nSup up, BOB\r\n".encode())
    (line,) = read_lines(path)
    assert (line.stages, line.meaning) == (("card", "give"), "Bob drinks")


@pytest.mark.parametrize("text", ["@ crad -> undo\nOops", "Oops", "@ card: undo"])
def test_a_bad_heading_is_named_with_its_line(tmp_path, text):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(SystemExit, match=r"mine\.txt:1: "):
        list(read_lines(tmp_path / "mine.txt"))


def test_the_shipped_adapter_has_been_taught_every_line():
    with np.load(catalogue.adapter("minilm")) as adapter:
        known = set(adapter["known"].tolist())
    untaught = [line.text for line in written_lines() if line.checksum not in known]
    assert untaught == [], "run: python -m training.reading"


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("Bob gives Alice", "Carol and Dave drink", True),
        ("Alice calls bullshit on Bob", "bullshit", True),
        ("flip seven ; Bob drinks", "flip two ; Alice gives Carol", True),
        ("one wrong", "two wrong", False),
        ("pairs on", "pairs off", False),
        ("two five nine queen", "Bob", False),
    ],
)
def test_a_kind_of_move_leaves_out_only_its_players_and_cards(one, other, are_alike):
    assert (kinds_of(one.split()) == kinds_of(other.split())) == are_alike
