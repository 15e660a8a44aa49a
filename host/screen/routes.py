"""A page, its files, and its socket."""

from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from .assets import MEDIA_TYPES, assets
from .guard import Guard

_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def site(page: str, attend: Callable[[WebSocket], Awaitable[None]], token: str | None = None) -> ASGIApp:
    """With a token, everything lies under it."""

    async def file(request: Request) -> Response:
        path = request.path_params["path"] or page
        if path not in assets():
            return Response("Not found", 404)
        # Older Safaris do not count a page's own socket as 'self'.
        policy = (
            f"default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{request.url.netloc}; "
            "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
        )
        headers = _HEADERS | {"Content-Security-Policy": policy}
        return Response(assets()[path], headers=headers, media_type=MEDIA_TYPES[path.rpartition(".")[2]])

    root = f"/{token}" if token else ""
    routes = [WebSocketRoute(f"{root}/live", attend), Route(root + "/{path:path}", file)]
    return Guard(Starlette(routes=routes), token)
