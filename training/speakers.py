"""Trains the linear head that tells voices apart. Run it when an adapter's first layers have changed.

python -m training.speakers AUDIO_FOLDER EARLIER_ADAPTER.npz [--size tiny]
"""

import argparse
import pickle
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
import soxr
from scipy.linalg import orthogonal_procrustes, solve
from scipy.special import expit

from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.engines import WHISPER_SIZES
from pyramid_host.hearing.speakers.head import Head, head_of, pooled, projected
from pyramid_host.hearing.speakers.known import evidence
from pyramid_host.hearing.speakers.voiceprint import Voiceprint
from pyramid_host.hearing.whisper.convert import convert
from pyramid_host.hearing.whisper.features import encoder_input
from simulation import CACHE
from simulation.mixing import in_noise
from simulation.readers import by_reader, excerpt, tinted
from simulation.recordings import Recordings
from simulation.rooms import TRAINING_ROOMS, in_room

PITCHES = (1.0, 0.9, 1.1)  # a reader played slower or faster counts as another person
LEVELS = (None, 12, 6)
DIMENSIONS = 200
DISTRUST = (
    0.1,
    0.3,
    1,
    3,
    3,
    10,
    30,
    30,
)  # the regularisation of each layer's means, and then of its deviations
FOLDS = 4


class Clip(NamedTuple):
    reader: int
    pitch: float
    level: int | None
    known: bool  # the three seconds by which a player would be known
    features: Samples
    seconds: float
    clarity: float


def early_layers(model: str, adapter: Path, folder: Path) -> Callable[[Samples], Samples]:
    """The host's own encoder, cut off after the layers that the head reads."""
    convert(store.fetch(model), adapter, folder)
    encoder = onnx.load(folder / "encoder.onnx", load_external_data=False)
    last = next(at for at, node in enumerate(encoder.graph.node) if node.output[0] == "early_layers")
    del encoder.graph.node[last + 1 :], encoder.graph.output[1:]
    (folder / "early.onnx").write_bytes(encoder.SerializeToString())
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    session = onnxruntime.InferenceSession(folder / "early.onnx", options)
    return lambda samples: session.run(None, encoder_input(samples))[0]


