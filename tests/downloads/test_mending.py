"""Cut connections, damaged files and virus scanners."""

import os
import shutil
from pathlib import Path

import pytest

from pyramid_host.downloads import store
from pyramid_host.downloads.converted import copy_of
from pyramid_host.errors import UserError
from tests.command import events, run
from tests.downloads.test_store import zipped

SIZE = 256 * 999  # of the toy's weights


def damage(path, at=0):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(bytes(4096))


def test_a_start_without_a_connection_does_not_spoil_the_next(hub, offline, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(UserError, match="could not be reached"):
        patch.setenv("HF_ENDPOINT", offline["HF_ENDPOINT"])
        store.fetch("toy")
    assert not store.is_stored("toy")
    assert store.fetch("toy") == store.find("toy")


def test_a_connection_that_keeps_breaking_still_brings_the_model(hub, capfd):
    hub.cut_every = 70_000
    store.fetch("toy")
    assert store.verify("toy") == [] and hub.sent < 1.1 * SIZE
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("then", "most"), [(None, 0.75 * SIZE), ("no ranges", SIZE)])
def test_the_next_start_goes_on_where_the_download_stopped(hub, then, most):
    hub.fault = "cut off"
    with pytest.raises(UserError, match="cut off"):
        store.fetch("toy")
    hub.fault, hub.sent = then, 0
    store.fetch("toy")
    assert store.verify("toy") == [] and hub.sent <= most


def test_only_the_damaged_file_is_fetched_again(hub):
    weights = store.fetch("toy") / "weights.bin"
    os.utime(weights, (1e9, 1e9))
    assert store.find("toy")
    damage(weights, at=100_000)
    assert store.find("toy") is None
    hub.sent = 0
    store.fetch("toy")
    assert (store.verify("toy"), hub.sent) == ([], SIZE)


@pytest.mark.parametrize("size", [SIZE // 2, SIZE * 2])
def test_the_model_of_an_earlier_release_is_replaced(hub, size):
    (store.fetch("toy") / "weights.bin").write_bytes(b"o" * size)
    assert store.find("toy") is None
    store.fetch("toy")
    assert store.verify("toy") == []


def test_a_damaged_file_from_an_archive_is_mended(hub):
    hub.publish("zip", {"m.zip": zipped({"m/am/final": "a", "m/conf/x": "b"})}, needs=("am/final",))
    damage(store.fetch("zip") / "conf/x")
    assert (store.fetch("zip") / "conf/x").read_text() == "b"


def test_a_file_that_is_too_long_is_given_up(hub):
    hub.files["/us/toys/resolve/abc/en/config.json"] = bytes(1_000_000)
    with pytest.raises(UserError, match="arrived damaged"):
        store.fetch("toy")
    assert (store.root() / "toy/config.json").stat().st_size < 100_000


def test_a_virus_scanner_costs_neither_a_download_nor_a_conversion(hub, monkeypatch):
    """On Windows an open file cannot be moved or deleted, nor its folder (briefcase 1780)."""

    def denied(*_, **__):
        raise PermissionError(13, "Access is denied")

    hub.publish("zip", {"m.zip": zipped({"final": "a"})}, needs=("final",))
    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, denied)
        toy, unpacked = store.fetch("toy"), store.fetch("zip")
        copy = copy_of(toy, toy, "a", lambda folder: (folder / "weights").write_text("made"))
    assert (store.find("toy"), store.find("zip")) == (toy, unpacked)
    assert copy_of(toy, toy, "a", pytest.fail) == copy


@pytest.fixture
def minilm(tmp_path, monkeypatch):
    """A copy of the real one, to damage."""
    source = store.fetch("minilm")
    monkeypatch.setenv("PYRAMID_HOST_MODELS", str(tmp_path / "models"))
    yield Path(shutil.copytree(source, tmp_path / "models/minilm"))
    shutil.rmtree(tmp_path / "models")


def troubles_of_a_free_line(offline):
    lines = "oh look, it's the seven\nflip nine\n"
    played = events("Alice", "Bob", "Carol", "--typed", "--mute", stdin=lines, env=os.environ | offline)
    assert "flip nine" in [event.get("command") for event in played]
    return " ".join(event["text"] for event in played if event["event"] == "trouble")


@pytest.mark.parametrize(("file", "at"), [("vocab.txt", 0), ("model.safetensors", 60_000_000)])
def test_a_damaged_model_of_meaning_is_named_and_the_game_goes_on(minilm, offline, file, at):
    damage(minilm / file, at)
    assert f"minilm is damaged, half downloaded or outdated ({file})" in troubles_of_a_free_line(offline)


def test_so_is_one_in_a_folder_of_the_users_own(minilm, offline, tmp_path):
    store.add("minilm", minilm.rename(tmp_path / "own"))
    damage(tmp_path / "own/vocab.txt")
    assert "minilm is damaged" in troubles_of_a_free_line(offline)


def test_the_doctor_checks_every_model(minilm, tmp_path):
    damage(minilm / "model.safetensors", 60_000_000)
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    done = run("doctor", "--voice", "system", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert "FAIL  Downloads    Damaged, half downloaded or outdated: minilm." in done.stdout
