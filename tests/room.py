"""A room with a virtual microphone and loudspeaker, for machines that have neither.

    with Room(echo=True) as room:
        host = subprocess.Popen([...], env=room.env)
        with room.recording(tmp_path / "replies.wav"):
            room.play(tmp_path / "command.wav")

PortAudio reads its settings once, so whatever uses the room runs in a subprocess with `room.env`.
Debian packages: pulseaudio pulseaudio-utils libasound2-plugins libportaudio2
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import pytest

needs_room = pytest.mark.room


class Room:
    """With `echo`, the microphone also hears the loudspeaker, as on a laptop."""

    def __init__(self, *, echo: bool = False, rate: int = 48_000) -> None:
        self._echo = echo
        self._rate = rate

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="room-"))  # short, as a socket's path must be
        alsa = self._folder / "alsa.conf"
        alsa.write_text("pcm.!default.type pulse\nctl.!default.type pulse\n")
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{self._folder / 'socket'}",
            "ALSA_CONFIG_PATH": str(alsa),
        }
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self) -> None:
        """Plug the devices in. Entering the room does this."""
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        script = [
            f"load-module module-null-sink sink_name={name} rate={self._rate} norewinds=1"
            for name in ("speaker", "table")
        ]
        script += ["set-default-sink speaker", "set-default-source table.monitor"]
        if self._echo:
            # Left to adjust its latency, the loopback bends the pitch far more than any real clock drifts.
            script += [
                "load-module module-loopback source=speaker.monitor sink=table latency_msec=40 adjust_time=0"
            ]
        # Last, so that the room is complete once the socket answers.
        script += [f"load-module module-native-protocol-unix socket={socket} auth-anonymous=1"]
        (self._folder / "room.pa").write_text("\n".join(script) + "\n")
        home = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"]
        log = self._folder / "log"
        with log.open("w") as output:
            self._server = subprocess.Popen(
                ["pulseaudio", *options, "-F", self._folder / "room.pa"],
                env=self.env | home,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + 30
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode:
            if self._server.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"PulseAudio did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        """Pull the devices out, without warning."""
        self._server.kill()
        self._server.wait()

    def connect(self, name: str) -> None:
        """Adds a device of this name, which a PortAudio that is already running does not see."""
        with Path(self.env["ALSA_CONFIG_PATH"]).open("a") as settings:
            settings.write(f"pcm.{name}.type pulse\n")

    def play(self, path: Path) -> None:
        """Say a recording into the microphone, and return when it has ended."""
        subprocess.run(["paplay", "--latency-msec=60", "-d", "table", path], env=self.env, check=True)

    @contextmanager
    def recording(self, path: Path) -> Iterator[None]:
        """Record the loudspeaker to a WAV file."""
        command = ["parecord", "--latency-msec=60", "-d", "speaker.monitor", "--file-format=wav", str(path)]
        with subprocess.Popen(command, env=self.env) as recorder:
            try:
                while recorder.poll() is None and not (path.exists() and path.stat().st_size > 1000):
                    time.sleep(0.02)
                yield
                time.sleep(0.3)  # what is still on its way
            finally:
                recorder.send_signal(signal.SIGINT)
