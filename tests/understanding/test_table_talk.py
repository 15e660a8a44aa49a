"""The lines that the model learns from."""

import numpy as np
import pytest

from pyramid_host.downloads import catalogue
from pyramid_host.understanding.stage import Stage
from training.understanding.lines import line_of, read_lines, written_lines


@pytest.mark.parametrize(
    ("text", "meaning", "pattern", "chosen"),
    [
        (
            "Sorry Dave, Bob picks Carol",
            "Bob gives Carol",
            "{other player} gives {players}",
            ["bob", "carol"],
        ),
        ("two twos, six, no, ace", "two two ace", "{numbers}", ["twos", "ace"]),
        (
            "the eight was a three",
            "change eight to three",
            "change {other number} to {number}",
            ["eight", "three"],
        ),
        ("just missed the nine", "one wrong", "one wrong", []),
    ],
)
def test_a_meaning_is_found_in_its_line(text, meaning, pattern, chosen):
    line = line_of(text, (Stage.CARD,), meaning)
    assert line.pattern == pattern
    assert [piece.text for piece, role in zip(line.pieces, line.roles, strict=True) if role] == chosen


def test_a_file_as_people_save_it_reads_the_same(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_bytes("\ufeff@ Card, GIVE -> Bob drinks\r\n\r\nSup up, BOB\r\n".encode())
    (line,) = read_lines(path)
    assert (line.stages, line.pattern) == ((Stage.CARD, Stage.GIVE), "{players} drinks")


@pytest.mark.parametrize("text", ["@ crad -> undo\nOops", "Oops", "@ card: undo"])
def test_a_bad_heading_is_named_with_its_line(tmp_path, text):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(SystemExit, match=r"mine\.txt:1: "):
        list(read_lines(tmp_path / "mine.txt"))


def test_the_shipped_adapter_has_been_taught_every_line():
    with np.load(catalogue.adapter("minilm")) as adapter:
        known = set(adapter["known"].tolist())
    untaught = [line.text for line in written_lines() if line.checksum not in known]
    assert untaught == [], "run: python -m training.understanding"
