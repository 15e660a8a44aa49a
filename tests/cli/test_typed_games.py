"""Whole games through the real command. In tests/games, line 1 has the arguments and the last the totals."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from pyramid_host.cli.rules import VARIANTS
from tests.command import COMMAND, acted, events, run, said

GAMES = Path(__file__).parents[1] / "games"
TYPED = ("--typed", "--mute")
THREE = ("play", "Zoë", "Bob", "Carol", *TYPED)
SHORT = "flip seven\n\nZoë drinks\nnext card\n"


@pytest.mark.parametrize("game", sorted(GAMES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_whole_game_gives_its_totals(game, tmp_path):
    text = game.read_text("utf-8")
    arguments, totals = (shlex.split(line[2:]) for line in (text.splitlines()[0], text.splitlines()[-1]))
    if game.stem in VARIANTS:
        assert run("rules", arguments[-1], "--example", game.stem, cwd=tmp_path).returncode == 0
    heard = events(*arguments, *TYPED, stdin=text, cwd=tmp_path)
    assert heard[-1]["sips"] == {name: int(sips) for name, sips in (pair.split("=") for pair in totals[1:])}
    assert all(event["verdict"] == "act" for event in heard if event["event"] == "heard")
    assert "Game over" in said(heard)


def test_plain_output_ends_with_the_standings():
    done = run(*THREE, stdin=SHORT)
    assert "> Zoë drinks\nZoë drinks 1 or calls.\n" in done.stdout.replace("\r", "")
    assert (done.stdout.splitlines()[-1], done.stderr) == ("Standings: Bob 0, Carol 0, Zoë 1.", "")


def test_input_from_powershell_reads_like_clean_input():
    heard = events(*THREE, stdin=SHORT.replace("\n", "\r\n").encode("utf-16"))
    assert acted(heard) == ["flip seven", "Zoë drinks", "next card"]


def test_each_line_is_answered_before_the_next_arrives():
    with subprocess.Popen([COMMAND, *THREE, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        host.stdin.write(b"flip seven\n")
        host.stdin.flush()
        assert any(json.loads(line).get("command") == "flip seven" for line in host.stdout)
        host.terminate()  # while the reader is still waiting
        if sys.platform != "win32":
            assert json.loads(host.stdout.readlines()[-1])["event"] == "totals"
            assert host.wait() == 0


def test_an_endless_line_is_refused_once_and_play_goes_on():
    heard = events(*THREE, stdin=b"x" * 20_000_000 + b"\nflip seven\n")
    assert (said(heard).count("too long"), acted(heard)) == (1, ["flip seven"])


def test_set_up_is_asked_for_on_standard_error_and_remembered():
    done = run(
        *TYPED, "--json", "--family", stdin="Al, al\nAl, Big Bo\nb\n\n2\nflip 2\nAl scores\nend game\n"
    )
    assert "Two players are called Al" in done.stderr
    assert [json.loads(line) for line in done.stdout.splitlines()][-1]["points"] == {"Al": 1, "Big Bo": 0}
    again = run(*TYPED, stdin="\n\nno\n\n")
    assert all(offer in again.stderr for offer in ("[Al, Big Bo]", "[bluff]", "family mode"))
    assert again.stdout.startswith("Bullshit")


def test_typed_play_loads_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", "from pyramid_host.cli.main import main; main()", *THREE],
        input=b"",
        capture_output=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "pyramid_host.table.host" in imported
    assert not imported & {"numpy", "rich", "prompt_toolkit", "asyncio", "sounddevice", "starlette", "vosk"}


def test_the_starter_rules_file_plays_and_is_never_overwritten(tmp_path):
    assert run("rules", cwd=tmp_path).returncode == 0
    path = tmp_path / "house-rules.toml"
    path.write_text(path.read_text().replace("# hand = 4", "hand = 2"))
    assert "already exists" in run("rules", path).stderr
    assert "2 cards each" in said(events(*THREE, "--rules", path))


def test_past_nights_are_listed_and_shown_again(home):
    assert "No nights" in run("nights").stdout
    run(*THREE, stdin="flip 2\nBob gives Carol\nbullshit\nbusted\nend game\n")
    run("play", "Al", "Bo", *TYPED, stdin="flip 2\n")
    (home / "nights" / "scribble.jsonl").write_text("one\ntwo\n")
    listed = run("nights").stdout.splitlines()
    assert ["damaged" in listed[0], "Al, Bo" in listed[1], "Zoë, Bob, Carol" in listed[2]] == [True] * 3
    assert "Carol caught Bob for 2" in run("nights", 3).stdout
    (page,) = (home / "nights").glob("*.html")
    assert "Zoë" in page.read_text("utf-8")
