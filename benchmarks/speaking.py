"""How long does the host talk in a five-row game with no slips? Run: python -m benchmarks.speaking"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import soundfile

from tests.kills import COMMAND, environment_for

GAME = Path(__file__).with_name("tidy-game.txt")


def seconds_spoken(program: str) -> float:
    """The length of the recording that `--speak-to` makes with the system's voice."""
    script = GAME.read_bytes()
    arguments = script.decode().splitlines()[0].removeprefix("#").split()
    with tempfile.TemporaryDirectory() as folder:
        recording = Path(folder, "host.wav")
        subprocess.run(
            [program, *arguments, "--typed", "--voice", "system", "--speak-to", str(recording)],
            input=script,
            capture_output=True,
            env=environment_for(Path(folder)),
            check=True,
        )
        return soundfile.info(recording).duration


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PROGRAM", help="another pyramid-host, such as the last release")
    beside = parser.parse_args().beside
    ours = seconds_spoken(COMMAND)
    print(f"This host talks for {ours:.0f} s", flush=True)
    if beside:
        theirs = seconds_spoken(beside)
        print(f"The other talks for {theirs:.0f} s, so this is {ours / theirs:.0%} of it")


if __name__ == "__main__":
    main()
