import numpy as np
import pytest

from simulation.cases import Case, read_cases, shuffled, voice_of
from simulation.mixing import in_noise, loudest_frame
from simulation.voices import NATURAL, PLAIN, synthesised

CASES = [Case("talk" if n % 2 else "flip", "A,B", "", f"line {n}", "ignore") for n in range(600)]


@pytest.mark.parametrize("decibels", [6, 12])
def test_speech_stands_over_the_noise_by_the_stated_level(decibels):
    speech = synthesised("flite:rms", "seven of hearts")
    noise = np.random.default_rng(0).normal(0, 0.3, 100_000).astype(np.float32)
    mix, negative = (in_noise(s, noise, decibels, np.random.default_rng(1), 1, 1) for s in (speech, -speech))
    measured = 10 * np.log10(loudest_frame(mix - negative) / loudest_frame(mix + negative))
    assert measured == pytest.approx(decibels, abs=0.01)


def test_no_voice_is_in_both_halves():
    for voices in (NATURAL, PLAIN):
        assert not set(voices["tune"]) & set(voices["report"])
    for half in NATURAL:
        assert {voice_of(case, half)[0] for case in CASES} == set(NATURAL[half])


def test_a_sample_of_cases_is_one_third_talk():
    order = shuffled(CASES)
    assert sorted(order) == sorted(CASES)
    assert sum(case.kind == "talk" for case in order[:90]) == 30


def test_cases_saved_by_a_spreadsheet_read_the_same(tmp_path):
    lines = ["\t".join(row) for row in (Case._fields, *CASES[:3])]
    (path := tmp_path / "cases.tsv").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert read_cases(path) == CASES[:3]
