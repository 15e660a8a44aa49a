"""How text becomes the plain words that templates, names and transcripts are compared by."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"[♣♦♥♠]|(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff]|['’](?=\w))+")
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’]")


class Word(NamedTuple):
    plain: str
    start: int
    end: int


def find_words(text: str) -> list[Word]:
    found = (Word(unaccented(match[0]).casefold(), *match.span()) for match in _WORD.finditer(text))
    return [word for word in found if word.plain]


@lru_cache(4096)
def plain_words(text: str) -> tuple[str, ...]:
    return tuple(word.plain for word in find_words(text))


@lru_cache(4096)
def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text)))
