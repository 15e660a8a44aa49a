"""All that the transcriber knows of the table."""

from typing import NamedTuple

from ..language.phrases import Phrases
from .speakers.known import KnownVoices


class Company(NamedTuple):
    phrases: Phrases | None = None  # with the players' names; None while those are still being learnt
    voices: KnownVoices | None = None  # None when voices are not to be told apart
