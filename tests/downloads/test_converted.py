import os

import pytest

from pyramid_host.downloads import store
from pyramid_host.downloads.converted import copy_of


def convert(folder):
    (folder / "encoder.weights").write_bytes(b"weights")


@pytest.fixture
def model(hub):
    return store.fetch("toy")


def test_a_whole_copy_is_made_once_and_a_damaged_one_again(model):
    weights = copy_of(model, model, "a", convert) / "encoder.weights"
    assert copy_of(model, model, "a", pytest.fail) == weights.parent
    weights.write_bytes(bytes(7))
    copy_of(model, model, "a", convert)
    assert weights.read_bytes() == b"weights"


def test_a_damaged_copy_is_found_and_dropped_without_a_download(model, hub):
    (copy_of(model, model, "a", convert) / "encoder.weights").write_bytes(bytes(7))
    assert store.verify_converted("toy") == ["converted-a/encoder.weights"]
    hub.requests.clear()
    store.mend("toy")
    assert (store.verify_converted("toy"), hub.requests) == ([], [])


def test_damaged_weights_are_never_converted(model):
    (model / "config.json").write_text("[]")
    source, read = store.fetch("toy"), []
    copy_of(source, model, "a", lambda _: read.append((source / "config.json").read_text()))
    assert read == ["{}"]


def test_only_copies_that_are_out_of_use_are_deleted(model):
    old, _ = (copy_of(model, model, key, convert) for key in "ab")
    os.utime(old, (1e9, 1e9))
    copy_of(model, model, "c", convert)
    assert sorted(path.name for path in model.glob("converted-*")) == ["converted-b", "converted-c"]
