import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from pyramid_host.audio.samples import RATE
from pyramid_host.downloads import store
from pyramid_host.errors import UserError
from pyramid_host.voice import watchdog
from pyramid_host.voice.renderer import Renderer, list_voices
from pyramid_host.voice.text import sentences

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


@pytest.fixture
def renderer():
    with closing(Renderer("system")) as renderer:
        yield renderer


def worker_of(renderer):
    return renderer._engine._worker._process


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.parametrize("voice", ["system", "piper:ljspeech"])
def test_speech_is_prompt_level_and_leaves_nothing_behind(voice, capfd, tmp_path, monkeypatch):
    if voice != "system":
        pytest.importorskip("piper")
        store.fetch("piper-ljspeech")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with closing(Renderer(voice)) as renderer:
        renderer.on_trouble = pytest.fail
        for sips in range(2, 8):
            samples = renderer.render(f"Zoë drinks {sips}.")
            assert samples.dtype == np.float32 and 0.5 < len(samples) / RATE < 3
            assert np.abs(samples[: RATE // 20]).max() > 0.001
            assert 0.05 < samples.std() < 0.12 and np.abs(samples).max() < 1
        line = "Seven of hearts, worth two sips."
        assert len(renderer.render(line, speed=1.6)) < len(renderer.render(line, speed=0.7))
        assert len(renderer.render(" ... ")) == 0
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not list(tmp_path.iterdir()) and capfd.readouterr() == ("", "")


def test_text_stays_text():
    assert sentences('<silence msec="9"/>[[slnc 9]]\x01 Bob\0\ud800') == ['silence msec="9"/ slnc 9 Bob']


def test_sentences_are_split_but_names_are_not():
    assert sentences("Dr. Bob drinks 4. D.J. Tom? Go!") == ["Dr. Bob drinks 4.", "D.J. Tom?", "Go!"]


def test_a_listed_voice_can_be_chosen(renderer):
    with closing(Renderer(list_voices()[-1].upper())) as other:
        assert len(other.render("Alice drinks 47.")) != len(renderer.render("Alice drinks 47."))


@pytest.mark.parametrize("voice", ["Dalek", "piper:dalek"])
def test_an_unknown_voice_is_refused(voice):
    with pytest.raises(UserError, match="no voice called"):
        Renderer(voice)


@linux_only
@pytest.mark.parametrize(("fault", "cause"), [("SIGKILL", "it stopped"), ("SIGSTOP", "it hung")])
def test_a_dead_or_hung_engine_is_replaced_and_the_line_is_still_said(renderer, monkeypatch, fault, cause):
    troubles = []
    renderer.on_trouble = troubles.append
    renderer.render("One.")
    monkeypatch.setattr(watchdog, "REPLY_SECONDS", 1.5)
    worker = worker_of(renderer)
    worker.send_signal(getattr(signal, fault))
    assert len(renderer.render("Two.")) > 0
    assert worker.poll() is not None and troubles == [f"The speech engine was restarted ({cause})."]


@linux_only
def test_the_worker_dies_with_a_killed_host(tmp_path):
    code = (
        "from pyramid_host.voice.renderer import Renderer; r = Renderer('system'); r.render('Hi');"
        "print(r._engine._worker._process.pid, flush=True); input()"
    )
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env
    ) as host:
        program = Path(f"/proc/{int(host.stdout.readline())}/exe")
        assert program.exists()
        host.kill()
    assert eventually(lambda: not program.exists())
    assert not list(tmp_path.glob("pyramid-host-*"))


def test_the_system_speaks_until_piper_has_downloaded(monkeypatch):
    pytest.importorskip("piper")
    folder, downloaded = store.fetch("piper-ljspeech"), threading.Event()
    monkeypatch.setattr(store, "find", lambda name: None)
    monkeypatch.setattr(store, "fetch", lambda name, **_: downloaded.wait() and folder)
    with closing(Renderer()) as renderer:
        meanwhile = renderer.render("Alice drinks.")
        assert len(meanwhile) > 0
        downloaded.set()
        assert eventually(lambda: not np.array_equal(renderer.render("Alice drinks."), meanwhile))
        assert "piper" in worker_of(renderer).args


def test_the_system_takes_over_from_a_damaged_piper_voice(tmp_path, monkeypatch):
    pytest.importorskip("piper")
    monkeypatch.setenv("PYRAMID_HOST_MODELS", str(tmp_path / "models"))
    for name in ("en_US-john-medium.onnx", "en_US-john-medium.onnx.json"):
        (tmp_path / name).write_text("damaged")
    store.add("piper-john", tmp_path)
    troubles = []
    with closing(Renderer("piper:john")) as renderer:
        renderer.on_trouble = troubles.append
        assert len(renderer.render("Alice drinks. Bob too.")) > 0
    assert len(troubles) == 1 and "takes over" in troubles[0]
