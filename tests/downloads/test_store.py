import io
import re
import socket
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from pyramid_host.downloads import catalogue, store
from pyramid_host.errors import UserError


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_the_catalogue_pins_every_file():
    assert {"whisper-base", "vosk-small-en", "piper-ljspeech"} <= catalogue.models().keys()
    for model in catalogue.models().values():
        assert model.licence and model.needs and re.fullmatch("[0-9a-f]{40}", model.revision)
        assert all(re.fullmatch("[0-9a-f]{64}", file.sha256) and file.size for file in model.files)


def test_finding_a_model_imports_nothing_heavy():
    code = "import sys, pyramid_host.downloads.store as s; s.find('whisper-base'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"huggingface_hub", "numpy", "rich"} & set(loaded)


def test_a_model_is_downloaded_once(hub, capfd):
    assert store.find("toy") is None
    folder = store.fetch("toy")
    assert (folder / "config.json").read_bytes() == b"{}"
    hub.requests.clear()
    assert store.fetch("toy") == store.find("toy") == folder
    assert hub.requests == []
    assert capfd.readouterr() == ("", "")


def test_two_hosts_can_download_at_once(hub):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(store.fetch, ["toy"] * 4))) == 1
    assert store.verify("toy") == []


def test_a_mirror_with_only_the_newest_revision_will_do(hub):
    hub.publish("moved", {"a.bin": b"same"}, revision="main")
    assert (store.fetch("moved") / "a.bin").read_bytes() == b"same"


@pytest.mark.parametrize("fault", ["cut off", "damaged", "refused"])
def test_a_bad_download_leaves_no_model(hub, fault):
    hub.fault = fault
    with pytest.raises(UserError, match=f"{fault}.*models download toy"):
        store.fetch("toy")
    assert store.find("toy") is None


def test_a_download_that_never_began_leaves_nothing_to_seem_damaged(hub):
    hub.fault = "refused"
    with pytest.raises(UserError, match="Could not download"):
        store.fetch("toy")
    assert not store.is_stored("toy")


def test_no_server(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(UserError, match="could not be reached"):
            store.fetch("toy")


def test_a_truncated_model_is_downloaded_again(hub):
    (store.fetch("toy") / "weights.bin").write_bytes(b"half")
    assert store.find("toy") is None
    store.fetch("toy")
    assert store.verify("toy") == []


def test_an_archive_is_unwrapped_and_can_be_verified(hub):
    hub.publish("zip", {"m.zip": zipped({"m-1/am/final": "a", "m-1/conf/x": "b"})}, needs=("am/final",))
    folder = store.fetch("zip")
    assert store.verify("zip") == [] and not (folder / "m.zip").exists()
    (folder / "conf/x").write_text("changed")
    assert store.verify("zip") == ["conf/x"]


@pytest.mark.parametrize(
    "name", ["../../../out", "m/../../../../out", "..\\..\\..\\out", "{tmp}/out", "C:out"]
)
def test_an_archive_cannot_write_outside_its_folder(hub, tmp_path, name):
    hub.publish("zip", {"m.zip": zipped({"final": "a", name.format(tmp=tmp_path): "b"})}, needs=("final",))
    with pytest.raises(UserError, match="outside"):
        store.fetch("zip")
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} - {".lock"} == {"m.zip"}


def test_a_folder_that_cannot_be_written(hub):
    store.root().write_text("a file in the way")
    with pytest.raises(UserError, match="PYRAMID_HOST_MODELS"):
        store.fetch("toy")
