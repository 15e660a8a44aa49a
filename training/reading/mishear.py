"""Speaks some of the table talk in noise, and keeps what Whisper gets a little wrong, as misheard.txt."""

import argparse
from pathlib import Path
from random import Random

from rapidfuzz.distance import Levenshtein

from pyramid_host.hearing.engines import load_whisper
from pyramid_host.hearing.recogniser import Window
from pyramid_host.language.words import plain_words
from simulation.cases import at_a_party
from simulation.recordings import Recordings
from simulation.voices import synthesised

from .lines import MISHEARD, NUMBERS, written_lines
from .tables import PHRASEBOOK, PLAYERS, moment

VOICES = ("flite:rms", "flite:kal16")  # quick, and never reported on
MOST_WRONG = 0.4  # of a line's words; beyond that a person could not tell its meaning either


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reading.mishear", description=__doc__)
    parser.add_argument("audio", type=Path, help="real voices and noise, with a manifest.tsv")
    parser.add_argument("--lines", type=int, default=2000)
    options = parser.parse_args()

    recordings, whisper = Recordings(options.audio, "tune"), load_whisper(None, threads=1)
    scene = moment("").scene
    phrases = PHRASEBOOK.unmistakable(scene.state, frozenset(), typed=False)
    random = Random()  # each run adds to the file, so it should choose other lines
    for line in random.sample([line for line in written_lines() if line.stages], options.lines):
        speech = synthesised(random.choice(VOICES), line.text, random.uniform(1.0, 1.25))
        sound = at_a_party(speech, recordings, random.choice((12, 9, 6)), random.randrange(10**6))
        heard = " ".join(turn.words().text for turn in whisper.turns(Window(sound, 0, 0, True), phrases))
        wrong = Levenshtein.normalized_distance(plain_words(heard), plain_words(line.text))
        needed = {word.lower() for word in line.meaning.split() if word in (*PLAYERS, *NUMBERS)}
        if 0 < wrong <= MOST_WRONG and needed & set(plain_words(line.text)) <= set(plain_words(heard)):
            with MISHEARD.open("a", encoding="utf-8") as file:
                print(f"@ {', '.join(line.stages)} -> {line.meaning}\n{heard}", file=file)


if __name__ == "__main__":
    main()
