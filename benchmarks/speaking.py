"""How long does the host talk in a five-row game with no slips? Run: python -m benchmarks.speaking"""

import argparse
import json
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from pyramid_host.audio.samples import RATE
from pyramid_host.voice.renderer import Renderer
from tests.kills import COMMAND, environment_for

GAME = Path(__file__).with_name("tidy-game.txt")


def lines_said(program: str) -> list[str]:
    script = GAME.read_text("utf-8")
    arguments = script.splitlines()[0].removeprefix("#").split()
    with tempfile.TemporaryDirectory() as home:
        output = subprocess.run(
            [program, *arguments, "--typed", "--mute", "--json"],
            input=script,
            capture_output=True,
            encoding="utf-8",
            env=environment_for(Path(home)),
            check=True,
        ).stdout
    return [event["text"] for event in map(json.loads, output.splitlines()) if event["event"] == "said"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PROGRAM", help="another pyramid-host, such as the last release")
    parser.add_argument("--voice", help="default: the voice that the host would use")
    args = parser.parse_args()
    with closing(Renderer(args.voice)) as renderer:
        for name, program in (("This host", COMMAND), ("Beside it", args.beside)):
            if program:
                lines = lines_said(program)
                seconds = sum(len(renderer.render(line)) for line in lines) / RATE
                print(f"{name}: {seconds:.0f} s, {len(' '.join(lines).split())} words, {len(lines)} lines")


if __name__ == "__main__":
    main()
