"""One port, served by uvicorn."""

import asyncio
import contextlib
import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from ..errors import UserError
from .messages import MAX_MESSAGE_BYTES

MAX_CONNECTIONS = 200


def bind(address: str, port: int, *, or_any: bool) -> socket.socket:
    if or_any:
        with contextlib.suppress(OSError, OverflowError):
            return socket.create_server((address, port))
        port = 0
    try:
        return socket.create_server((address, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise UserError(f"Port {port} {cause}: name another with --port, or leave --port out.") from None


class _Server(uvicorn.Server):
    """Sleeps until it is stopped, where uvicorn's own would wake ten times a second to look."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stopping = asyncio.Event()

    async def main_loop(self) -> None:
        await self.stopping.wait()


class Port:
    """Made, and stopped, on the server's thread."""

    def __init__(self, app: ASGIApp, bound: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            log_level="critical",  # a stranger's bad request is no news for the terminal
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_keep_alive=2,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
        )
        self._server = _Server(config)
        self._serving = asyncio.create_task(self._server.serve([bound]))

    async def stop(self) -> None:
        self._server.force_exit = True
        self._server.stopping.set()
        await asyncio.wait([self._serving], timeout=0.5)  # a stalled browser is not waited for
