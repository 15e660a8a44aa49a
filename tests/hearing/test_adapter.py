import numpy as np
import pytest

from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.engines import WHISPER_SIZES
from pyramid_host.hearing.recogniser import Window
from pyramid_host.hearing.whisper.recogniser import Whisper
from pyramid_host.networks.weights import Weights
from tests.speech import talk


@pytest.mark.parametrize("size", WHISPER_SIZES)
def test_each_size_has_an_adapter_that_fits_its_weights(size):
    adapter = catalogue.adapter(f"whisper-{size}")
    weights = Weights(store.fetch(f"whisper-{size}") / "model.safetensors", adapter, prefix="model.")
    with np.load(adapter) as halves:
        names = {name.removesuffix(".up") for name in halves if name.endswith(".up")}
    assert names
    assert all(np.isfinite(weights[name]).all() for name in names)


def test_a_new_adapter_is_not_served_the_conversion_made_with_the_old_one(tmp_path):
    folder, cache = store.fetch("whisper-tiny"), tmp_path / "cache"
    np.savez(tmp_path / "empty.npz")
    said = Window(talk("queen of diamonds", gap=0.4), 0, 0, hushed=True)
    before, after = (
        [turn.words().text for turn in Whisper("tiny", folder, adapter, cache).turns(said, None)]
        for adapter in (tmp_path / "empty.npz", catalogue.adapter("whisper-tiny"))
    )
    assert before != after == ["queen of diamonds"]
