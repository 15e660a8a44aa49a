"""What settings, voices and saved nights have in common."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pyramid_host.errors import UserError
from pyramid_host.storage import voiceprints
from pyramid_host.storage.rules_file import as_toml, parse_rules, read_rules
from pyramid_host.storage.saved_night import read_night
from pyramid_host.storage.settings import Settings, SettingsFile
from tests.command import events

VERSION_1 = Path(__file__).with_name("version1")
BOB = {"values": [0, 1], "seconds": 2.5, "clarity": 30, "commonness": 0.3, "head": "test"}
SAMPLES = {
    "settings.json": (VERSION_1 / "settings.json").read_text("utf-8"),
    "voices.json": json.dumps({"version": 1, "voices": {"Bob": BOB}}),
    "night.jsonl": (VERSION_1 / "night.jsonl").read_text("utf-8"),
}


@pytest.fixture(autouse=True)
def made_home(home):
    home.mkdir()


def complaint_about(path):
    troubles = []
    try:
        {
            "settings.json": lambda: SettingsFile(troubles.append),
            "voices.json": voiceprints.read,
            "night.jsonl": lambda: read_night(path),
        }[path.name]()
    except UserError as error:
        troubles.append(str(error))
    return " ".join(troubles)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_huge_or_newer_file_is_named(home, name):
    path = home / name
    path.write_text(
        SAMPLES[name].replace('"version": 1', '"version":1').replace('"version":1', '"version":9'), "utf-8"
    )
    assert "update the host" in complaint_about(path)
    with path.open("wb") as file:
        file.truncate(60_000_000)
    assert "is at most" in complaint_about(path)
    path.unlink()


@pytest.mark.parametrize(("name", "number"), [("settings.json", "1.4"), ("voices.json", "2.5")])
def test_an_enormous_number_is_named(home, name, number):
    (home / name).write_text(SAMPLES[name].replace(number, "9" * 400))
    assert f"Ignoring {home / name}" in complaint_about(home / name)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("settings.json", '{"versoin": 1}', "(it lacks the key 'version')."),
        ("settings.json", '{"version": "1"}', "(version is '1': use 1)."),
        ("settings.json", '{"version": 1, "whisper_size": "small"}', "is 'small': use tiny or base"),
        ("settings.json", "[]", "one JSON object"),
        ("voices.json", '{"version": 1}', "(it lacks the key 'voices')."),
    ],
)
def test_what_is_wrong_with_an_edited_file_is_said_in_words(home, name, text, cause):
    (home / name).write_text(text)
    assert cause in complaint_about(home / name)


@pytest.mark.parametrize(("key", "slip"), [("speed", "sped"), ("recall_suits", "recal_suits")])
def test_a_misspelt_key_is_named_and_never_erased(home, key, slip):
    text = SAMPLES["settings.json"].replace(f'"{key}"', f'"{slip}"')
    (home / "settings.json").write_text(text)
    troubles = []
    settings = SettingsFile(troubles.append)
    settings.remember(voice="low")
    assert f"'{slip}' (did you mean {key}?)" in troubles[0] and settings.current.volume == 1.4
    assert (home / "settings.json").read_text() == text


def test_settings_from_notepad_read_like_clean_ones(home):
    (home / "settings.json").write_text('{"Version": 1,\r\n"Volume": 2}', "utf-16")
    assert SettingsFile(pytest.fail).current == Settings(volume=2)


def test_hosts_keep_each_others_choices():
    choices = [
        {"voice": "low"},
        {"volume": 2.0},
        {"heard_as": {"Al": ("owl",)}},
        {"heard_as": {"Bo": ("bow",)}},
    ]
    hosts = [SettingsFile(pytest.fail) for _ in choices]
    with ThreadPoolExecutor(len(hosts)) as pool:
        list(pool.map(lambda host, choice: host.remember(**choice), hosts, choices))
    heard_as = {"Al": ("owl",), "Bo": ("bow",)}
    assert SettingsFile(pytest.fail).current == Settings(voice="low", volume=2.0, heard_as=heard_as)


def test_a_choice_that_could_not_be_saved_is_saved_with_the_next(home):
    settings = SettingsFile(pytest.fail)
    (home / "settings.part").mkdir()
    settings.remember(voice="low")
    (home / "settings.part").rmdir()
    settings.remember(volume=2.0)
    assert SettingsFile(pytest.fail).current == Settings(voice="low", volume=2.0)


def test_names_in_the_rules_that_are_nobodys_are_pointed_out(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('[nicknames]\nalice = "Al"\nAlcie = "Ali"\n[pronunciations]\nGame = "bullshit"\n')
    played = events("Alice", "Bob", "Carol", "--typed", "--mute", "--rules", rules)
    (trouble,) = (event["text"] for event in played if event["event"] == "trouble")
    assert "not playing: 'Alcie', 'Game'. A rule such as Game belongs above" in trouble


def test_rules_that_are_written_out_read_back_the_same():
    house = read_rules(VERSION_1 / "rules.toml")
    assert parse_rules(as_toml(house).encode()) == house
