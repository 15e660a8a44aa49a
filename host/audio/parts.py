"""Finds the recordings in a file. Some are several joined end to end, and libsndfile would read the first."""

import io
import mmap
import os
import re
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

_OPENINGS = (rb"OggS\0\x02\0{8}", rb"fLaC[\0\x80]\0\0\x22", rb"(?s)RIFF.{4}WAVE(?:fmt |JUNK|LIST|bext)")
# Most MP3 files state their size in a first frame marked Xing or Info.
_SIZED_FRAME = re.compile(rb"(?s)\xff[\xe2-\xfb]..(?:..)?\0{7,32}(?:Xing|Info)\0\0\0[\x03\x07\x0f].{4}(.{4})")
_FRAME = re.compile(rb"\xff[\xe2-\xff]")
_PADDING = re.compile(rb"(?s)(?:\0+|TAG.{125})*")
_OVERSTATED = 64  # more than the highest MP3 bit rate over the lowest
SLACK = 4096  # bytes after the sound that may be tags


class Part(NamedTuple):
    start: int
    end: int
    is_cut_off: bool = False
    is_unsized_mp3: bool = False
    has_uncounted_sound: bool = False


def parts_of(path: Path) -> list[Part]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for opening in map(re.compile, _OPENINGS):
            if opening.match(data):
                starts = [found.start() for found in opening.finditer(data)]
                return [
                    Part(start, end, has_uncounted_sound=_outgrows_header(data, start, end))
                    for start, end in pairwise([*starts, len(data)])
                ]
        return (_mp3_parts(data) if _FRAME.match(data, _after_tags(data, 0)) else []) or [Part(0, len(data))]


def _outgrows_header(data: mmap.mmap, start: int, end: int) -> bool:
    """A recorder that crashed leaves a WAV file whose header counts only its beginning."""
    stated_end = start + 8 + int.from_bytes(data[start + 4 : start + 8], "little")
    is_wav = data[start : start + 4] == b"RIFF" and stated_end > start + 16  # libsndfile mends a size of 8
    return is_wav and end - stated_end > SLACK and data[stated_end : stated_end + 3].upper() != b"ID3"


def _mp3_parts(data: mmap.mmap) -> list[Part]:
    parts, start = [], _after_tags(data, 0)
    while start < len(data):
        if sized := _SIZED_FRAME.match(data, start):
            end = start + max(int.from_bytes(sized[1]), len(sized[0]))
            parts.append(
                Part(start, min(end, len(data)), is_cut_off=len(data) - start < 0.99 * (end - start))
            )
        else:
            end = following.start() if (following := _SIZED_FRAME.search(data, start)) else len(data)
            if _FRAME.match(data, start) and (end - start > SLACK or not parts):
                parts.append(Part(start, end, is_unsized_mp3=True))
        start = _after_tags(data, end)
    return parts


def _after_tags(data: mmap.mmap, at: int) -> int:
    while True:
        at = padding.end() if at < len(data) and (padding := _PADDING.match(data, at)) else at
        if data[at : at + 3] != b"ID3":
            return at
        at += 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(data[at + 6 : at + 10])))


class PartFile(io.RawIOBase):
    """One part as a file of its own.

    libsndfile guesses an unsized MP3's length from its first frame, and stops there. So that one claims to be
    far longer than it is, and is read until its bytes run out.
    """

    def __init__(self, path: Path, part: Part) -> None:
        self._file = path.open("rb")
        self._start, self._size = part.start, part.end - part.start
        self._claimed = self._size * (_OVERSTATED if part.is_unsized_mp3 else 1)
        self._at = 0

    @property
    def unread(self) -> int:
        return max(self._size - self._at, 0)

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._start + self._at)
        data = self._file.read(min(len(buffer), self.unread))
        if self._at > self._size:  # the decoder looks for a tag at the claimed end
            data = bytes(max(min(len(buffer), self._claimed - self._at), 0))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = max(offset + (0, self._at, self._claimed)[whence], 0)
        return self._at

    def close(self) -> None:
        self._file.close()
        super().close()
