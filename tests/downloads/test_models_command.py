import argparse

import pytest

from pyramid_host.cli import models
from pyramid_host.downloads import store
from pyramid_host.errors import UserError
from pyramid_host.storage.settings import SettingsFile


@pytest.fixture
def run(hub, capsys):
    def run(*arguments):
        parser = argparse.ArgumentParser()
        models.add_arguments(parser)
        return models.run(parser.parse_args(map(str, arguments))), capsys.readouterr().out

    return run


def test_download_verify_mend_and_remove(run):
    assert "not here" in run()[1]
    assert run("download", "toy")[0] == 0
    assert "downloaded" in run()[1]
    folder = store.find("toy")
    (folder / "converted").mkdir()
    (folder / "converted/extra").write_text("made later")
    assert run("verify") == (0, "toy: intact\n")

    (folder / "config.json").write_text("[]")
    status, output = run("verify")
    assert status == 1 and "config.json" in output
    run("download", "toy")
    assert run("verify", "toy")[0] == 0

    assert (folder / "converted/extra").exists()
    run("remove", "toy")
    assert list(store.root().iterdir()) == []
    assert run("verify", "toy")[0] == 1


def test_a_folder_of_the_users_own_is_used_and_never_deleted(run, hub, tmp_path):
    own = tmp_path / "Zoë's model"
    own.mkdir()
    (own / "config.json").write_text("mine")
    with pytest.raises(UserError, match=r"has no weights\.bin"):
        run("add", "toy", own)
    (own / "weights.bin").write_text("mine")
    run("add", "toy", own)
    assert store.fetch("toy") == own and hub.requests == []
    assert run("verify")[0] == 0
    run("remove", "toy")
    assert store.find("toy") is None and (own / "weights.bin").exists()


@pytest.mark.parametrize("action", ["download", "verify", "remove"])
def test_an_unknown_name_lists_the_choices(run, action):
    with pytest.raises(UserError, match="Choose from: toy"):
        run(action, "tyo")


def test_without_a_name_a_games_models_are_downloaded_and_vosk_may_be_refused(run, hub):
    SettingsFile(print).remember(voice="system")
    for name in ("whisper-tiny", "whisper-base", "minilm"):
        hub.publish(name, {"config.json": b"{}"})
    hub.publish("vosk-small-en", {"final.mdl": b"gone"})
    del hub.files["/us/toys/resolve/abc/en/final.mdl"]
    assert run("download")[0] == 0
    assert [name for name in hub.models if store.find(name)] == ["whisper-base", "minilm"]
    assert any("final.mdl" in path for path in hub.requests)
