"""A past night's recap as one HTML file that needs nothing else."""

import re
from base64 import b64encode
from datetime import datetime

from ..storage.saved_night import Night
from .assets import assets
from .markup import as_html, tag
from .recap import recap
from .words import Words


def recap_html(night: Night) -> str:
    """Write it as UTF-8."""
    started = datetime.fromtimestamp(night.setup.started)
    date = f"{started:%A} {started.day} {started:%B %Y}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Pyramid Host: {date}"),
        tag("style", _styles()),
    )
    heading = tag("header", tag("h1.logo", "Pyramid Host"), tag("p", date))
    body = tag("body.saved", heading, tag("main", recap(night.history, Words(night.house))))
    return "<!doctype html>\n" + as_html(tag("html", head, body, lang="en"))


def _styles() -> str:
    def embedded(link: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{b64encode(assets()[link[1]]).decode()})"

    css = "".join(assets()[f"style/{name}.css"].decode() for name in ("base", "recap"))
    return re.sub(r'url\("\.\./(fonts/[\w.-]+)"\)', embedded, css)
