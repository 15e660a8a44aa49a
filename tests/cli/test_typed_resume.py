import os
import random
import signal
import subprocess
import sys

import pytest

from tests.command import COMMAND, events, run, said
from tests.kills import kill_and_resume

TYPED = ("--typed", "--mute")
THREE = ("play", "Alice", "Bob", "Carol", *TYPED)
RESUME = ("play", "--resume", *TYPED)
CALLED = "flip 2\nflip 7\nBob gives Alice\nbullshit\n"


def test_resuming_says_where_the_table_was_and_keeps_the_undo_history():
    run(*THREE, stdin=CALLED + "proved\nundo\n")
    heard = events(*RESUME, stdin="redo\nundo\nundo\ncheers\n")
    assert "2 of 15 cards" in said(heard)
    assert "Bob, show your seven" in said(heard)
    assert heard[-1]["sips"]["Alice"] == 2


def test_a_night_keeps_its_own_rules(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("challenger_multiplier = 5")
    run(*THREE, "--rules", rules, stdin=CALLED)
    rules.write_text("no longer rules")
    heard = events(*RESUME, "--rules", rules, stdin="proved\n")
    assert heard[-1]["sips"]["Alice"] == 10
    assert any("keeps its own rules" in event["text"] for event in heard if event["event"] == "trouble")


def test_resume_takes_the_same_names_and_refuses_others():
    run(*THREE, stdin=CALLED)
    assert "Back where we were" in run(*THREE, "--resume").stdout
    refused = run("play", "Al", "Bo", "--resume", *TYPED)
    assert (refused.returncode, "is for Alice, Bob, Carol" in refused.stderr) == (2, True)


def test_a_new_night_started_by_mistake_does_not_hide_the_real_one():
    run(*THREE, stdin=CALLED)
    run(*THREE)
    assert events(*RESUME, stdin="proved\n")[-1]["sips"]["Alice"] == 8


def test_a_night_can_be_resumed_before_its_first_card():
    run(*THREE, "--rows", 2)
    assert "2 rows" in said(events(*RESUME))


def test_a_recent_unfinished_night_is_offered_and_an_old_one_is_not(home):
    run(*THREE, stdin=CALLED)
    assert events(*TYPED, stdin="yes\nproved\n")[-1]["sips"]["Alice"] == 8
    os.utime(next((home / "nights").iterdir()), (1e9, 1e9))
    assert "Carry on" not in run(*TYPED).stderr


def test_two_hosts_cannot_write_one_night():
    with subprocess.Popen([COMMAND, *THREE], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        second = run(*RESUME)
        first.communicate()
    assert (second.returncode, "Another host" in second.stderr) == (2, True)
    assert run(*RESUME).returncode == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_no_announced_command(seed, home):
    assert kill_and_resume(home, random.Random(seed)).lost == 0


def test_a_folder_that_cannot_be_written_gets_one_warning(home):
    home.write_text("a file in place of the folder")
    done = run(*THREE, stdin=CALLED + "proved\n")
    assert (done.returncode, done.stderr.count("Cannot save"), "Alice 8" in done.stdout) == (0, 1, True)
    assert "This night is not saved" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file sizes")
def test_a_disk_that_fills_up_gets_one_warning_and_keeps_what_fitted():
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    done = run(*THREE, stdin="flip 2\n" + "Alice plus one\n" * 50, preexec_fn=small_disk)
    assert (done.returncode, done.stderr.count("Cannot save"), "Alice 50" in done.stdout) == (0, 1, True)
    assert 0 < events(*RESUME)[-1]["sips"]["Alice"] < 50


def two_nights(home):
    run(*THREE, stdin=CALLED + "proved\nend game\n")
    run("play", "Dave", "Erin", *TYPED, stdin="end game\n")
    return sorted((home / "nights").iterdir(), key=os.path.getmtime)


def test_any_night_is_resumed_by_its_number_even_after_the_clock_went_back(home):
    _, later = two_nights(home)
    os.utime(later, (1e9, 1e9))
    assert "Dave" in run("nights").stdout.splitlines()[0]
    assert events("play", "--resume", 2, *TYPED, stdin="play pyramid\n")[-1]["sips"]["Alice"] == 8
    assert "Alice" in run("nights").stdout.splitlines()[0]
    assert "Alice" in events("play", "--resume", "Alice", "Bob", *TYPED)[-1]["sips"]


def test_the_terminal_offers_finished_nights_too(home):
    two_nights(home)
    assert events(*TYPED, stdin="2\n")[-1]["sips"]["Alice"] == 8


def host_that_cannot_save(home):
    home.write_text("a file in place of the folder")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    host = subprocess.Popen([COMMAND, *THREE], text=True, **pipes)
    print(CALLED + "proved\nscore", file=host.stdin, flush=True)
    next(line for line in host.stdout if "> score" in line)
    assert "Cannot save" in host.stderr.readline()
    return host


def test_saving_is_tried_again_while_nobody_plays(home):
    with host_that_cannot_save(home) as host:
        home.unlink()
        assert "the whole night is saved" in host.stderr.readline()
        host.kill()
    assert events(*RESUME)[-1]["sips"]["Alice"] == 8


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGHUP")
def test_closing_the_terminal_saves_the_night(home):
    with host_that_cannot_save(home) as host:
        home.unlink()
        host.send_signal(signal.SIGHUP)
        host.send_signal(signal.SIGHUP)
        assert host.wait() == 0
    assert events(*RESUME)[-1]["sips"]["Alice"] == 8
