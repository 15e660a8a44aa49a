import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import file_download

from pyramid_host.downloads import catalogue


class Hub(ThreadingHTTPServer):
    """A model hub on loopback, whose catalogue replaces the real one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.models = {}
        self.files = {}
        self.requests = []
        self.fault = None
        self.sent = 0  # bytes
        self.cut_every = None  # so many bytes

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
    def do_HEAD(self):
        self.send_response(302)
        self.end_headers()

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
            self.send_part(data[::-1] if hub.fault == "damaged" and len(data) > 100 else data)

    def send_part(self, data):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        start = 0 if hub.fault == "no ranges" else start
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        end = len(data) // 2 if hub.fault == "cut off" and len(data) > 100 else None
        part = data[start:end][: hub.cut_every]
        hub.sent += len(part)
        self.wfile.write(part)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("PYRAMID_HOST_MODELS", str(tmp_path / "models"))
        monkeypatch.setattr(catalogue, "models", lambda: server.models)
        monkeypatch.setattr(
            file_download, "time", SimpleNamespace(sleep=lambda _: None)
        )  # between its retries
        server.publish("toy", {"config.json": b"{}", "weights.bin": bytes(range(256)) * 999})
        yield server
        server.shutdown()
