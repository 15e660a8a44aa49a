"""The host's listener and its peers, each turning a scene into what it would have done."""

import time
from collections.abc import Iterator
from functools import cache

from pyramid_host.audio.echo import EchoCanceller
from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.downloads import store
from pyramid_host.hearing.engines import DEFAULT_WHISPER, VOSK_MODEL, load_whisper
from pyramid_host.hearing.listener import Listener
from pyramid_host.hearing.own_voice import is_own_voice
from pyramid_host.hearing.recogniser import Recogniser
from pyramid_host.hearing.utterances import Utterance
from pyramid_host.hearing.verdict import Hearing
from pyramid_host.hearing.vosk import Vosk
from pyramid_host.language.canonical import canonical

from .moments import situation_in
from .peers import Peer, PocketSphinx, StockWhisper
from .scenes import Reaction, Scene

BLOCK = RATE * 6 // 100


def react(system: str, scene: Scene) -> tuple[list[Reaction], float]:
    """With the processor time that it took, on one thread."""
    run = _load(system)
    began = time.process_time()
    return list(run(scene)), time.process_time() - began


class Ours:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def __call__(self, scene: Scene) -> Iterator[Reaction]:
        listener = Listener(self._recogniser, lambda utterance: situation_in(scene, _middle(utterance)))
        canceller = EchoCanceller()

        def block(at: int) -> Samples:
            heard = scene.samples[at : at + BLOCK]
            return heard if scene.played is None else canceller.process(heard, scene.played[at : at + BLOCK])

        for heard in listener.hear_all(map(block, range(0, len(scene.samples), BLOCK))):
            at = _middle(heard)
            if heard.options and not is_own_voice(heard.text, scene.trial_at(at).host_says):
                state = situation_in(scene, at).state
                commands = tuple(canonical(command, state) for command in heard.options[0])
                yield Reaction(at, heard.verdict, commands, listener.now)


def _middle(heard: Utterance | Hearing) -> float:
    """Noise can stretch either end of an utterance into the time of the saying beside it."""
    return (heard.start + heard.end) / 2


def available() -> list[str]:
    vosk = ["host with Vosk"] if store.find(VOSK_MODEL) else []
    return ["host", "host with tiny", *vosk, "stock Whisper", "PocketSphinx"]


@cache
def _load(system: str) -> Ours | Peer:
    if system == "stock Whisper":
        return StockWhisper(DEFAULT_WHISPER)
    if system == "PocketSphinx":
        return PocketSphinx()
    if system == "host with Vosk":
        return Ours(Vosk(store.fetch(VOSK_MODEL)))
    return Ours(load_whisper(system.partition(" with ")[2], threads=1))
