import re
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


def saved_bytes(tmp_path, suffix, rate, samples=None, **options):
    path = tmp_path / f"part.{suffix}"
    soundfile.write(path, tone(rate) if samples is None else samples, rate, **options)
    return path.read_bytes()


def without_size(mp3):
    """Drops the first frame, which states it."""
    return mp3[re.search(b"\xff" + re.escape(mp3[1:2]), mp3[100:]).start() + 100 :]


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_recordings_joined_end_to_end_are_read_whole(tmp_path, suffix):
    tag = b"TAG" + bytes(125) + b"ID3\4\0\0\0\0\0\5notes" if suffix == "mp3" else b""
    path = tmp_path / f"joined.{suffix}"
    path.write_bytes(tag.join(saved_bytes(tmp_path, suffix, rate) for rate in (48_000, 22_050, 48_000)))
    assert np.std(read_recording(path) - tone(RATE, 9)) < 0.03


def test_an_mp3_that_states_no_size_is_read_whole_or_refused(tmp_path):
    sound = np.concatenate([np.random.default_rng(0).uniform(-0.5, 0.5, 48_000), tone(48_000, 9) / 100])
    unsized = without_size(saved_bytes(tmp_path, "mp3", 48_000, sound, bitrate_mode="VARIABLE"))
    path = tmp_path / "unsized.mp3"
    path.write_bytes(unsized + saved_bytes(tmp_path, "mp3", 44_100) + unsized)
    assert len(read_recording(path)) / RATE == pytest.approx(23, abs=0.2)
    path.write_bytes(unsized + without_size(saved_bytes(tmp_path, "mp3", 22_050, sound)))
    with pytest.raises(UserError, match="changes its format"):
        read_recording(path)


def test_a_wav_whose_header_counts_only_its_beginning_is_refused(tmp_path):
    (tmp_path / "crashed.wav").write_bytes(saved_bytes(tmp_path, "wav", RATE) + bytes(50_000))
    with pytest.raises(UserError, match="more sound than its header says"):
        stream_recording(tmp_path / "crashed.wav")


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
