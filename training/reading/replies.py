"""A short line means what the question before it makes it mean. training/talk/README.md has the format."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby
from pathlib import Path
from random import Random

from pyramid_host.reading.mentions import COUNTS

from .lines import ANY, FOLDER, TALK, Line, parsed_lines, with_speaker
from .tables import AWAITED, PLAYERS, STAGES, moment

MOST_WORDS = 6  # of a game's talk that counts as a reply
# How often, as a reply that looks like a move matters most where that move is awaited.
_STAGES = {"start": 3, "card": 15, "give": 15, "challenge": 12, "naming": 6, "turning": 6, "who": 1, "bus": 1}


def replies(random: Random) -> Iterator[Line]:
    for path in sorted(FOLDER.glob("replies/*.txt")):
        for questions, answers in _groups(path):
            for _, alike in groupby(answers, lambda line: (line.meaning, line.stages)):
                some = list(alike)
                # Most questions are about something else, and their kinds are what there is to learn.
                count = 2 * max(len(some), len(questions) * (some[0].meaning == TALK))
                asked, answered = (cycle(random.sample(lines, len(lines))) for lines in (questions, some))
                yield from (_said(next(asked), next(answered), random) for _ in range(count))


def is_a_reply(line: Line) -> bool:
    """Whether it is to be taught after its question."""
    before = line.before
    if line.source != "games" or before is None:
        return line.source == "replies"
    is_asked = before.meaning == TALK and before.speaker != line.speaker and before.text.endswith("?")
    return is_asked and len(line.text.split()) <= MOST_WORDS


def _groups(path: Path) -> Iterator[tuple[Sequence[Line], Sequence[Line]]]:
    rows = [row for row in enumerate(path.read_text("utf-8-sig").splitlines(), 1) if row[1].strip()]
    questions: list[Line] = []
    for are_questions, some in groupby(rows, lambda row: row[1].startswith("? ")):
        if are_questions:
            questions = [with_speaker(Line("", TALK), text[2:]) for _, text in some]
        elif answers := list(parsed_lines(some, path)):
            yield questions, answers


def _said(question: Line, answer: Line, random: Random) -> Line:
    stages = list(_STAGES) if answer.stages == ANY else answer.stages
    stage = random.choices(stages, [_STAGES[one] for one in stages])[0]
    awaited, words = AWAITED.get(stage), f"{question.speaker} {answer.text} {answer.meaning}"
    others = [name for name in PLAYERS if name not in words and name != awaited]
    is_awaited = awaited and answer.stages == ANY and random.random() < 0.7
    speaker = answer.speaker or (awaited if is_awaited else random.choice(others))
    listeners = random.sample([name for name in PLAYERS if name != speaker], len(PLAYERS) - 1)
    asker, other, _ = sorted(listeners, key=lambda name: (name != question.speaker, name in question.text))
    fillings = {"ASKER": asker, "YOU": speaker, "OTHER": other, "NUMBER": random.choice(COUNTS[2:11])}
    asked, text = (
        re.sub("|".join(fillings), lambda slot: fillings[slot[0]], one.text) for one in (question, answer)
    )
    now = moment(random.choice(STAGES[stage]))
    return Line(text, answer.meaning, (), now, speaker, Line(asked, TALK, (), now, asker), "replies")
