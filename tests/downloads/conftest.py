import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pyramid_host.downloads import catalogue


class Hub(ThreadingHTTPServer):
    """A model hub on loopback, whose catalogue replaces the real one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.models = {}
        self.files = {}
        self.requests = []
        self.fault = None

    def publish(self, name, files, needs=None, revision="abc"):
        listed = tuple(
            catalogue.File(f"en/{path}", len(data), hashlib.sha256(data).hexdigest())
            for path, data in files.items()
        )
        self.models[name] = catalogue.Model(
            name, "A toy", "us/toys", "abc", "MIT", listed, needs or tuple(files)
        )
        self.files |= {f"/us/toys/resolve/{revision}/en/{path}": data for path, data in files.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        data = hub.files.get(self.path.removeprefix("/storage"))
        if data is None or hub.fault == "refused":
            self.send_error(404 if data is None else 403)
        elif not self.path.startswith("/storage"):  # the real hub redirects too
            self.send_response(302)
            self.send_header("Location", f"/storage{self.path}")
            self.end_headers()
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            faulty = {"cut off": data[: len(data) // 2], "damaged": data[::-1]}
            self.wfile.write(faulty.get(hub.fault, data) if len(data) > 100 else data)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("PYRAMID_HOST_MODELS", str(tmp_path / "models"))
        monkeypatch.setattr(catalogue, "models", lambda: server.models)
        server.publish("toy", {"config.json": b"{}", "weights.bin": bytes(range(256)) * 999})
        yield server
        server.shutdown()
