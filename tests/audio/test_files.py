import tracemalloc

import numpy as np
import pytest
import soundfile

from pyramid_host.audio.files import RecordingWriter, read_recording, stream_recording
from pyramid_host.audio.samples import RATE
from pyramid_host.errors import UserError


def tone(rate, seconds=3):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate)).astype(np.float32)


@pytest.mark.parametrize(
    ("suffix", "subtype", "rate", "channels"),
    [
        ("wav", "PCM_U8", 8_000, 1),
        ("wav", "PCM_24", 96_000, 2),
        ("wav", "FLOAT", 16_000, 6),
        ("flac", "PCM_24", 44_100, 2),
        ("ogg", "VORBIS", 22_050, 2),
        ("ogg", "OPUS", 48_000, 1),
        ("mp3", None, 44_100, 2),
        ("aiff", "PCM_16", 22_050, 1),
    ],
)
def test_recordings_as_phones_and_editors_save_them(tmp_path, capfd, suffix, subtype, rate, channels):
    path = tmp_path / f"Zoë.{suffix}"
    soundfile.write(path, np.tile(tone(rate)[:, None], channels), rate, subtype)
    blocks = list(stream_recording(path, progress=True))
    assert all(block.dtype == np.float32 and 0 < len(block) <= RATE / 10 for block in blocks)
    assert np.std(np.concatenate(blocks) - tone(RATE)) < 0.03
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("gains", [(1, -1), (-0.9, 1.1), (1, -1, 1, -1), (2, 0)])
def test_a_channel_wired_the_wrong_way_round_does_not_cancel_the_other(tmp_path, gains):
    sound = np.concatenate([np.zeros(RATE + 999), tone(RATE)])
    hiss = np.random.default_rng(0).normal(0.01, 0.001, (len(sound), len(gains)))
    soundfile.write(tmp_path / "stereo.wav", 0.9 * sound[:, None] * gains + hiss, RATE)
    assert read_recording(tmp_path / "stereo.wav").std() == pytest.approx(0.9 * sound.std(), rel=0.01)


def test_samples_that_are_no_numbers_become_silence(tmp_path):
    samples = tone(48_000)
    samples[100:104] = np.nan, np.inf, -np.inf, 1e30
    soundfile.write(tmp_path / "odd.wav", samples, 48_000, "FLOAT")
    assert np.abs(read_recording(tmp_path / "odd.wav")).max() < 1.5


def test_a_long_recording_is_streamed(tmp_path):
    soundfile.write(tmp_path / "long.wav", tone(RATE, 300), RATE)
    tracemalloc.start()
    length = sum(map(len, stream_recording(tmp_path / "long.wav")))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert length == 300 * RATE and peak < 2_000_000


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_a_cut_off_file_is_refused_before_any_of_it_is_heard(tmp_path, capfd, suffix):
    path = tmp_path / f"cut.{suffix}"
    soundfile.write(path, np.random.default_rng(0).uniform(-0.5, 0.5, 5 * RATE), RATE)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UserError, match="cut off"):
        stream_recording(path)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.wav", None, "no file"),
        ("", None, "Cannot read"),
        ("a.wav", b"", "empty"),
        ("a.wav", b"Alice drinks\n" * 99, "not WAV"),
        ("a.mp3", b"Alice drinks\n" * 99, "not WAV"),
        ("a.raw", b"Alice drinks\n" * 99, "not WAV"),
        ("a.m4a", b"\0\0\0\x1cftypM4A " + bytes(99), "M4A.*ffmpeg -i"),
    ],
)
def test_what_is_no_recording_gets_one_line(tmp_path, capfd, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message) as refusal:
        stream_recording(tmp_path / name)
    assert "\n" not in str(refusal.value) and capfd.readouterr().err == ""


def test_a_written_file_is_whole_even_before_it_is_closed(tmp_path):
    writer = RecordingWriter(tmp_path / "said.wav")
    writer.write(tone(RATE))
    writer.write(tone(RATE))
    assert np.allclose(read_recording(tmp_path / "said.wav"), np.tile(tone(RATE), 2), atol=1e-4)
    writer.close()


def test_writing_where_there_is_no_folder(tmp_path):
    with pytest.raises(UserError, match="Cannot write"):
        RecordingWriter(tmp_path / "nowhere/said.wav")
