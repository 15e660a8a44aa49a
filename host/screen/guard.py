"""Who gets in: our own pages, under an address that is ours, with the token where there is one."""

import secrets
from ipaddress import IPv4Address

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_REFUSAL = "This is a private Pyramid Host table. To join it, scan the code on the table's screen."


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._has_token(scope["path"]) and _is_ours(scope):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)

    def _has_token(self, path: str) -> bool:
        offered = path.removeprefix("/").partition("/")[0]
        return self._token is None or secrets.compare_digest(offered.encode(), self._token.encode())


def _is_ours(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _cannot_be_rebound(host.partition(":")[0]):
        return False
    if scope["type"] == "websocket":
        return headers.get("origin") == f"http://{host}"  # browsers let any site open a socket
    return headers.get("origin") in (None, f"http://{host}")


def _cannot_be_rebound(name: str) -> bool:
    """Anyone can point a name of their own at this machine, and so pass for the same origin."""
    try:
        IPv4Address(name)
    except ValueError:
        return name == "localhost"
    return True
