"""Recordings: read as a stream in the host's own format, and written from it."""

import math
import re
import sys
import wave
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
import soundfile

from ..errors import UserError
from .convert import Converter
from .parts import SLACK, Part, PartFile, parts_of
from .samples import RATE, Samples

BLOCK = RATE // 10
RATES = range(4_000, 384_001)
UNSTATED = 2**62  # libsndfile gives a length beyond this when the file states none


def stream_recording(path: Path, *, progress: bool = False) -> Iterator[Samples]:
    """The recording in blocks of at most 0.1 s. A file that cannot be used is refused on the call."""
    parts, seconds = _parts(path), 0.0
    for part in parts:
        with _opened(path, part) as (recording, _):
            is_stated = recording.frames < UNSTATED and not part.is_unsized_mp3
            seconds += recording.frames / recording.samplerate if is_stated else math.inf
    blocks = (block for part in parts for block in _blocks(path, part))
    return _with_progress_bar(blocks, path, seconds) if progress else blocks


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


def _parts(path: Path) -> list[Part]:
    try:
        with path.open("rb") as file:
            head = file.read(12)
        if not head:
            raise UserError(f"{path} is empty. Record it again.")
        if head[4:8] == b"ftyp":
            raise UserError(
                f"{path} is an M4A or MP4 file, which the host cannot read. Convert it: {_conversion(path)}"
            )
        return parts_of(path)
    except FileNotFoundError:
        raise UserError(f"There is no file {path}. Check the name.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}). Name a recording you can open.") from error


@contextmanager
def _opened(path: Path, part: Part) -> Iterator[tuple[soundfile.SoundFile, PartFile | None]]:
    if part.is_cut_off:
        raise _cut_off(path)
    if part.has_uncounted_sound:
        mend = _conversion(path, "-ignore_length 1 ")
        raise UserError(f"{path} holds more sound than its header says, as after a crash. Mend it: {mend}")
    with ExitStack() as held:
        # A whole file is read without calls back into Python, which would swallow Ctrl-C.
        # But given a name that ends in .mp3, libsndfile would try its MP3 decoder on anything.
        by_name = part == Part(0, path.stat().st_size) and path.suffix.lower() != ".mp3"
        file = None if by_name else held.enter_context(PartFile(path, part))
        try:
            recording = held.enter_context(_Stream(file or path))
        except (soundfile.SoundFileError, TypeError):  # TypeError: a name that ends in .raw
            raise UserError(
                f"{path} is damaged, or is not WAV, FLAC, OGG or MP3. "
                f"If it is a recording: {_conversion(path)}"
            ) from None
        if _is_cut_off(recording):
            raise _cut_off(path)
        if recording.frames == 0:
            raise UserError(f"{path} holds no sound. Record it again.")
        if recording.samplerate not in RATES:
            raise UserError(f"{path} claims {recording.samplerate} samples a second. Save it at 8 to 96 kHz.")
        yield recording, file


def _conversion(path: Path, option: str = "") -> str:
    return f'ffmpeg {option}-i "{path}" "{path.with_name(path.stem + "-converted.wav")}"'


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


def _cut_off(path: Path) -> UserError:
    return UserError(f"{path} is cut off or damaged. Copy or record it again.")


def _blocks(path: Path, part: Part) -> Iterator[Samples]:
    with _opened(path, part) as (recording, file):
        converter, ended = Converter(recording.samplerate, RATE), False
        while not ended:
            try:
                frames = recording.read(recording.samplerate, "float32", always_2d=True)
            except soundfile.SoundFileError:
                raise _cut_off(path) from None
            ended = not len(frames)
            samples = converter.convert(frames, last=ended)
            for start in range(0, len(samples), BLOCK):
                yield samples[start : start + BLOCK]
        if file and part.is_unsized_mp3 and file.unread > SLACK:
            raise UserError(
                f"{path} changes its format or is damaged part of the way. Try: {_conversion(path)}"
            )


def _with_progress_bar(blocks: Iterator[Samples], path: Path, seconds: float) -> Iterator[Samples]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    # Lines printed to a terminal go above the bar. Lines printed to a pipe must stay in the pipe.
    shared = sys.stdout.isatty()
    with Progress(
        console=console, transient=True, redirect_stdout=shared, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(escape(path.name), total=seconds if seconds < math.inf else None)
        for block in blocks:
            yield block
            bar.advance(task, len(block) / RATE)
