"""Whole games as a table talks them, and real dialogues: how much is written down, and played rightly?"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import LCSseq

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.game.commands import EndGame
from pyramid_host.language.phrasebook import Phrasebook
from pyramid_host.language.wording import Wording
from pyramid_host.language.words import plain_words
from pyramid_host.reading.mentions import COUNTS
from pyramid_host.storage.saved_night import Night, Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices
from simulation.cases import Case
from simulation.conversations import Game, conversation, house_of, read_game
from simulation.microphones import with_auto_gain, with_noise_gate
from simulation.mixing import levelled, looped, loudest_frame, with_energy
from simulation.recordings import Recordings
from simulation.rooms import ROOMS, in_room
from simulation.seats import Seats

from .trials import Set, Trial
from .worker import Result

GAMES = Path(__file__).with_name("games")
PACES = ("spaced", "lively", "party", "laptop")  # the last is lively, through a noise gate and automatic gain
_MUSIC_DB = 12
_PHRASEBOOK = Phrasebook(Wording())
_SAME = {str(number): word for number, word in enumerate(COUNTS)} | {"ok": "okay"}
_FILLERS = {"um", "uh", "umm", "uhm", "ah", "hmm", "mm"}


def games(recordings: Recordings, folder: Path = GAMES) -> Set:
    """Each round starts from the true state, so one slip spoils one round."""
    for path in sorted(folder.glob(f"{recordings.half}/*.txt")):
        yield from _rounds(read_game(path), path, recordings)


def asides(recordings: Recordings) -> Set:
    """Games in which friends keep asking each other things, about the game and about all else."""
    return games(recordings, GAMES.with_name("asides"))


def recalls(recordings: Recordings) -> Set:
    """Hands that come card by card, amid talk. Each game's first round only leads there."""
    for path in sorted(GAMES.with_name("recalls").glob(f"{recordings.half}/*.txt")):
        yield from islice(_rounds(read_game(path), path, recordings), 1, None)


def _rounds(game: Game, path: Path, recordings: Recordings) -> Iterator[list[Trial]]:
    seats, name = Seats(game, path, recordings.half), path.stem
    hellos = {who: seats.hello(who) for who in game.voices}
    usual = float(np.median([loudest_frame(hello) for hello in hellos.values()]))
    noise = recordings.noises["song" if zlib.crc32(name.encode()) % 2 else "restaurant"]
    state = [
        f"{flag.lstrip('-')}={value}" for flag, value in zip(game.flags[::2], game.flags[1::2], strict=True)
    ]
    for number, sayings in enumerate(game.rounds):
        moves, trials = [move for saying in sayings for move in saying.moves], []
        said = "\n".join(f"{saying.who}: {saying.text}" for saying in sayings if saying.who)
        case = Case("round", ",".join(game.voices), " ; ".join(state), said, " ; ".join(moves))
        trials.append(Trial(case, "typed", None, name))
        for pace in PACES:
            rng = np.random.default_rng([zlib.crc32(name.encode()), number])
            talk = conversation(sayings, seats.speech, rng, spaced=pace == "spaced")
            voices = {
                who: _at(pace, hello, usual, noise, np.random.default_rng(0)) for who, hello in hellos.items()
            }
            trials.append(Trial(case, pace, _at(pace, talk, usual, noise, rng), name, voices=voices))
        state += moves
        yield trials


