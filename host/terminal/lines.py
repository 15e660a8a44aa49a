"""Standard input as lines of text, however it was encoded."""

import io
import sys
import time
from collections.abc import Iterable, Iterator

from ..storage.text import decode, may_be_wide

_CHUNK_BYTES = 65_536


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
    for text in _decoded(_whole_lines(chunks, 4 * limit)):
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


def _whole_lines(chunks: Iterable[bytes], longest: int) -> Iterator[bytes]:
    """One at a time where their ends can be told before decoding, so that an odd line spoils no other."""
    waiting = b""
    for chunk in chunks:
        waiting += chunk
        *whole, waiting = [waiting] if may_be_wide(waiting) else waiting.splitlines(keepends=True) or [b""]
        yield from whole
        if waiting.rstrip(b"\0").endswith((b"\r", b"\n")) or len(waiting) > longest:
            yield waiting
            waiting = b""
    yield waiting


def _decoded(pieces: Iterable[bytes]) -> Iterator[str]:
    after_return = False
    for piece in pieces:
        # A lone CR ends its line at once, so the LF of a CRLF may only come with the next piece.
        is_rest_of_ending = after_return and piece.lstrip(b"\0").startswith(b"\n")
        yield decode(piece)[is_rest_of_ending:].replace("\x1a", "")
        after_return = piece.rstrip(b"\0").endswith(b"\r")
