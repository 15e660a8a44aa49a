"""Puts one trial to one host, through its own `hear` or `play` command. It runs in a process of its own,
and imports the host only after `start` has chosen the checkout."""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import soundfile

from . import checkout

_RATE = 16_000
_ECHO_BLOCK = 960


class System(NamedTuple):
    checkout: Path
    options: tuple[str, ...] = ("--engine", "whisper")  # of `hear`
    peer: str = ""  # writes down the words, which are then typed to the checkout's host


class Job(NamedTuple):
    players: str
    state: str
    typed: str
    samples: Any
    played: Any
    voices: Any


class Result(NamedTuple):
    heard: list[list[str]]  # verdict, command, text and speaker
    processor_seconds: float


def start(system: System, home: str) -> None:
    os.environ["PYRAMID_HOST_HOME"] = home
    checkout.use(system.checkout)
    from pyramid_host.hearing import engines
    from pyramid_host.language import phrasebook

    # What a night loads or compiles once would be most of each trial's time.
    engines.load_whisper = cache(partial(engines.load_whisper, threads=1))
    phrasebook.Grammar = _once_per_table(phrasebook.Grammar)
    phrasebook.Phrases = cache(phrasebook.Phrases)


def _once_per_table(compile_grammar: Callable[..., Any]) -> Callable[..., Any]:
    compiled = {}

    def grammar(source: Any, *table: Any, **options: Any) -> Any:
        if (key := repr((table, options))) not in compiled:
            compiled[key] = compile_grammar(source, *table, **options)
        return compiled[key]

    return grammar


def react(system: System, job: Job) -> Result:
    began = time.process_time()
    if job.samples is None:
        heard = _typed(system, job, job.typed.splitlines())
    elif system.peer:
        from . import peers

        heard = _typed(system, job, peers.load(system.peer).sentences(job.samples, job.players.split(",")))
    else:
        heard = _spoken(system, job)
    return Result(heard, time.process_time() - began)


def _spoken(system: System, job: Job) -> list[list[str]]:
    from pyramid_host.cli import hear

    flags, lines = _split(job.state)
    hear.add_arguments(parser := argparse.ArgumentParser())
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as output:
        path = f"{folder}/trial.wav"
        soundfile.write(path, job.samples if job.played is None else _without_echo(job), _RATE, "FLOAT")
        after = [f"--after={line}" for line in lines]
        for name, hello in (job.voices or {}).items():
            soundfile.write(f"{folder}/{name}.wav", hello, _RATE, "FLOAT")
            flags.append(f"--voice-of={name}={folder}/{name}.wav")
        hear.run(
            parser.parse_args([path, f"--players={job.players}", "--json", *flags, *after, *system.options])
        )
    return _heard(output.getvalue())


def _typed(system: System, job: Job, said: list[str]) -> list[list[str]]:
    flags, lines = _split(job.state)
    play = ["play", *job.players.split(","), *flags, "--typed", "--mute", "--json"]
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [sys.executable, "-P", checkout.__file__, system.checkout, *play],
            input="\n".join([*lines, *said, ""]),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYRAMID_HOST_HOME": home},
            check=True,
        )
    return _heard(done.stdout)[len(lines) :]


def _without_echo(job: Job) -> Any:
    import numpy as np

    from pyramid_host.audio.echo import EchoCanceller

    canceller = EchoCanceller()
    blocks = [slice(at, at + _ECHO_BLOCK) for at in range(0, len(job.samples), _ECHO_BLOCK)]
    return np.concatenate([canceller.process(job.samples[block], job.played[block]) for block in blocks])


def _split(state: str) -> tuple[list[str], list[str]]:
    """The flags, and the lines."""
    parts = [part for part in state.split(" ; ") if part]
    return [f"--{part}" for part in parts if "=" in part], [part for part in parts if "=" not in part]


def _heard(output: str) -> list[list[str]]:
    events = map(json.loads, output.splitlines())
    return [
        [e["verdict"], e["command"] or "", e["text"], e["speaker"]] for e in events if e["event"] == "heard"
    ]
