"""The two beams, on a decoder whose probabilities are given."""

import numpy as np
import pytest

from pyramid_host.downloads import store
from pyramid_host.hearing.whisper.search import search
from pyramid_host.hearing.whisper.speller import Speller
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from tests.table.seated import Table


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(store.fetch("whisper-base"))


class Decoder:
    def __init__(self, vocabulary, sentences):
        self.written = {(*vocabulary.encode(f" {text}"), vocabulary.end): p for text, p in sentences.items()}
        self.size = vocabulary.end + 1

    def after(self, path):
        chances = np.full(self.size, 1e-20)
        for tokens, chance in self.written.items():
            if tokens[: len(path)] == path:
                chances[tokens[len(path)]] += chance
        return np.log(chances / chances.sum()).astype(np.float32)

    def __call__(self, paths):
        return [self.after(path) for path in paths]


def found_in(vocabulary, sentences):
    table = Table()
    table.play("flip two")
    return search(
        Decoder(vocabulary, sentences),
        Speller(table.host.company().phrases, vocabulary),
        vocabulary,
        max(len(vocabulary.encode(f" {text}")) for text in sentences),
    )


def test_a_sentence_is_found_once_whichever_beam_finds_it(vocabulary):
    found = found_in(vocabulary, {"Bob drinks": 0.6, "Bob drinks like a fish": 0.4})
    assert found.sentences["bob", "drinks"] == pytest.approx(0.6, abs=0.01)
    assert found.transcripts == pytest.approx({"Bob drinks like a fish": 0.4}, abs=0.01)


def test_an_unlikely_command_is_found_behind_the_transcript(vocabulary):
    found = found_in(vocabulary, {"Rob thinks": 0.99, "Bob drinks": 0.01})
    assert found.sentences["bob", "drinks"] == pytest.approx(0.01, abs=0.001)


def test_a_word_repeated_without_end_is_no_command(vocabulary):
    found = found_in(vocabulary, {"show" + " nine" * 30: 1.0})
    assert max(map(len, found.sentences), default=0) <= 6


def test_a_story_is_written_to_its_end(vocabulary):
    story = "and then we went home " * 8 + "again"
    assert list(found_in(vocabulary, {story: 1.0}).transcripts) == [story]
