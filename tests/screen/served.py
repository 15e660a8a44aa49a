"""The real command serving its screen, and the browser and sockets that visit it."""

import json
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import connect

from tests.command import COMMAND

PATIENCE = 30  # seconds; only ever used up by a failing test
LAPTOP, TV, PHONE = ({"width": w, "height": h} for w, h in ((1366, 768), (1920, 1080), (390, 760)))
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


class Served:
    """`pyramid-host play`, kept running by its open standard input."""

    def __init__(self, *arguments, source=("--typed",), env=None):
        self._output = tempfile.TemporaryDirectory()
        self._out, self._err = (Path(self._output.name, name) for name in ("out", "err"))
        command = [COMMAND, "play", "--mute", "--json", "--port", "0", *map(str, (*source, *arguments))]
        # To files: a pipe that nobody reads would stall the host.
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=err, env=env)
        self.url = self.wait_for("screen")["url"]

    def events(self):
        return [json.loads(line) for line in self._out.read_text().split("\n")[:-1]]

    def errors(self):
        return self._err.read_text()

    def wait_for(self, event, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while True:
            running = self.process.poll() is None
            if found := [one for one in self.events() if one["event"] == event]:
                return found[0]
            assert running and time.monotonic() < deadline, self.errors()
            time.sleep(0.02)

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def finish(self):
        """The totals."""
        self.process.stdin.close()
        assert self.process.wait(PATIENCE) == 0, self.errors()
        assert "Traceback" not in self.errors()
        return self.wait_for("totals")

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._output.cleanup()


def on_loopback(url):
    """The address that phones are given, as reached from this machine."""
    parts = urlsplit(url)
    return f"http://127.0.0.1:{parts.port}{parts.path}"


class Wire:
    """What a page would be told, without a browser."""

    def __init__(self, socket):
        self.socket = socket
        self.live = {}
        self._sent = 0
        self._answers = {}

    @property
    def view(self):
        return self.live["view"]

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds(self.live):
            assert time.monotonic() < deadline
            self._receive(PATIENCE)
        return self

    def _receive(self, seconds):
        news = json.loads(self.socket.recv(seconds))
        self._answers |= {answer["id"]: answer for answer in news.pop("answers", ())}
        self.live |= news

    def at_turn(self, turn):
        """Waits for this many moves, undos and redos, and gives the view."""
        return self.until(lambda live: live.get("view", {}).get("turn", -1) >= turn).view

    def answer(self):
        """To what was sent last."""
        return self.until(lambda _: self._sent in self._answers)._answers[self._sent]

    def refusal(self):
        return self.answer()["refusal"]

    def phone_url(self):
        return on_loopback(self.until(lambda live: live.get("invitations")).live["invitations"][0]["url"])

    def catch_up(self):
        with suppress(TimeoutError):
            while True:
                self._receive(0)

    def send(self, message, late_by=0):
        self.catch_up()
        self._sent += 1
        envelope = {"id": self._sent, "view": self.view.get("number", 0), "beat": self.live["beat"] - late_by}
        self.socket.send(json.dumps(envelope | {"message": message}))
        return self


@contextmanager
def wire(url, name=None, query=None, **options):
    address = url.replace("http", "ws", 1) + "live" + "?" + urlencode({"name": name or ""} | (query or {}))
    options = {"origin": f"http://{urlsplit(url).netloc}", "proxy": None, "close_timeout": 0.1} | options
    # Beats must not back up while nobody reads, or the next tap would quote an old one.
    with connect(address, **{"max_queue": None} | options) as socket:
        yield Wire(socket).until(lambda live: "view" in live)
