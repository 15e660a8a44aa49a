from itertools import chain, repeat

import pytest

from pyramid_host.terminal.lines import lines_of

TEXT = "Zoë drinks\nflip 7"


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_in_pieces_of_any_size(encoding, ending, size):
    data = TEXT.replace("\n", ending).encode(encoding)
    size *= len("aa".encode(encoding)) - len("a".encode(encoding))  # writers send whole characters
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    assert list(lines_of(chunks, 50)) == TEXT.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32-be", "cp1252"])
def test_even_the_shortest_lines_are_read_rightly(encoding):
    lines = ["7", "", "Zoë", "é", "Åsa", "Bob’s", "!!!???", "# coding: utf-16", "“Søren” — ok…"]
    lines += [] if encoding == "cp1252" else ["美玲", "Наташа, Νίκος, محمد, 민수", "bullshit 😂"]
    assert list(lines_of([f"{line}\n".encode(encoding) for line in lines], 50)) == lines


def test_a_long_script_in_utf_16_survives_being_read_in_chunks():
    data = ("Zoë drinks\r\n7\r\n" * 3000).encode("utf-16")
    chunks = [data[at : at + 4096] for at in range(0, len(data), 4096)]
    assert list(lines_of(chunks, 500)) == ["Zoë drinks", "7"] * 3000


def test_an_odd_line_spoils_no_other():
    data = "Zoë\n".encode() + "Zoë\n".encode("cp1252") + b"\x81\xff\nundo"
    assert list(lines_of([data], 50)) == ["Zoë", "Zoë", "\ufffd", "undo"]


def test_a_long_line_is_handed_over_before_it_ends():
    assert next(lines_of(repeat(b"xxxx"), 10)) == "x" * 11


def test_the_rest_of_a_long_line_is_dropped():
    assert list(lines_of(chain(repeat(b"xxxx", 99), [b"x\n\nundo\n"]), 10)) == ["x" * 11, "", "undo"]


def test_a_short_first_line_does_not_wait_for_more():
    assert next(lines_of(chain([b"7\n"], map(pytest.fail, ["read too far"])), 10)) == "7"
