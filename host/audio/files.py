"""Recordings: read as a stream in the host's own format, and written from it."""

import os
import re
import sys
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from ..errors import UserError
from .convert import Converter
from .samples import RATE, Samples

BLOCK = RATE // 10
RATES = range(4_000, 384_001)
UNSTATED = 2**62  # libsndfile gives a length beyond this when the file states none


def stream_recording(path: Path, *, progress: bool = False) -> Iterator[Samples]:
    """The recording in blocks of at most 0.1 s. A file that cannot be used is refused on the call."""
    recording = _open(path)
    return _with_progress_bar(recording, path) if progress else _blocks(recording, path)


def read_recording(path: Path) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *stream_recording(path)])


class RecordingWriter:
    """A WAV file that takes the loudspeaker's place. It is valid after every write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._writing():
            self._file = path.open("wb")
            self._wave = wave.open(self._file, "wb")  # noqa: SIM115
            self._wave.setparams((1, 2, RATE, 0, "NONE", ""))
        self.write(np.zeros(0, np.float32))

    def write(self, samples: Samples) -> None:
        with self._writing():
            self._wave.writeframes((np.clip(samples, -1, 1) * 32767).round().astype(np.int16).tobytes())
            self._file.flush()

    def close(self) -> None:
        # Every write was flushed, so any failure here has been reported already.
        for part in (self._wave, self._file):
            with suppress(OSError):
                part.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(f"Cannot write {self._path} ({error.strerror}). Choose another place.") from error


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Or soundfile seeks after every read, which upsets MP3 decoding and FLAC of unstated length.
        return False


def _open(path: Path) -> soundfile.SoundFile:
    try:
        with path.open("rb") as file:
            head = file.read(12)
            if _is_cut_off_mp3(file):
                raise _cut_off(path)
    except FileNotFoundError:
        raise UserError(f"There is no file {path}. Check the name.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}). Name a recording you can open.") from error
    if not head:
        raise UserError(f"{path} is empty. Record it again.")
    convert = f'ffmpeg -i "{path}" "{path.with_name(path.stem + "-converted.wav")}"'
    if head[4:8] == b"ftyp":
        raise UserError(f"{path} is an M4A or MP4 file, which the host cannot read. Convert it: {convert}")
    unknown = UserError(
        f"{path} is damaged, or is not WAV, FLAC, OGG or MP3. If it is a recording: {convert}"
    )
    if path.suffix.lower() == ".mp3" and not head.startswith((b"ID3", b"\xff", b"\0", b"RIFF", b"OggS")):
        raise unknown  # going by the name, the MP3 decoder would try it and print its complaints
    try:
        recording = _Stream(path)
    except (soundfile.SoundFileError, TypeError):  # TypeError: a name that ends in .raw
        raise unknown from None
    try:
        if _is_cut_off(recording):
            raise _cut_off(path)
        if recording.frames == 0:
            raise UserError(f"{path} holds no sound. Record it again.")
        if recording.samplerate not in RATES:
            raise UserError(f"{path} claims {recording.samplerate} samples a second. Save it at 8 to 96 kHz.")
    except UserError:
        recording.close()
        raise
    return recording


def _is_cut_off(recording: soundfile.SoundFile) -> bool:
    if recording.format == "FLAC" and 0 < recording.frames < UNSTATED:
        try:
            recording.seek(recording.frames - 1)
            recording.seek(0)
        except soundfile.SoundFileError:
            return True
    # libsndfile reads what there is of a short file, and mentions the rest only in its log.
    log = recording.extra_info
    if sizes := re.search(r"(?:data|SSND) : (\d+) \(should be (\d+)\)", log):
        promised, found = map(int, sizes.groups())
        return found + 1 < promised < 0x7FFF0000  # a recorder that writes to a pipe promises the maximum
    return "lacks an end-of-stream" in log or "without an End-Of-Stream" in log


def _is_cut_off_mp3(file: BinaryIO) -> bool:
    """Most MP3 files state their size in a first frame marked Xing or Info, after any ID3 tag."""
    file.seek(0)
    tag, start = file.read(10), 0
    if tag.startswith(b"ID3"):
        start = 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(tag[6:])))
    file.seek(start)
    stated = re.match(rb"\xff.{12,37}(?:Xing|Info)\0\0\0[\x03\x07\x0f].{4}(.{4})", file.read(64), re.DOTALL)
    return stated is not None and file.seek(0, os.SEEK_END) - start < 0.99 * int.from_bytes(stated[1])


def _cut_off(path: Path) -> UserError:
    return UserError(f"{path} is cut off or damaged. Copy or record it again.")


def _blocks(recording: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    converter = Converter(recording.samplerate, RATE)
    with recording:
        while True:
            try:
                frames = recording.read(recording.samplerate, "float32", always_2d=True)
            except soundfile.SoundFileError:
                raise _cut_off(path) from None
            samples = converter.convert(frames, last=not len(frames))
            for start in range(0, len(samples), BLOCK):
                yield samples[start : start + BLOCK]
            if not len(frames):
                return


def _with_progress_bar(recording: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    # Lines printed to a terminal go above the bar. Lines printed to a pipe must stay in the pipe.
    shared = sys.stdout.isatty()
    with Progress(
        console=console, transient=True, redirect_stdout=shared, disable=not console.is_terminal
    ) as bar:
        seconds = recording.frames / recording.samplerate if recording.frames < UNSTATED else None
        task = bar.add_task(escape(path.name), total=seconds)
        for block in _blocks(recording, path):
            yield block
            bar.advance(task, len(block) / RATE)
