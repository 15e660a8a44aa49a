"""Puts a line into a conversation: after others, run together with one, or cut in two by a pause."""

import re
from collections.abc import Sequence
from random import Random

from pyramid_host.game.cards import Card
from pyramid_host.language.names import called_by
from pyramid_host.language.positions import is_complete
from pyramid_host.language.words import find_words, plain_words
from pyramid_host.reading.mentions import RANKS, pieces_of
from pyramid_host.reading.prompt import REPLY

from .leads import Leads, after
from .lines import ANY, NUMBERS, TALK, Line
from .replies import is_a_reply
from .sayings import SLOT, Saying, as_worded, saying_of
from .tables import PHRASEBOOK, PLAYERS
from .variety import Example, first_names, varied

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
        talk = [line for line in lines if line.meaning == TALK and line.stages == ANY]
        self._asides = [
            line for line in talk if line.source == "talk-party.txt" and not SLOT.search(line.text)
        ]
        self._gossip = [line for line in talk if line.source in _GOSSIP and _is_gossip(line.text)]
        self._remarks = [
            line
            for line in lines
            if line.source == "games" and line.meaning == TALK and _SHORT_REMARK.fullmatch(line.text)
        ]
        self._real = [line for line in talk if line.source == "real" and not SLOT.search(line.text)]
        self._leads = Leads(lines, random)

    def of(self, line: Line) -> Example:
        random, said = self._random, saying_of(line, self._random)
        if line.source == "tails" and line.before:
            head = saying_of(line.before, random)
            leads = [*self._leads.to(line.before, head), head]
            return varied(after(leads, said, random, runs_on=True), random)
        if is_a_reply(line) and (line.source == "replies" or random.random() < 0.8):
            return self.plainly(line)
        leads = self._leads.to(line, said)
        ways = {  # by their shares; one that does not suit the line gives None
            lambda: self._together(said, leads): 8,
            lambda: after(leads, self._with_aside(said), random): 18,
            lambda: self._echo(said, leads): 6,
            lambda: self._of_another_rank(said): 15,
            lambda: self._to_a_stranger(said, leads): 2,
            lambda: self._after_its_head(said, leads): 40,
            lambda: self._after_its_head(said, leads) or self._cut(said, leads): 10,
            lambda: None: 16,
        }
        example = random.choices(list(ways), list(ways.values()))[0]()
        return varied(example or after(leads, said, random), random)

    def plainly(self, line: Line) -> Example:
        """After its own lines before, and neither joined nor cut."""
        said = saying_of(line, self._random)
        example = after(self._leads.to(line, said), said, self._random, is_prompt=True)
        if example.meaning == TALK and is_a_reply(line) and not example.scene.before.runs_on:
            example = example._replace(meaning=REPLY)
        return varied(example, self._random)

    def _together(self, second: Saying, leads: Sequence[Saying]) -> Example | None:
        """Two moves in one line: from a narrator, or from two voices that were not told apart."""
        if not leads or (first := leads[-1]).meaning == TALK or not _IN_PLAY.fullmatch(second.meaning):
            return None
        if "recall" in (first.moment.scene.state.phase, second.moment.scene.state.phase):
            return None
        text = f"{first.text.rstrip('.,')}{self._random.choice([', ', '. ', ' and '])}{second.text}"
        example = after(leads[:-1], first._replace(text=text), self._random)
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

    def _echo(self, said: Saying, leads: Sequence[Saying]) -> Example | None:
        """Someone says again what has just been settled."""
        later = said.outcome() if _ECHOED.fullmatch(said.meaning) else None
        if later is None or re.search(r"\bof\b", said.text) or later.scene.state.unanswered:
            return None
        if "bullshit" not in said.meaning and (later.scene.state.challenges or later.scene.state.debt):
            return None
        first = self._leads.wording(said._replace(text=said.meaning, meaning=as_worded(said)))
        again = Saying(said.text, TALK, later, self._random.choice(said.names))
        return after([*leads, first], again, self._random, is_prompt=True)

    def _of_another_rank(self, said: Saying) -> Example | None:
        if not (_CLAIM.search(said.text) and re.fullmatch(r"\w+ (drinks|gives \w+)", said.meaning)):
            return None
        example = after([], said, self._random)
        state = example.scene.state._replace(flipped=(Card(self._random.randint(1, 10)),))
        if example.scene.state.flipped[-1:] != (Card(11),):
            return example
        return example._replace(
            meaning=f"holding jack ; {example.meaning}", scene=example.scene._replace(state=state)
        )

    def _to_a_stranger(self, said: Saying, leads: Sequence[Saying]) -> Example | None:
        """A name that fits nobody must not be taken for a player whom the lines before have named."""
        give, stranger = re.fullmatch(r"(\w+) drinks", as_worded(said)), self._random.choice(first_names())
        if not give or re.findall(rf"\b({'|'.join(said.names)})\b", said.text) != [give[1]]:
            return None
        if any(
            piece.seats or piece.number
            for piece in pieces_of(stranger, called_by(said.names, {}), by_ear=True)
        ):
            return None
        misnamed = said._replace(text=said.text.replace(give[1], stranger), meaning="unclear player")
        return after(leads, misnamed, self._random)

    def _cut(self, said: Saying, leads: Sequence[Saying]) -> Example | None:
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
            unclear = f"unclear {'card' if missing[0] in RANKS else 'player'}"
            return after(leads, head._replace(meaning=unclear), random)
        if said.meaning != TALK and not missing and cut > 0.55 * len(said.text):
            later = said.outcome()
            return later and after(
                [*leads, head], tail._replace(meaning=TALK, moment=later), random, runs_on=True
            )
        example = after([*leads, head._replace(meaning=TALK)], tail, random, runs_on=True)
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
                later = head.outcome()
                return head if later and later.scene.state is not scene.state else None
        return None

    def _after_its_head(self, said: Saying, leads: Sequence[Saying]) -> Example | None:
        """The rest of a line whose first words are a command of the phrase card."""
        if (head := self._move_at_the_head(said)) is None:
            return None
        later, whole = head.outcome(), said.outcome()
        if whole is None or " ; " in said.meaning:
            return None
        gist = [
            (one.scene.state._replace(claims=(), flipped=()), [card.rank for card in one.scene.state.flipped])
            for one in (later, whole)
        ]
        meaning = (
            TALK if gist[0] == gist[1] else "undo" if said.meaning == TALK else f"undo ; {as_worded(said)}"
        )
        if meaning != "undo" and later.scene.state.gives_made < whole.scene.state.gives_made:
            return None  # more names, which `made_up` has
        tail = Saying(said.text[len(head.text) :], TALK, later, said.speaker)
        return after([*leads, head], tail, self._random, runs_on=True)._replace(meaning=meaning)


def _is_gossip(text: str) -> bool:
    """It names a player or a number, which has nothing to do with the move beside it."""
    return bool(SLOT.search(text)) and len(text.split()) <= 10 and not _OF_THE_GAME.search(text)
