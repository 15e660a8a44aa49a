"""Prepares text for the engines."""

import re
import textwrap
import unicodedata

LONGEST = 200  # letters rendered at once, which bounds an engine's time and memory

# Windows reads <...> as XML; espeak, macOS and Piper read [[...]] as phonemes or commands.
_MARKUP = re.compile(r"[<>\[\]\\]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!\bMrs\.) ")


def sentences(text: str) -> list[str]:
    """The text in pieces that can be rendered one by one, with nothing that an engine would obey."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    plain = " ".join(_MARKUP.sub(" ", printable).split())
    pieces = [piece for sentence in _SENTENCE_END.split(plain) for piece in textwrap.wrap(sentence, LONGEST)]
    return [piece for piece in pieces if any(c.isalnum() for c in piece)]
