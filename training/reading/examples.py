"""Puts a line into a conversation: after another, run together with one, or cut in two by a pause."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from pyramid_host.game.cards import Card
from pyramid_host.language import requests as r
from pyramid_host.language.positions import is_complete
from pyramid_host.language.words import find_words, plain_words
from pyramid_host.reading.mentions import RANKS
from pyramid_host.reading.prompt import REPLY
from pyramid_host.reading.scene import Before

from .lines import ANY, NUMBERS, TALK, Line
from .replies import is_a_reply
from .sayings import Saying, as_worded, renamed, saying_of
from .tables import PHRASEBOOK, PLAYERS
from .variety import Example, varied

_SLOT = re.compile(rf"\b({'|'.join((*PLAYERS, *RANKS))})\b")
_ECHOED = re.compile(
    r"(\w+ )?(proved|busted|shows? \w+|all correct|\w+ wrong)|(\w+ calls )?bullshit( on \w+)?"
)
_CLAIM = re.compile(
    r"(?<!we )(?<!we've )\b(have|got|holding|my|has) (an? |the |two |a pair of )?jacks?\b", re.IGNORECASE
)
_IN_PLAY = re.compile(r".*\b(flip|drinks?|gives|cheers|accepts|bullshit|shows?|proved|busted|score)\b.*")
_SHORT_REMARK = re.compile(
    rf"(?!.*\b(?i:{'|'.join(RANKS)}|no|not|yes|yeah)\b)[A-Z][a-z']*( [a-z']+){{1,4}}[.!?]"
)
_GOSSIP = ("talk-party.txt", "talk-stories.txt", "talk-evening.txt", "talk-busy.txt")
_OF_THE_GAME = re.compile(r"(?i)\b(no|not|if|drink\w*|sips?|cards?|call\w*|give\w*|ace|jack|queen|king)\b")
_LEADING_ON = {"a", "an", "and", "the", "to", "for", "from", "of", "is", "give", "gives", "makes"}


class Examples:
    def __init__(self, lines: Sequence[Line], random: Random) -> None:
        self._random = random
        self._talk = [line for line in lines if line.meaning == TALK and line.stages == ANY]
        self._asides = [
            line for line in self._talk if line.source == "talk-party.txt" and not _SLOT.search(line.text)
        ]
        self._gossip = [line for line in self._talk if line.source in _GOSSIP and _is_gossip(line.text)]
        self._remarks = [
            line
            for line in lines
            if line.source == "games" and line.meaning == TALK and _SHORT_REMARK.fullmatch(line.text)
        ]
        self._real = [line for line in self._talk if line.source == "real" and not _SLOT.search(line.text)]
        self._by_shape: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            if line.stages and line.meaning != TALK and len(line.text.split()) < 10:
                self._by_shape[_SLOT.sub("*", re.sub(r" of \w+", "", line.meaning))].append(line)

    def of(self, line: Line) -> Example:
        random, said = self._random, saying_of(line, self._random)
        if line.source == "tails" and line.before:
            return varied(self._alone(said, saying_of(line.before, random), runs_on=True), random)
        if is_a_reply(line) and (line.source == "replies" or random.random() < 0.8):
            return self.plainly(line)
        lead = self._lead(line, said)
        ways = {  # by their shares; one that does not suit the line gives None
            lambda: self._together(lead, said): 8,
            lambda: self._alone(self._with_aside(said), lead): 18,
            lambda: self._echo(said): 6,
            lambda: self._of_another_rank(said): 15,
            lambda: self._after_its_head(said): 40,
            lambda: self._after_its_head(said) or self._cut(said): 10,
            lambda: None: 16,
        }
        example = random.choices(list(ways), list(ways.values()))[0]()
        return varied(example or self._alone(said, lead), random)

    def plainly(self, line: Line) -> Example:
        """After its own line before, and neither joined nor cut."""
        lead = line.before and saying_of(line.before, self._random)
        said = saying_of(line, self._random)
        example = self._alone(said, lead if line.moment else lead and lead._replace(moment=said.moment))
        if example.meaning == TALK and is_a_reply(line) and not example.scene.before.runs_on:
            example = example._replace(meaning=REPLY)
        return varied(example, self._random)

    def _lead(self, line: Line, said: Saying) -> Saying | None:
        """What was said just before."""
        random, now = self._random, said.moment
        if line.before and line.moment:
            return saying_of(line.before, random) if random.random() < 0.92 else None
        if (luck := random.random()) < 0.3:
            return None
        if luck < 0.75 and now.earlier and now.move != "undo":
            return self._wording(Saying(now.move, now.move, now.earlier, ""))
        talk = line.before or random.choice(self._talk if random.random() < 0.5 else self._asides)
        return Saying(talk.text, TALK, now, random.choice(said.names or [""]))

    def _wording(self, move: Saying) -> Saying:
        """Some way of saying a canonical form."""
        random, meaning = self._random, move.meaning
        give = re.fullmatch(r"(\w+) gives (\w+)", meaning)
        worded = f"{give[2]} drinks" if give and random.random() < 0.7 else meaning
        speaker = (
            give[1] if give else "Alice" if meaning in ("bullshit", "cheers") else random.choice(PLAYERS)
        )
        if not (lines := self._by_shape.get(_SLOT.sub("*", worded))) or random.random() < 0.12:
            return move._replace(speaker=speaker if random.random() < 0.5 else "")
        line = random.choice(lines)
        swaps = dict(zip(_SLOT.findall(line.meaning), _SLOT.findall(worded), strict=True))
        swaps = {new: old for old, new in swaps.items()} | swaps
        text = renamed(Saying(line.text, "", move.moment, ""), swaps).text if swaps else line.text
        return move._replace(text=text, speaker=speaker)

    def _alone(self, said: Saying, lead: Saying | None, *, runs_on: bool = False) -> Example:
        random = self._random
        by_ear, is_known = runs_on or random.random() < 0.7, random.random() >= said.unknown_voice
        seats = {name: seat for seat, name in enumerate(said.names)}

        def voice(name: str) -> int | None:
            return seats.get(name) if is_known else None

        speaker, before = voice(said.speaker), None
        if lead:
            earlier = voice(lead.speaker) if random.random() < 0.9 else None
            may_run_on = (
                by_ear
                and len({speaker, earlier} - {None}) < 2
                and random.random() < (0.6 if lead.speaker == said.speaker else 0.3)
            )
            acted = lead.meaning != TALK and lead.moment is not said.moment
            before = Before(lead.text, earlier, (r.Request(),) * acted, runs_on=runs_on or may_run_on)
        return Example(said.text, as_worded(said), speaker, said.moment.scene._replace(before=before), by_ear)

    def _together(self, first: Saying | None, second: Saying) -> Example | None:
        """Two moves in one line: from a narrator, or from two voices that were not told apart."""
        if first is None or first.meaning == TALK or not _IN_PLAY.fullmatch(second.meaning):
            return None
        if "recall" in (first.moment.scene.state.phase, second.moment.scene.state.phase):
            return None
        text = f"{first.text.rstrip('.,')}{self._random.choice([', ', '. ', ' and '])}{second.text}"
        example = self._alone(first._replace(text=text), None)
        speaker = example.speaker if first.speaker == second.speaker or self._random.random() < 0.4 else None
        meaning = re.sub(r".* ; undo ; ", "", f"{as_worded(first)} ; {as_worded(second)}")
        return example._replace(meaning=meaning, speaker=speaker)

    def _with_aside(self, said: Saying) -> Saying:
        """A move stays a move, and talk stays talk, with "the pizza's here" before or after it."""
        random = self._random
        if self._real and random.random() < 0.2:
            return said._replace(
                text=" ".join([*(line.text for line in random.sample(self._real, 2)), said.text])
            )
        text, pools = said.text, [self._asides, self._remarks, self._gossip]
        for pool in random.choices(
            pools if said.names == list(PLAYERS) else pools[:2], k=random.choice([1, 1, 1, 2])
        ):
            first, second = random.sample([text, random.choice(pool).text], 2)
            is_named = second.startswith((*PLAYERS, *said.names, "I ", "I'"))
            with_comma = f"{first.rstrip('.!')}, {second if is_named else second[0].lower() + second[1:]}"
            text = with_comma if random.random() < 0.6 else f"{first} {second}"
        return said._replace(text=text)

    def _echo(self, said: Saying) -> Example | None:
        """Someone says again what has just been settled."""
        after = said.outcome() if _ECHOED.fullmatch(said.meaning) else None
        if after is None or re.search(r"\bof\b", said.text) or after.scene.state.unanswered:
            return None
        if "bullshit" not in said.meaning and (after.scene.state.challenges or after.scene.state.debt):
            return None
        first = self._wording(said._replace(text=said.meaning, meaning=as_worded(said)))
        return self._alone(Saying(said.text, TALK, after, self._random.choice(said.names)), first)

    def _of_another_rank(self, said: Saying) -> Example | None:
        if not (_CLAIM.search(said.text) and re.fullmatch(r"\w+ (drinks|gives \w+)", said.meaning)):
            return None
        example = self._alone(said, None)
        state = example.scene.state._replace(flipped=(Card(self._random.randint(1, 10)),))
        if example.scene.state.flipped[-1:] != (Card(11),):
            return example
        return example._replace(
            meaning=f"holding jack ; {example.meaning}", scene=example.scene._replace(state=state)
        )

    def _cut(self, said: Saying) -> Example | None:
        """The rest of a line after a pause. If its head was a move, the host has made that already."""
        random, words = self._random, find_words(said.text)
        if len(words) < 2 or not said.names:
            return None
        cut = words[random.randrange(1, len(words))].start
        head, tail = said._replace(text=said.text[:cut]), said._replace(text=said.text[cut:])
        slots = [word.lower() for word in as_worded(said).split() if word in (*said.names, *NUMBERS)]
        missing = [slot for slot in slots if slot not in plain_words(head.text)]
        if (
            missing
            and len(slots) == 1
            and plain_words(head.text)[-1] in _LEADING_ON
            and re.match(r"flip|\w+ drinks", as_worded(said))
        ):
            return self._alone(
                head._replace(meaning=f"unclear {'card' if missing[0] in RANKS else 'player'}"), None
            )
        if said.meaning != TALK and not missing and cut > 0.55 * len(said.text):
            after = said.outcome()
            return after and self._alone(tail._replace(meaning=TALK, moment=after), head, runs_on=True)
        example = self._alone(tail, head._replace(meaning=TALK), runs_on=True)
        return example._replace(meaning=as_worded(said))

    def _move_at_the_head(self, said: Saying) -> Saying | None:
        scene, words = said.moment.scene, find_words(said.text)
        if said.names != list(PLAYERS) or scene.state.phase == "recall":
            return None
        phrases = PHRASEBOOK.spoken(scene.state, scene.expected)
        for count in range(min(len(words) - 1, 5), 0, -1):
            if is_complete(phrases.reached_by(word.plain for word in words[:count])):
                head = said._replace(text=said.text[: words[count].start])
                head = head._replace(meaning=head.text.strip(" ,.!?"))
                after = head.outcome()
                return head if after and after.scene.state is not scene.state else None
        return None

    def _after_its_head(self, said: Saying) -> Example | None:
        """The rest of a line whose first words are a command of the phrase card."""
        if (head := self._move_at_the_head(said)) is None:
            return None
        after, whole = head.outcome(), said.outcome()
        if whole is None or " ; " in said.meaning:
            return None
        gist = [
            (one.scene.state._replace(claims=(), flipped=()), [card.rank for card in one.scene.state.flipped])
            for one in (after, whole)
        ]
        meaning = (
            TALK if gist[0] == gist[1] else "undo" if said.meaning == TALK else f"undo ; {as_worded(said)}"
        )
        if meaning != "undo" and after.scene.state.gives_made < whole.scene.state.gives_made:
            return None  # more names, which `made_up` has
        tail = Saying(said.text[len(head.text) :], TALK, after, said.speaker)
        return self._alone(tail, head, runs_on=True)._replace(meaning=meaning)


def _is_gossip(text: str) -> bool:
    """It names a player or a number, which has nothing to do with the move beside it."""
    return bool(_SLOT.search(text)) and len(text.split()) <= 10 and not _OF_THE_GAME.search(text)
