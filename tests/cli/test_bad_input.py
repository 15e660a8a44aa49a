import pytest

from tests.command import run


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play Al Bo --rows 0", "--rows: use a number from 1 to 20 or max"),
        ("play Al Bo --rows lots", "--rows: use a number"),
        ("play Al Bo --cards 99999999999", "--cards: use a number from 1 to 10"),
        ("play Al Bo --decks -1", "--decks: use a number from 1 to 10"),
        ("play Al Bo Cy --decks 1 --rows 10", "make 70, and you have 52"),
        ("play Al Bo --game snap", "--game"),
        ("play Al", "2 to 20 players"),
        ("play " + " ".join(f"P{n}" for n in range(21)), "2 to 20 players"),
        ("play Zoë zoe", "Two players are called Zoë"),
        ("play Al,,Bo", "A name is empty"),
        ("play Al ???", "cannot be said"),
        ("play Al " + "o" * 5000, "at most 24"),
        ("play Al Bo --rules missing.toml", "Cannot read the rules file"),
        ("play Al Bo --rules .", "Cannot read the rules file"),
        ("play --resume", "no saved game"),
        ("play --resume 3", "no night 3"),
        ("play --resume -1", "use a number from `pyramid-host nights`"),
        ("doctr", "is no command"),
        ("nights 1", "no night 1"),
        ("rules missing/rules.toml", "Cannot write"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_one_line(arguments, message, tmp_path):
    typed = ("--typed", "--mute") if arguments.startswith("play") else ()
    done = run(*arguments.split(), *typed, cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    assert message in done.stderr
