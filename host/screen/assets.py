"""The files of the page, which ship inside the package."""

import json
from functools import cache
from importlib.resources import files

from .words import screen_words

# Not `mimetypes`, which on Windows reads the registry and may call a script plain text.
MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}


@cache
def assets() -> dict[str, bytes]:
    """By their path under page/."""
    found = {"script/english.js": f"export default {json.dumps(screen_words()['page'])};".encode()}
    for entry in files("pyramid_host.screen").joinpath("page").iterdir():
        for file in entry.iterdir() if entry.is_dir() else [entry]:
            if file.name.rpartition(".")[2] in MEDIA_TYPES:
                found[f"{entry.name}/{file.name}" if entry.is_dir() else file.name] = file.read_bytes()
    return found
