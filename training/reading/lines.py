"""Reads the lines that the reader learns from. training/talk/README.md has their formats."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pyramid_host.game.refusals import Refused
from pyramid_host.language.canonical import canonical
from pyramid_host.reading.mentions import COUNTS, RANKS
from simulation.conversations import house_of, read_game

from .tables import PHRASEBOOK, PLAYERS, STAGES, Moment, moment, opening

FOLDER = Path(__file__).parents[1] / "talk"
MISHEARD = Path(__file__).with_name("misheard.txt")
TALK = "ignore"
NUMBERS = frozenset({*RANKS, *COUNTS, "blank", "30", "60"})  # the last two for "half an hour" and "a minute"
ANY = ("any",)
_A_MOVE_HERE = re.compile(r"I(['’]| a)m [A-Z]|[Mm]y name|" + rf"^(?i:{'|'.join(RANKS)})\W*$")
_SPEAKER = re.compile(rf"({'|'.join(PLAYERS)}): (.+)")


class Line(NamedTuple):
    text: str
    meaning: str
    stages: tuple[str, ...] = ()  # or else it has a moment of its own
    moment: Moment | None = None
    speaker: str = ""  # anyone who could have said it
    before: "Line | None" = None
    source: str = ""

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{self.text} {self.meaning}".encode())


def written_lines(folder: Path = FOLDER) -> list[Line]:
    single = [line for path in sorted(folder.glob("*.txt")) for line in read_lines(path)]
    return single + [line for path in sorted(folder.glob("games/*.txt")) for line in lines_of_game(path)]


def read_lines(path: Path) -> Iterator[Line]:
    return parsed_lines(enumerate(path.read_text("utf-8-sig").splitlines(), 1), path)


def parsed_lines(rows: Iterable[tuple[int, str]], path: Path) -> Iterator[Line]:
    """Each row comes with its number."""
    heading = None
    for number, text in ((number, text.strip()) for number, text in rows):
        if found := re.fullmatch(r"@(.+?)->(.+)", text):
            heading = _heading(found[1].strip(), found[2].strip(), f"{path}:{number}")._replace(
                source=path.name
            )
        elif not text or text.startswith("#"):
            continue
        elif text.startswith("@") or heading is None:
            raise SystemExit(f"{path}:{number}: a heading such as '@ card -> Bob drinks' is needed here.")
        else:
            yield with_speaker(heading, text)


def with_speaker(line: Line, text: str) -> Line:
    said = _SPEAKER.fullmatch(text)
    return line._replace(text=said[2], speaker=said[1]) if said else line._replace(text=text)


def lines_of_game(path: Path) -> Iterator[Line]:
    game, before = read_game(path), None
    now = opening(list(game.voices), house_of(game.flags))
    for saying in (saying for sayings in game.rounds for saying in sayings if saying.who):
        before = Line(saying.text, " ; ".join(saying.moves) or TALK, (), now, saying.who, before, "games")
        yield before
        for move in saying.moves:
            try:
                now = now.after(move)
            except (Refused, ValueError) as error:
                raise SystemExit(f"{path}: {saying.text!r} cannot mean {move!r} there: {error}.") from None


def real_talk(path: Path) -> list[Line]:
    """A transcript of people who are not playing, with one sentence a line, as `Name: words`."""
    said = (line.partition(": ")[2] for line in path.read_text("utf-8-sig").splitlines())
    lines, before = [], None
    for text in (text for text in said if text and len(text.split()) < 30):
        lines.append(before := Line(text, TALK, ANY, before=before, source="real"))
    return [line for line in lines if not _A_MOVE_HERE.search(line.text)]


def phrase_card() -> Iterator[Line]:
    """The everyday wordings that the grammar has, which in conversation are the network's to judge."""
    for stage in ("start", "card", "give", "challenge", "who", "turning", "over", "asked", "paused"):
        scene = moment(STAGES[stage][0]).scene
        spoken = PHRASEBOOK.spoken(scene.state, scene.expected)
        sure = PHRASEBOOK.unmistakable(scene.state, scene.expected, typed=False)
        wordings = {}
        for text in map(" ".join, spoken.sentences()):
            if not sure.parse(text) and (commands := spoken.parse(text)):
                shape = re.sub(rf"(?i)\b({'|'.join((*NUMBERS, *PLAYERS))})\b|\b\w+s$", "", text)
                meaning = " ; ".join(canonical(command, scene.state) for command in commands)
                line = Line(text, meaning, (stage,), source="phrase card")
                if _is_allowed(line):
                    wordings.setdefault((shape, commands[0].__class__), line)
        yield from wordings.values()


def _is_allowed(line: Line) -> bool:
    try:
        return (
            line.stages == ("asked",)
            if line.meaning in ("yes", "no")
            else bool(moment(STAGES[line.stages[0]][0]).after(line.meaning))
        )
    except (Refused, ValueError):
        return False


def _heading(when: str, meaning: str, place: str) -> Line:
    stages = tuple(name.strip().lower() for name in when.split(","))
    if set(stages) <= {*ANY, *STAGES}:
        return Line("", meaning, ANY if "any" in stages else stages)
    try:
        return Line("", meaning, moment=moment(when))
    except (Refused, ValueError):
        raise SystemExit(
            f"{place}: {when!r} is no stage, nor moves that lead to one. See README.md there."
        ) from None
