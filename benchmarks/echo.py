"""The host's echo canceller beside WebRTC's AEC3, on simulated rooms: python -m benchmarks.echo

In each scene the host says six lines. "Leaks" counts the lines that come out at least 10 dB over the room's
background, which is enough to be taken for speech. Then the scene is played again with a player calling out
over every line but the first. "Calls kept" counts those whose spectrogram comes out within -6 dB of error.
"""

import argparse
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pywebrtc_audio
from scipy.signal import stft

from pyramid_host.audio.echo import EchoCanceller
from pyramid_host.audio.samples import RATE, Samples, silence
from simulation.microphones import with_auto_gain
from simulation.mixing import levelled
from simulation.rooms import ROOMS, in_room
from simulation.voices import spoken

LINES = (
    "Deal 4 cards each. Look once, then lay them face down in a row.",
    "Seven of hearts, worth 2 sips. Who has a seven?",
    "Alice drinks 4, from Bob. Take it, or call bullshit.",
    "Alice calls bullshit on Bob! Bob, show your seven.",
    "Carol drinks 8. Draw a new card, and flip the next one.",
    "Standings: Alice 4, Bob 6 and Carol 8.",
)
CALLS = ("Bullshit!", "Bob gives Alice", "King of spades", "Carol drinks", "Undo that")
HOSTS, PLAYERS = ("espeak:en-us", "piper:ljspeech"), ("flite:slt", "flite:awb")
BACKGROUND = 0.002
BLOCK = RATE // 25
GAP_SECONDS = 3

Cancel = Callable[[Samples, Samples], Samples]


class Scene(NamedTuple):
    delay: float
    loudness: float  # of the echo, beside a player's 1
    slip: float = 0.0  # seconds of sound lost in the middle of every second line, as on a busy computer
    auto_gain: bool = False


SCENES = {
    "laptop": Scene(0.12, 2),
    "quiet laptop": Scene(0.12, 0.5),
    "busy laptop": Scene(0.12, 2, slip=0.03),
    "automatic gain": Scene(0.12, 2, auto_gain=True),
    "Bluetooth, 0.3 s": Scene(0.3, 1),
    "AirPlay, 2.2 s": Scene(2.2, 1),
}


def ours() -> Cancel:
    return EchoCanceller().process


def webrtc() -> Cancel:
    return pywebrtc_audio.EchoCanceller(RATE).process


def staged(scene: Scene, room: int) -> tuple[Samples, Samples, Samples, list[slice], list[slice]]:
    """What is played, its echo, the players, and where each line's echo and each call lie."""
    played, sounded, lines = silence(GAP_SECONDS), silence(GAP_SECONDS + scene.delay), []
    for number, text in enumerate(LINES):
        line = 2 * levelled(spoken(HOSTS[room % 2], text))
        first, second = np.array_split(np.tanh(1.5 * line) / 3, 2)  # a small loudspeaker distorts
        lines.append(slice(len(sounded), len(sounded) + len(line) + RATE // 2))
        played = np.concatenate([played, line, silence(GAP_SECONDS)])
        sounded = np.concatenate(
            [sounded, first, silence(scene.slip * (number % 2)), second, silence(GAP_SECONDS)]
        )
    played = played[: len(played) // BLOCK * BLOCK]
    players, calls = np.zeros_like(played), []
    for text, line in zip(CALLS, lines[1:], strict=True):
        call = in_room(levelled(spoken(PLAYERS[len(calls) % 2], text)), room + 1)[: -RATE // 4]
        start = (line.start + line.stop - len(call)) // 2
        calls.append(slice(start, start + len(call)))
        players[calls[-1]] = call
    return played, scene.loudness * in_room(sounded, room)[: len(played)], players, lines, calls


def recorded(room: Samples, scene: Scene) -> tuple[Samples, Samples]:
    """What the microphone gives, and its gain at each moment."""
    room = room + np.random.default_rng(0).normal(0, BACKGROUND, len(room)).astype(np.float32)
    mic = with_auto_gain(room) if scene.auto_gain else room
    return mic, np.divide(mic, room, out=np.ones_like(mic), where=room != 0)


def cleaned(cancel: Cancel, mic: Samples, played: Samples) -> Samples:
    return np.concatenate(
        [cancel(mic[i : i + BLOCK], played[i : i + BLOCK]) for i in range(0, len(mic), BLOCK)]
    )


def leaks(samples: Samples) -> bool:
    tenths = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
    return bool(tenths.std(axis=1).max() > BACKGROUND * 10 ** (10 / 20))


def error_db(output: Samples, players: Samples, call: slice) -> float:
    """Without phase, at the best lag that a canceller may add, and above WebRTC's high-pass filter."""

    def spectrogram(samples: Samples) -> Samples:
        return np.abs(stft(samples, nperseg=512)[2][5:])

    wanted = spectrogram(players[call])
    errors = [np.sum((spectrogram(output[lag:][call]) - wanted) ** 2) for lag in range(0, 257, 32)]
    return float(10 * np.log10(min(errors) / np.sum(wanted**2)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half", choices=list(ROOMS), default="report")
    parser.add_argument("--rooms", type=int, default=2)
    args = parser.parse_args()
    print("| Scene | Canceller | Leaks | Calls kept | Median error, dB | One core, % |\n" + "|---" * 6 + "|")
    for title, scene in SCENES.items():
        stages = [staged(scene, room) for room in ROOMS[args.half][: args.rooms]]
        for name, make in {"ours": ours, "WebRTC": webrtc}.items():
            leaked, errors, seconds, began = [], [], 0.0, time.process_time()
            for played, echo, players, lines, calls in stages:
                mic, gain = recorded(echo, scene)
                alone = cleaned(make(), mic, played) / gain.max()
                leaked += [leaks(alone[line]) for line in lines]
                mic, gain = recorded(echo + players, scene)
                with_players = cleaned(make(), mic, played)
                errors += [error_db(with_players, players * gain, call) for call in calls]
                seconds += 2 * len(played) / RATE
            kept, load = sum(error < -6 for error in errors), (time.process_time() - began) / seconds
            print(
                f"| {title} | {name} | {sum(leaked)} of {len(leaked)} | {kept} of {len(errors)} "
                f"| {np.median(errors):.1f} | {100 * load:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
