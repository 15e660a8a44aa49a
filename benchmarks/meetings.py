"""Real meetings through the transcriber: are the changes of speaker found, and is any card or name invented?

python -m benchmarks.meetings AUDIO_FOLDER [--size tiny]
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import silence
from pyramid_host.hearing.engines import WHISPER_SIZES, load_whisper
from pyramid_host.hearing.transcriber import Transcriber
from pyramid_host.language.words import plain_words
from pyramid_host.storage.house import House
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices
from simulation.tables import SUITS

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
GAME_WORDS = {*plain_words(" ".join(PLAYERS)), *SUITS, "ace", "jack", "queen", "king", "bullshit", "drinks"}
NEAR = 0.5  # seconds between a change of speaker and the beginning of a line


def changes(rttm: Path) -> dict[str, list[tuple[float, bool]]]:
    """For each meeting, when someone else begins, and whether they outlast whoever was speaking."""
    turns = defaultdict(list)
    for _, meeting, _, start, length, _, _, speaker, *_ in map(
        str.split, rttm.read_text("utf-8").splitlines()
    ):
        turns[meeting].append((float(start), float(start) + float(length), speaker))
    found = defaultdict(list)
    for meeting, some in turns.items():
        floor, *others = sorted(some)
        for turn in others:
            found[meeting] += [(turn[0], turn[1] > floor[1])] * (turn[2] != floor[2])
            floor = max(floor, turn, key=lambda one: one[1])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("audio", type=Path, help="the folder that docs/benchmarks.md describes")
    parser.add_argument("--size", choices=WHISPER_SIZES, default="base")
    args = parser.parse_args()
    host = Host(begin(Setup(PLAYERS, House(), 0)), Notices(), SettingsFile(print, read_only=True))
    whisper, words, found, count = load_whisper(args.size), [], defaultdict(list), 0
    for meeting, moments in changes(args.audio / "chatter/meetings.rttm").items():
        samples = np.concatenate([read_recording(args.audio / f"chatter/{meeting}.flac"), silence(1.5)])
        lines = [
            line for line in Transcriber(whisper, host.company).feed(samples) if line.settled and line.text
        ]
        words += plain_words(" ".join(line.text for line in lines))
        count += len(lines)
        for moment, takes_over in moments:
            found[takes_over].append(any(abs(line.start - moment) <= NEAR for line in lines))
    print(
        f"{len(words)} words in {count} lines; of the game: {[word for word in words if word in GAME_WORDS]}"
    )
    for takes_over, kind in ((True, "Changes of speaker"), (False, "Remarks within another's turn")):
        print(f"{kind} found: {sum(found[takes_over])} of {len(found[takes_over])}")


if __name__ == "__main__":
    main()