def dialogues(recordings: Recordings) -> Set:
    """From a seat in a room, with a song. The tuning half is the one dialogue that is not trained on."""
    paths = sorted(recordings.folder.glob("dialogues/report/*.ogg"))
    if recordings.half == "tune":
        paths = sorted(recordings.folder.glob("dialogues/train/*.ogg"))[:1]
    for path in paths:
        talk = in_room(levelled(read_recording(path)), ROOMS[recordings.half][0])
        usual = np.median([loudest_frame(part) for part in np.array_split(talk, len(talk) // (3 * RATE))])
        said = re.sub(r"(?m)^[DP]:", "", path.with_suffix(".txt").read_text("utf-8-sig"))
        case = Case("dialogue", "Alice,Bob,Carol,Dave", "flip king", f"someone: {' '.join(said.split())}", "")
        yield [
            Trial(
                case, "party", _at("party", talk, usual, recordings.noises["song"], np.random.default_rng(0))
            )
        ]


def _at(pace: str, talk: Samples, usual: float, noise: Samples, rng: np.random.Generator) -> Samples:
    talk = talk + rng.normal(0, 3e-4, len(talk)).astype(np.float32)
    if pace == "party":
        return talk + with_energy(looped(noise, len(talk), rng), usual / 10 ** (_MUSIC_DB / 10))
    return with_auto_gain(with_noise_gate(talk, below=28)) if pace == "laptop" else talk


def counted(case: Case, result: Result) -> Counter[str]:
    said = [line.split(": ", 1) for line in case.said.splitlines()]
    # A line with two moves is reported twice.
    heard = [line for line, _ in groupby((speaker, text) for _, _, text, speaker in result.heard)]
    acts = [command for verdict, command, *_ in result.heard if verdict == "act"]
    flags = [word for part in case.state.split(" ; ") if "=" in part for word in f"--{part}".split("=")]
    before, wanted = [part for part in case.state.split(" ; ") if "=" not in part], case.wanted.split(" ; ")
    ends = [outcome(dealt(case.players.split(","), flags), [*before, *moves]) for moves in (acts, wanted)]
    done, due = (list(_gist(moves, wanted[0])) for moves in (acts, wanted))
    wrong = len(done) - LCSseq.similarity(done, due)
    return words_written(said, heard) + Counter(
        rounds=1, right=ends[0] == ends[1], acts=len(acts), moves=len(due), wrong=wrong
    )


def _gist(moves: list[str], flip: str) -> Iterator[str]:
    """The flips, gives, calls and outcomes, without suits or actors."""
    for move in moves:
        move = re.sub(r" of \w+| on \w+", "", move)
        if give := re.fullmatch(r"\w+ gives (.*)|(.*) drinks?", move):
            yield from (give[1] or give[2]).split(" and ")
        elif shown := re.fullmatch(r"(\w+ shows|show) (.*)", move):
            yield "proved" if set(shown[2].split(" and ")) == set(flip.split()[1:2]) else "busted"
        elif found := re.search(r"^flip \w+|(?<!play )\b(bullshit|proved|busted)$", move):
            yield found[0]


def words_written(said: Sequence[Sequence[str]], heard: Sequence[Sequence[str]]) -> Counter[str]:
    """Each line is a speaker and a text."""

    def words(lines: Sequence[Sequence[str]], who: str | None = None) -> list[str]:
        texts = (text for speaker, text in lines if who in (None, speaker))
        return [_SAME.get(word, word) for word in plain_words(" ".join(texts)) if word not in _FILLERS]

    def in_order(who: str | None) -> int:
        return LCSseq.similarity(words(said, who), words(heard, who))

    named = sum(map(in_order, {speaker for speaker, _ in said}))
    return Counter(words=len(words(said)), wrote=len(words(heard)), written=in_order(None), named=named)


def dealt(players: Iterable[str], flags: Sequence[str]) -> Night:
    return begin(Setup(tuple(players), house_of(flags), 0))


def outcome(night: Night, moves: Sequence[str]) -> object:
    """The cards that are up, what the host waits for, and the tally once the open gives are drunk."""
    host = Host(night, Notices(), SettingsFile(print, read_only=True))
    host.phrasebook = _PHRASEBOOK  # compiling it would be most of the work
    for move in moves:
        host.type(move)
    state = host.state
    called = sorted(give.seat for give in state.gives if give.challenged)
    hand = [card.rank for card in (*state.remembered, *state.naming)]
    host.obey((EndGame(),))
    return (
        [card.rank for card in state.flipped],
        called,
        state.recall_queue,
        hand,
        [one.night for one in host.state.players],
    )
