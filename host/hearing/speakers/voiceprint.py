"""How one line's speaker sounds. Plain numbers, so that typed play needs no numpy."""

from typing import NamedTuple


class Voiceprint(NamedTuple):
    values: tuple[float, ...]
    seconds: float  # of speech behind it
    clarity: float  # dB from the speech down to the noise around it
    commonness: float  # how like the nearest of the voices that the head was trained on
    head: str  # which head made it; prints of two heads cannot be compared
