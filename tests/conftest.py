import shutil
import signal
import socket

import pytest

import pyramid_host  # noqa: F401 (switches telemetry off before any test loads a library)

# A shell starts background jobs with Ctrl-C ignored, and programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if item.get_closest_marker("room") and not shutil.which("pulseaudio"):
        pytest.skip("PulseAudio is not installed")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Saved nights and settings go to a folder of the test's own. The models stay in the user's cache."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PYRAMID_HOST_HOME", str(folder))
    return folder


@pytest.fixture
def offline():
    """The environment of a host whose hub does not answer."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
