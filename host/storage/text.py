"""Text as people really save it."""

import math

from charset_normalizer import from_bytes

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def may_be_wide(data: bytes) -> bool:
    """A line of UTF-16 has a zero byte. Without asking that, "Zoë" in Windows-1252 would pass for one."""
    return b"\0" in data


def decode(data: bytes) -> str:
    """Bytes that are text in none of the encodings become one line with a replacement character."""
    encodings = _NARROW + _WIDE if may_be_wide(data) else _NARROW
    # However odd the text, it is wanted; and whatever it says about its own encoding is just text.
    found = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False).best()
    return "\ufffd\n" if found is None else str(found).replace("\r\n", "\n").replace("\r", "\n")
