"""Real people, so that the adapter does not learn synthetic voices only."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.reading.mentions import COUNTS
from simulation import CACHE
from simulation.mixing import levelled, loudest_frame, trimmed
from simulation.recordings import Recordings

from .clips import Clip, Person, Word, spread

CHECKING_READERS, CHECKING_DIALOGUES = 14, 1  # kept back from training, to compare adapters on
_ALIGNER = "facebook/wav2vec2-base-960h"
_ALIGNER_HOP, _ALIGNER_SECONDS = 320, 15
_BREATH, _LONGEST_PHRASE = 0.5, 4.5  # seconds
_SPELLINGS = {"ok": "okay", "uhm": "um", "umm": "um", **{str(n): word for n, word in enumerate(COUNTS)}}
_UNKNOWN = "?"  # the side that says what the transcript and the aligner cannot agree on


def lone_words(recordings: Recordings) -> list[Person]:
    """Without the names, which stay unknown, and the digits that are licensed share-alike."""
    said = defaultdict(list)
    for word in recordings.of_kind("word") + recordings.of_kind("other-word"):
        if word.source == "speech-commands" and word.text not in ("marvin", "sheila"):
            samples = trimmed(read_recording(word.path))
            said[word.speaker].append(Clip(samples, spread([word.text], 0, len(samples))))
    return [Person(*entry) for entry in said.items()]


def readers(audio: Path, part: slice) -> list[Person]:
    """They come without a transcript, so these are model-labelled."""
    people = []
    for path in sorted((audio / "people/train").glob("*.ogg"))[part]:
        samples = read_recording(path)
        words = _heard(samples)[:-1]  # the passage is cut off
        people.append(Person(path.stem, list(_phrases(samples, words))))
    return [person for person in people if person.clips]


def talkers(audio: Path, part: slice) -> list[Person]:
    """Both sides of spontaneous dialogues. The words are the transcript's, and the times the aligner's."""
    people = []
    for path in sorted((audio / "dialogues/train").glob("*.ogg"))[part]:
        samples, sides = read_recording(path), defaultdict(list)
        for side, turn in groupby(_timed(_transcript(path), _heard(samples)), lambda entry: entry[0]):
            if side != _UNKNOWN:
                sides[side] += _phrases(samples, [word for _, word in turn])
        people += [Person(f"{path.stem} {side}", clips) for side, clips in sides.items() if clips]
    return people


def pauses(audio: Path) -> list[Samples]:
    """What lies between the dialogues' words, as loud as it is beside them: breaths, smacks and rustles.

    The louder half is left out, since it may hold a word that the aligner missed.
    """
    found = []
    for path in sorted((audio / "dialogues/train").glob("*.ogg"))[CHECKING_DIALOGUES:]:
        samples = read_recording(path)
        level, spans = levelled(samples), ((a.last, b.first) for a, b in pairwise(_heard(samples)))
        found += [level[first:last] for first, last in spans if 0.4 * RATE < last - first < 1.5 * RATE]
    return sorted(found, key=loudest_frame)[: len(found) // 2]


def laughs(audio: Path) -> list[Samples]:
    return [trimmed(read_recording(path)) for path in sorted((audio / "laughter").glob("*.ogg"))]


def _transcript(dialogue: Path) -> list[tuple[str, str]]:
    """Each word, with the side that says it."""
    turns = re.findall(
        r"(?ms)^([DP]):(.*?)(?=^[DP]:|\Z)", dialogue.with_suffix(".txt").read_text("utf-8-sig")
    )
    words = (
        (side, word) for side, turn in turns for word in re.findall(r"\w+(?:'\w+)?", turn.replace("’", "'"))
    )
    return [(side, _written(word)) for side, word in words]


def _written(word: str) -> str:
    return re.sub(r"^i\b", "I", _SPELLINGS.get(word.lower(), word.lower()))


def _timed(said: list[tuple[str, str]], heard: list[Word]) -> Iterator[tuple[str, Word]]:
    matcher = SequenceMatcher(None, [word for _, word in said], [word.text for word in heard], autojunk=False)
    for kind, first, last, start, end in matcher.get_opcodes():
        sides, words = [side for side, _ in said[first:last]], [word for _, word in said[first:last]]
        if kind == "equal":
            yield from zip(sides, heard[start:end], strict=True)
            continue
        if end > start:
            span = heard[start].first, heard[end - 1].last
        else:
            span = heard[start - 1].last, heard[min(end, len(heard) - 1)].first
        plausible = len(set(sides)) == 1 and abs(len(words) - (end - start)) <= 2
        if plausible and span[1] - span[0] < 0.7 * RATE * (len(words) + 1):
            yield from zip(sides, spread(words, *span), strict=True)
        else:
            yield _UNKNOWN, Word("", *span)


def _phrases(samples: Samples, words: list[Word]) -> Iterator[Clip]:
    """Cut at breaths, and at the longest gap for as long as a phrase is too long."""
    if not words:
        return
    gaps = [later.first - word.last for word, later in pairwise(words)]
    first, last = words[0].first, words[-1].last
    if gaps and (max(gaps) > (_BREATH - 0.25) * RATE or last - first > _LONGEST_PHRASE * RATE):
        at = 1 + int(np.argmax(np.array(gaps) + np.bartlett(len(gaps) + 2)[1:-1] * RATE / 20))
        yield from (*_phrases(samples, words[:at]), *_phrases(samples, words[at:]))
    elif last - first > RATE // 8:
        yield Clip(samples[first:last], [Word(text, a - first, b - first) for text, a, b in words])


def _heard(samples: Samples) -> list[Word]:
    kept = CACHE / "passages" / f"{zlib.crc32(_ALIGNER.encode() + samples.tobytes()):08x}.json"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(_aligned(samples)), "utf-8")
    found = json.loads(kept.read_text("utf-8"))
    starts, ends = np.array([offsets for _, *offsets in found]).T * _ALIGNER_HOP
    # The aligner marks letters late and short, so a word reaches into the gaps beside it.
    borders = [0, *(ends[:-1] + starts[1:]) // 2, len(samples)]
    firsts, lasts = np.maximum(borders[:-1], starts - RATE // 10), np.minimum(borders[1:], ends + RATE // 7)
    return list(map(Word, (_written(word) for word, _, _ in found), firsts.tolist(), lasts.tolist()))


def _aligned(samples: Samples) -> list[tuple[str, int, int]]:
    import torch

    (model, tokenizer), length, letters = _aligner(), _ALIGNER_SECONDS * RATE, []
    standard = np.pad((samples - samples.mean()) / samples.std(), RATE)
    for first in range(0, len(samples), length):  # each piece with a second to spare at both ends
        with torch.no_grad(), torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            logits = model(torch.from_numpy(standard[first : first + length + 2 * RATE])[None]).logits[0]
        letters += logits.argmax(-1)[RATE // _ALIGNER_HOP :][: length // _ALIGNER_HOP].tolist()
    found = tokenizer.decode(letters, output_word_offsets=True).word_offsets
    return [(word["word"], int(word["start_offset"]), int(word["end_offset"])) for word in found]


@cache
def _aligner() -> tuple[Any, Any]:
    from transformers import AutoModelForCTC, AutoTokenizer

    return AutoModelForCTC.from_pretrained(_ALIGNER), AutoTokenizer.from_pretrained(_ALIGNER)
