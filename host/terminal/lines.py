"""Standard input as lines of text, however it was encoded."""

import codecs
import io
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain

from ..storage.text import encoding_of

_CHUNK_BYTES = 65_536


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are no UTF-8 are most likely an accented name from an older Notepad."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("windows-text", _as_windows_text)


def standard_input() -> Iterator[bytes]:
    """Unbuffered, because Python cannot exit cleanly while a thread waits inside the buffer's lock."""
    raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
    try:
        while raw is not None and (chunk := raw.read(_CHUNK_BYTES)) != b"":
            if chunk is None:  # the other end chose not to block
                time.sleep(0.05)
            else:
                yield chunk
    except OSError:
        return  # the terminal has gone, which ends the input


def lines_of(chunks: Iterable[bytes], limit: int) -> Iterator[str]:
    """A line over the limit comes at once, cut to one character more; the rest of it is dropped."""
    line, dropping = "", False
    for text in _decoded(chunks):
        for piece in io.StringIO(text):
            ended = piece.endswith("\n")
            if not dropping:
                line += piece.removesuffix("\n")
                if ended or len(line) > limit:
                    yield line[: limit + 1]
                    line, dropping = "", True
            dropping = dropping and not ended
    if line:
        yield line


def _decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    chunks = iter(chunks)
    start = b""
    while len(start) < 4 and not start.endswith(b"\n") and (chunk := next(chunks, b"")):
        start += chunk
    encoding = encoding_of(start)
    errors = "windows-text" if encoding == "utf-8-sig" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    after_return = False
    for chunk in chain([start], chunks, [b""]):
        if text := decoder.decode(chunk, final=not chunk):
            # A lone CR ends its line at once, so the LF of a CRLF may only come with the next piece.
            fresh = text.removeprefix("\n") if after_return else text
            after_return = text.endswith("\r")
            yield fresh.replace("\r\n", "\n").replace("\r", "\n").replace("\x1a", "")
