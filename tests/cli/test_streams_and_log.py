import json
import subprocess
import sys

import pytest

from tests.command import COMMAND, run

THREE = ("play", "Alice", "Bob", "Carol", "--typed", "--mute")

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def redirected(redirection, *arguments, stdin=""):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", COMMAND, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


@posix_only
def test_with_standard_error_closed_json_stays_json():
    done = redirected("2>&-", "--typed", "--mute", "--json", stdin="Al, Bo\n\n\nflip 2\n")
    assert [json.loads(line)["event"] for line in done.stdout.splitlines()][-1] == "totals"


@posix_only
def test_with_standard_output_closed_a_report_fails_in_one_line_and_a_game_is_saved_whole():
    done = redirected(">&-", "nights")
    assert (done.returncode, done.stderr.count("\n"), "is closed" in done.stderr) == (1, 1, True)
    assert redirected(">&- 2>&-", *THREE, stdin="flip 2\nAlice drinks\ncheers\n").returncode == 0
    assert "Alice 1" in run("nights", 1, "--no-screen").stdout


def test_what_c_libraries_print_stays_off_the_terminal():
    code = (
        "from pyramid_host.cli.standard_streams import prepare_streams; import os, sys; prepare_streams();"
        "os.write(2, b'underrun occurred'); print('ours', end='', file=sys.stderr)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b"ours"


def test_the_log_keeps_trouble_but_no_talk(home):
    run(*THREE, stdin="flip 2\nmy secret plan\n")
    run(*THREE, "--resume", "--rows", 3)
    log = (home / "log.txt").read_text("utf-8")
    assert "keeps its own rules" in log and "secret" not in log


def test_the_log_stays_small_and_keeps_uncaught_errors(home):
    code = (
        "from pyramid_host.storage.log import *; start_log();"
        "[logging.warning('x' * 999) for _ in range(999)]; 1 / 0"
    )
    assert b"ZeroDivisionError" in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr
    assert "ZeroDivisionError" in (home / "log.txt").read_text("utf-8")
    assert sum(path.stat().st_size for path in home.iterdir()) <= 400_000


@pytest.mark.parametrize(("screen", "awake"), [(("--port", 0), True), ((), False)])
def test_the_laptop_is_kept_awake_for_a_screen_but_not_for_a_script(home, monkeypatch, screen, awake):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # a test machine has no desktop to ask
    run(*THREE, *screen)
    assert ("Kept awake by Wakepy" in (home / "log.txt").read_text("utf-8")) == awake
