"""Wi-Fi that can stall: a relay on loopback that holds all traffic without closing anything."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self._port = urlsplit(url).port
        self._server = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._port}/", f":{self._server.getsockname()[1]}/")
        self.flowing = threading.Event()
        self.flowing.set()
        self.drops_answers = False
        self._open = []
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self.flowing.set()
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def cut(self):
        """Breaks the open connections. New ones work."""
        for end in self._open[:]:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self.drops_answers = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._server.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._open.append(near)
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, from_the_host):
        with source, suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                if not (from_the_host and self.drops_answers):
                    sink.sendall(data)
            self.flowing.wait()
            sink.shutdown(socket.SHUT_RDWR)