def clips_of(audio: Path, encode: Callable[[Samples], Samples]) -> Iterator[Clip]:
    rng = np.random.default_rng(0)
    noises = list(Recordings(audio, "tune").noises.values())
    readers = by_reader([*audio.glob("people/train/*"), *audio.glob("chatter/reading-*")])

    def heard(speech: Samples, level: int | None) -> tuple[Samples, float, float]:
        if rng.random() < 0.75:
            speech = in_room(speech, int(rng.choice(TRAINING_ROOMS)))[: len(speech) + RATE // 20]
        noise, decibels = noises[rng.integers(len(noises))], level and level + rng.uniform(-2, 3)
        samples = in_noise(tinted(speech, 1, rng), noise, decibels, rng, *rng.uniform(0, [0.3, 0.15]))
        return pooled(encode(samples), samples)

    for reader, (passage, *_) in enumerate(readers.values()):
        cut = min(7 * RATE // 2, len(passage) // 2)
        for level in LEVELS:
            yield Clip(reader, 1.0, level, True, *heard(passage[:cut], level))
            for seconds in (0.5, 1, 1, 1):
                yield Clip(reader, 1.0, level, False, *heard(excerpt(passage[cut:], seconds, rng), level))
        for pitch in PITCHES[1:]:
            changed = soxr.resample(passage, RATE * pitch, RATE)
            for level in LEVELS * 3:
                yield Clip(reader, pitch, level, False, *heard(excerpt(changed, 1, rng), level))


def cached_clips(audio: Path, model: str, adapter: Path) -> list[Clip]:
    """The same sounds for every adapter."""
    path = CACHE / f"speakers-{model}-{zlib.crc32(adapter.read_bytes()):08x}.pickle"
    if not path.exists():
        with tempfile.TemporaryDirectory() as folder:
            clips = [tuple(clip) for clip in clips_of(audio, early_layers(model, adapter, Path(folder)))]
        path.write_bytes(pickle.dumps(clips))
    return [Clip(*clip) for clip in pickle.loads(path.read_bytes())]


def fitted(clips: Sequence[Clip]) -> Head:
    """Regularised linear discriminant analysis: the directions that tell people apart best."""
    features = np.array([clip.features for clip in clips])
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    features = (features - centre) / spread
    _, person = np.unique([(clip.reader, clip.pitch) for clip in clips], axis=0, return_inverse=True)
    means = np.array([features[person == one].mean(axis=0) for one in range(person.max() + 1)])
    within = features - means[person]
    scatter = within.T @ within / len(within) + np.diag(np.repeat(DISTRUST, len(centre) // len(DISTRUST)))
    directions = solve(scatter.astype(np.float32), means.T, assume_a="pos")
    sizes, mixes = np.linalg.eigh(means @ directions)
    projection = directions @ mixes[:, -DIMENSIONS:] / np.sqrt(sizes[-DIMENSIONS:])
    people = means @ projection
    return Head(
        "", centre, projection / spread[:, None], people / np.linalg.norm(people, axis=1, keepdims=True)
    )


def turned_towards(earlier: Head, earlier_clips: Sequence[Clip], head: Head, clips: Sequence[Clip]) -> Head:
    """Turning changes no cosine, and lets its voiceprints be compared with those that people have stored."""
    turn, _ = orthogonal_procrustes(directions_of(clips, head), directions_of(earlier_clips, earlier))
    return Head(earlier.name, head.centre, head.projection @ turn, head.people @ turn)


def directions_of(clips: Sequence[Clip], head: Head) -> Samples:
    return np.array([projected(head, clip.features, clip.seconds, clip.clarity).values for clip in clips])


def held_out(clips: Sequence[Clip], fold: int) -> list[tuple[Clip, Voiceprint]]:
    """Voiceprints of some readers, by a head that was trained on the others."""
    head = fitted([clip for clip in clips if clip.reader % FOLDS != fold])
    kept = [clip for clip in clips if clip.reader % FOLDS == fold and clip.pitch == 1]
    return [(clip, projected(head, clip.features, clip.seconds, clip.clarity)) for clip in kept]


def weights(folds: Sequence[Sequence[tuple[Clip, Voiceprint]]]) -> Samples:
    """Logistic regression of "the same reader" on the evidence, with both answers counting alike."""
    rows, same = [], []
    for prints in folds:
        for known, known_voice in (one for one in prints if one[0].known):
            for clip, voice in prints:
                if not clip.known and known.level in (None, clip.level):
                    rows.append(evidence(voice, known_voice))
                    same.append(clip.reader == known.reader)
    rows, same = np.array(rows), np.array(same)
    share = np.where(same, 1 / same.sum(), 1 / (~same).sum())
    found = np.zeros(rows.shape[1])
    for _ in range(15):  # Newton's method
        chance = expit(rows @ found)
        found += solve((rows.T * share * chance * (1 - chance)) @ rows, rows.T @ (share * (same - chance)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder that docs/benchmarks.md describes")
    parser.add_argument("earlier", type=Path, help="the adapter that today's head was trained with")
    parser.add_argument("--size", choices=WHISPER_SIZES, default="base")
    args = parser.parse_args()
    model = f"whisper-{args.size}"
    before, clips = (cached_clips(args.audio, model, one) for one in (args.earlier, catalogue.adapter(model)))
    name, centre, projection, people = turned_towards(head_of(model), before, fitted(clips), clips)
    path = catalogue.adapter(model).with_name(f"speakers-{model}.npz")
    np.savez_compressed(
        path,
        name=name,
        centre=centre,
        projection=projection.astype(np.float16),
        people=people.astype(np.float16),
    )
    print(f"Wrote {path.name}. WEIGHTS for host/hearing/speakers/known.py:")
    print(tuple(weights([held_out(clips, fold) for fold in range(FOLDS)]).round(1).tolist()))


if __name__ == "__main__":
    main()
