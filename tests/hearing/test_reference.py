"""Our features, tokeniser and graphs against values from transformers' Whisper (see reference/make.py)."""

import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from pyramid_host.audio.samples import RATE
from pyramid_host.downloads import store
from pyramid_host.hearing.engines import WHISPER_SIZES
from pyramid_host.hearing.whisper import network
from pyramid_host.hearing.whisper.features import log_mel
from pyramid_host.hearing.whisper.vocabulary import Vocabulary

FOLDER = Path(__file__).with_name("reference")
REFERENCE = json.loads((FOLDER / "whisper.json").read_text("utf-8"))
SPEECH = soundfile.read(FOLDER / "speech.flac", dtype="float32")[0]


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(store.fetch("whisper-base"))


def whole_window(samples):
    """The encoder's input as Whisper was published: 30 s, every row of it."""
    rows = np.arange(1500, dtype=np.int64)
    mel = log_mel(np.pad(samples, (0, 30 * RATE - len(samples))))
    return {"mel": mel[None], "frames": rows, "positions": rows, "bias": np.zeros(1500, np.float32)}


def test_the_mel_features_are_whispers():
    wanted = np.array(REFERENCE["mel"]["bands"])
    ours = whole_window(SPEECH)["mel"][0, :, :: REFERENCE["mel"]["step"]][:, : wanted.shape[1]]
    np.testing.assert_allclose(ours, wanted, atol=2e-3)


@pytest.mark.parametrize("text", REFERENCE["tokens"])
def test_text_becomes_whispers_tokens_and_comes_back(vocabulary, text):
    assert vocabulary.encode(text) == REFERENCE["tokens"][text]
    assert vocabulary.decode(REFERENCE["tokens"][text]) == text.strip()


def test_the_prompt_is_whispers(vocabulary):
    *tokens, no_timestamps = REFERENCE["prompt"]["tokens"]
    assert vocabulary.prompt(REFERENCE["prompt"]["names"]) == tokens
    assert [vocabulary.time(seconds) - no_timestamps for seconds in (0, 1)] == [1, 51]


@pytest.mark.parametrize("size", WHISPER_SIZES)
def test_the_graphs_give_whispers_probabilities(size, tmp_path, monkeypatch):
    np.savez(no_adapter := tmp_path / "empty.npz")
    monkeypatch.setattr(network, "encoder_input", whole_window)
    whisper = network.Network(store.fetch(f"whisper-{size}"), no_adapter, tmp_path / "cache", threads=2)
    tree = network.TokenTree(whisper, whisper.encode(SPEECH), REFERENCE["prompt"]["tokens"])
    path = ()
    for step in REFERENCE[size]:
        # The weights have 8 bits.
        np.testing.assert_allclose(tree.scores(path)[step["tokens"]], step["scores"], atol=0.2, rtol=0.1)
        path += (step["tokens"][0],)
