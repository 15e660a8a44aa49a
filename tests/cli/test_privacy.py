"""A spoken game with every default, cut off from the network, with its system calls written down."""

import json
import re
import shutil
import subprocess
import threading
import time

import pytest

from pyramid_host.downloads import store
from tests.command import COMMAND, acted, run
from tests.room import Room, needs_room
from tests.speech import saved, spoken

IN_EMPTY_NETWORK = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
WATCHED = "trace=connect,sendto,sendmsg,sendmmsg,openat,mkdir,mkdirat"
WRITES = re.compile(r'(?:mkdir\w*\((?:\w+, )?"(.*?)"|openat\(\w+, "(.*?)", O_(?:WRONLY|RDWR))')
# A name is looked up over the network, or by one of these daemons.
REACHES_OUT = re.compile(r"sa_family=AF_INET|resolve|avahi")
SOUND_SERVERS_OWN = ("pulse", "/dev/")

pytestmark = [needs_room, pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")]


def test_a_spoken_game_tries_no_connection_and_writes_only_in_its_own_folders(tmp_path, home):
    if subprocess.run([*IN_EMPTY_NETWORK, "true"], capture_output=True).returncode:
        pytest.skip("this system allows no network namespace")
    assert run("models", "download").returncode == 0
    call, trace, scratch = (
        saved(spoken("seven of hearts"), tmp_path / "call.wav"),
        tmp_path / "trace",
        tmp_path / "tmp",
    )
    scratch.mkdir()
    watch = ["strace", "--follow-forks", "--seccomp-bpf", "--string-limit=0", "-e", WATCHED, "-o", trace]
    with Room() as room:
        env = {
            key: room.env[key] for key in ("PATH", "PULSE_SERVER", "ALSA_CONFIG_PATH", "PYRAMID_HOST_HOME")
        }
        env |= {"HOME": tmp_path / "user", "TMPDIR": scratch, "PYRAMID_HOST_MODELS": store.root()}
        (tmp_path / "user").mkdir()
        # The shell tells its process number, and becomes the host.
        host = ["sh", "-c", 'echo $$; exec "$@"', "sh", COMMAND, "Alice", "Bob", "Carol", "--json"]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        with subprocess.Popen([*IN_EMPTY_NETWORK, *watch, *host], env=env, **pipes) as process:
            stop = ["kill", process.stdout.readline().strip()]
            events = []
            reader = threading.Thread(
                target=lambda: [events.append(json.loads(line)) for line in process.stdout]
            )
            reader.start()
            try:
                deadline = time.monotonic() + 240
                while "flip seven of hearts" not in acted(events):  # a busy computer may miss it once
                    assert time.monotonic() < deadline and process.poll() is None, events
                    time.sleep(2)
                    if any(event["event"] == "listening" for event in events):
                        room.play(call)
            finally:
                subprocess.run(stop)
                reader.join()
    calls = trace.read_text(errors="replace")
    assert [line for line in calls.splitlines() if REACHES_OUT.search(line) and "openat" not in line] == []
    written = {made or opened for made, opened in WRITES.findall(calls)}
    assert str(home / "log.txt") in written
    written.discard(str(tmp_path / "user/.config"))  # on the way to PulseAudio's cookie
    allowed = (*map(str, (home, scratch, store.root())), "__pycache__", *SOUND_SERVERS_OWN)
    assert [path for path in written if not any(part in path for part in allowed)] == []
    assert list(scratch.glob("pyramid-host*")) == []
