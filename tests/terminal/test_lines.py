from itertools import chain, repeat

import pytest

from pyramid_host.terminal.lines import lines_of

TEXT = "Zoë drinks\nflip 7"


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_in_pieces_of_any_size(encoding, ending, size):
    data = TEXT.replace("\n", ending).encode(encoding)
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    assert list(lines_of(chunks, 50)) == TEXT.splitlines()


def test_a_long_line_is_handed_over_before_it_ends():
    assert next(lines_of(repeat(b"xxxx"), 10)) == "x" * 11


def test_the_rest_of_a_long_line_is_dropped():
    assert list(lines_of(chain(repeat(b"xxxx", 99), [b"x\n\nundo\n"]), 10)) == ["x" * 11, "", "undo"]


def test_a_short_first_line_does_not_wait_for_more():
    assert next(lines_of(chain([b"7\n"], map(pytest.fail, ["read too far"])), 10)) == "7"
