"""Who gets in: our own pages, under an address that is ours, with the token where there is one."""

import secrets
from ipaddress import IPv4Address

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from .markup import as_html, tag
from .words import plain

_LOOK = (
    "margin: 20vh 1.5rem; font: 1.2rem/1.4 system-ui; text-align: center; color: #fff8ee; background: #170b33"
)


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
            await HTMLResponse(_turned_away(), 403)(scope, receive, send)

    def _has_token(self, path: str) -> bool:
        offered = path.removeprefix("/").partition("/")[0]
        return self._token is None or secrets.compare_digest(offered.encode(), self._token.encode())


def _turned_away() -> str:
    """Mostly seen through another night's code. It stands alone, since the page's files need the token."""
    viewport = tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    head = tag("head", viewport, tag("title", "Pyramid Host"))
    main = tag("main", tag("h1", plain("old_link")), tag("p", plain("old_link_fix")))
    return "<!doctype html>\n" + as_html(tag("html", head, tag("body", main, style=_LOOK), lang="en"))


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
