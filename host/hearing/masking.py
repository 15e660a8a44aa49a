"""What noise does to a line that an engine does not allow for. Contrasts are dB over the room."""

import math
import re
from collections.abc import Sequence

import numpy as np

from .lines import Candidate

# An engine hears commands in a crowd's murmur. By a line's contrast: the log-odds that this adds to noise.
MADE_OF_NOISE = (2.0, 6.0), (2.3, 0.0)
# Noise covers a hiss first. Likewise: the odds of "ace", against an "eight" that the engine is sure of.
HISS_LOST = (18.0, 25.0), (0.04, 0.0)
_EIGHT = re.compile(r"\beight\b")


def in_noise(candidates: Sequence[Candidate], contrast: float) -> list[Candidate]:
    doubt, hiss = (float(np.interp(contrast, *curve)) for curve in (MADE_OF_NOISE, HISS_LOST))
    aces = [
        Candidate(f"{text[: eight.start()]}ace{text[eight.end() :]}", log_odds + math.log(hiss))
        for text, log_odds in candidates
        for eight in _EIGHT.finditer(text)
        if hiss
    ]
    return [Candidate(text, log_odds - doubt) for text, log_odds in (*candidates, *aces)]
