"""What was said before a line: the lines of its own conversation, or else some that could have led to it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from random import Random

from pyramid_host.language import requests as r
from pyramid_host.reading.prompt import MOST_LINES
from pyramid_host.reading.scene import Before

from .lines import ANY, TALK, Line
from .sayings import SLOT, Saying, as_worded, renamed, saying_of
from .tables import PLAYERS, Moment
from .variety import Example

_NAME_OR_NUMBER = re.compile(rf"[a-z,] [A-Z][a-z]|^\w+,|(?i:{SLOT.pattern})")


class Leads:
    def __init__(self, lines: Sequence[Line], random: Random) -> None:
        self._random = random
        talk = [line for line in lines if line.meaning == TALK]
        at_a_game = [
            line for line in talk if line.source == "games" and not _NAME_OR_NUMBER.search(line.text)
        ]
        self._pools = [line for line in talk if line.stages == ANY], at_a_game
        self._remarks = [line for line in at_a_game if line.text.endswith(".") and len(line.text) < 30]
        self._by_shape: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            if line.stages and line.meaning != TALK and len(line.text.split()) < 10:
                self._by_shape[SLOT.sub("*", re.sub(r" of \w+", "", line.meaning))].append(line)

    def to(self, line: Line, said: Saying) -> list[Saying]:
        """The oldest first. At the meeting each line is read alone."""
        if not said.names:
            return []
        count = MOST_LINES + 1 if line.before else self._random.choice([0, 1, 2, *[MOST_LINES + 1] * 3])
        is_amid_play = line.source == "real" and self._random.random() < 0.4
        leads = list(islice(self._back_from(None if is_amid_play else line.before, said), count))[::-1]
        if line.source == "replies" and self._random.random() < 0.25:  # somebody puts a word in
            other = self._random.choice([name for name in said.names if name != said.speaker])
            leads.append(Saying(self._random.choice(self._remarks).text, TALK, said.moment, other))
        return leads

    def wording(self, move: Saying) -> Saying:
        """Some way of saying a canonical form."""
        random, meaning = self._random, move.meaning
        give = re.fullmatch(r"(\w+) gives (\w+)", meaning)
        worded = f"{give[2]} drinks" if give and random.random() < 0.7 else meaning
        speaker = (
            give[1] if give else "Alice" if meaning in ("bullshit", "cheers") else random.choice(PLAYERS)
        )
        if not (lines := self._by_shape.get(SLOT.sub("*", worded))) or random.random() < 0.2:
            return move._replace(speaker=speaker if random.random() < 0.5 else "")
        line = random.choice(lines)
        swaps = dict(zip(SLOT.findall(line.meaning), SLOT.findall(worded), strict=True))
        swaps = {new: old for old, new in swaps.items()} | swaps
        text = renamed(Saying(line.text, "", move.moment, ""), swaps).text if swaps else line.text
        return move._replace(text=text, speaker=speaker)

    def _back_from(self, before: Line | None, said: Saying) -> Iterator[Saying]:
        now = said.moment
        while before:
            lead = saying_of(before, self._random) if before.moment else self._talk(before, now, said)
            yield lead
            if before.source == "games" and not before.before:
                return
            now, before = lead.moment, before.before
        while True:
            is_a_move = now.earlier and now.move != "undo" and self._random.random() < 0.65
            if is_a_move:
                yield self.wording(Saying(now.move, now.move, now.earlier, ""))
                now = now.earlier
            else:
                yield self._talk(self._random.choice(self._random.choice(self._pools)), now, said)

    def _talk(self, line: Line, now: Moment, said: Saying) -> Saying:
        return Saying(line.text, TALK, now, self._random.choice(said.names))


def after(
    leads: Sequence[Saying], said: Saying, random: Random, *, runs_on: bool = False, is_prompt: bool = False
) -> Example:
    """It may be the rest of the last lead, or come promptly after it. Otherwise that is left to luck."""
    by_ear, is_known = runs_on or random.random() < 0.7, random.random() >= said.unknown_voice
    seats = {name: seat for seat, name in enumerate(said.names)} if is_known else {}
    speaker, lines = seats.get(said.speaker), []
    for lead, following in pairwise([*leads, said]):
        has_changed = lead.moment.scene.state is not following.moment.scene.state
        moves = (r.Request(),) * (lead.meaning != TALK and (has_changed or (runs_on and following is said)))
        lines.append(Before(lead.text, seats.get(lead.speaker) if random.random() < 0.92 else None, moves))
    before = lines.pop() if lines and (runs_on or is_prompt or random.random() < 0.93) else None
    if before:
        may_run_on = (
            by_ear
            and len({speaker, before.speaker} - {None}) < 2
            and random.random() < (0.6 if leads[-1].speaker == said.speaker else 0.3)
        )
        before = before._replace(runs_on=runs_on or may_run_on)
    scene = said.moment.scene._replace(before=before, earlier=tuple(lines[-MOST_LINES + bool(before) :]))
    return Example(said.text, as_worded(said), speaker, scene, by_ear)
