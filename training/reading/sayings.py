"""One line as it is said at one moment: who says it, and what the network should write for it."""

import re
from random import Random
from typing import NamedTuple

from pyramid_host.game.refusals import Refused
from pyramid_host.reading.mentions import RANKS, SUITS
from pyramid_host.reading.prompt import ME

from .lines import ANY, TALK, Line
from .tables import AWAITED, PLAYERS, STAGES, Moment, moment

SLOT = re.compile(rf"\b({'|'.join((*PLAYERS, *RANKS))})\b")
# How much of a night each stage takes, roughly.
_SHARES = dict(zip(STAGES, (1.5, 6, 5, 4, 0.6, 2, 1.5, 0.7, 0.6, 0.3, 0.7, 0.1), strict=True))
_IDLE = ("start", "card", "card", "card", "over")
# Where the words of a move are mere talk, because nobody is waiting for it.
_TALK_AT = {
    "cheers|bullshit|I pass": (*_IDLE, "naming", "who"),
    "proved|busted|drop the challenge|nobody knows": (*_IDLE[:-1], "naming"),
    r"\w+ (right|wrong)|all correct": (*_IDLE, "give"),
    "yes|no": (*_IDLE, "naming"),
    "deal again|resume|that's everyone|same as last time|skip|the name is .*": (
        "card",
        "give",
        "challenge",
    ),
}
# Where they mean the same, though the line was written for another stage.
_SAME_AT = {
    "flip .*": ("start", "card", "give"),
    r"(\w+ (and \w+ )*drinks?|\w+ gives .*)": ("card", "give", "give", "challenge"),
    "no [A-Z].*": ("card", "give", "challenge"),
    "change .*|missed a card.*": ("card", "give"),
    r"\w+ (right|wrong)|all correct": ("naming", "turning"),
    "undo": ANY,
}
_AWAITS_A_CARD = {"challenge", "naming", "turning", "bus"}
_ANSWERS = "cheers|bullshit|I pass|drop the challenge"
_OF_ANOTHER = re.compile(r"\b(she|her|Alice)\b", re.IGNORECASE)
_IN_THIRD_PERSON = re.compile(r"\b(she|he)\b", re.IGNORECASE)
_PLAIN_CALL = re.compile(r"\b(bull ?shit|bs|call(s|ed|ing)?|challeng\w+)\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(I|my|me|mine)\b", re.IGNORECASE)


class Saying(NamedTuple):
    text: str
    meaning: str  # with every actor named
    moment: Moment
    speaker: str
    unknown_voice: float = 0.3  # the chance that the host cannot tell who it is

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.moment.scene.state.players]

    def outcome(self) -> Moment | None:
        """None when the rules forbid it."""
        now = self.moment
        try:
            for move in self.meaning.replace(ME, self.speaker).split(" ; ") if self.meaning != TALK else ():
                now = now.after(move)
        except (Refused, ValueError):
            return None
        return now


def saying_of(line: Line, random: Random) -> Saying:
    meaning = re.sub(rf" of ({'|'.join(SUITS)})", "", line.meaning)
    if line.moment:
        said = Saying(line.text, meaning, line.moment, line.speaker or _anyone(line.text, meaning, random))
        return said._replace(unknown_voice=0.15 if line.source == "games" else 0.05) if line.speaker else said
    stages, luck = line.stages, random.random()
    names_a_card = any(suit in line.text for suit in SUITS)
    if luck < 0.1 and not names_a_card and (idle := _looked_up(_TALK_AT, meaning)):
        stages, meaning = idle, TALK
    elif luck > 0.78:
        elsewhere = _IDLE if meaning == TALK and not {"any", "card"} & set(stages) else None
        stages = elsewhere or _looked_up(_SAME_AT, meaning) or stages
    is_short = len(line.text.split()) <= 3
    if stages == ANY:
        unlike = {"asked", "meeting", "who"} if is_short else set() if meaning == TALK else {"meeting"}
        unlike |= _AWAITS_A_CARD if line.text.strip(".!? ").lower() in RANKS else set()
        stages = tuple(stage for stage in STAGES if stage not in unlike)
    stage = random.choices(stages, [_SHARES[stage] for stage in stages])[0]
    said = Saying(line.text, meaning, moment(random.choice(STAGES[stage])), line.speaker)
    if line.stages == ANY:
        said = renamed(said, dict(zip(PLAYERS, random.sample(PLAYERS, 4), strict=True)))
    if stage not in ("asked", "paused", "meeting") and not is_short and random.random() < 0.03:
        said = said._replace(moment=said.moment.after("?"))
    return _with_giver(said if said.speaker else _with_speaker(said, stage, random), stage)


def renamed(said: Saying, words: dict[str, str]) -> Saying:
    """In its text and its meaning."""
    pattern = re.compile(rf"\b({'|'.join(words)})(?=s?\b)", re.IGNORECASE)
    lower = {old.lower(): new for old, new in words.items()}
    text, meaning = (pattern.sub(lambda old: lower[old[0].lower()], part) for part in said[:2])
    return said._replace(text=text, meaning=meaning, speaker=words.get(said.speaker, said.speaker))


def as_worded(said: Saying) -> str:
    """Without the actors whom the words leave out. `host/reading/actors.py` puts them back from the voice."""

    def is_named(name: str) -> bool:
        return bool(re.search(rf"\b{name}(?=s?\b)", said.text, re.IGNORECASE))

    def worded(move: str) -> str:
        match move.split():
            case [giver, "gives", *_] if said.speaker not in ("", giver) and _IN_THIRD_PERSON.search(
                said.text
            ):
                return move
            case [giver, "gives", first, *more] if first[0].isupper() and not is_named(giver):
                return " ".join([first, *more, "drinks"])
            case [_, "gives", *shares] if not is_named(move.split()[0]):
                return " ".join(shares)
            case [name, "accepts", *giver] if not is_named(name):
                return worded(" ".join(["cheers", *giver]))
            case [name, "calls", *call] if not is_named(name):
                return worded(" ".join(call))
            case [*answer, "on" | "from", giver] if giver[0].isupper() and not is_named(giver):
                return " ".join(answer)
            case [giver, "proved" | "busted" | "shows", *_] if not is_named(giver):
                return move.partition(" ")[2].replace("shows", "show")
            case [*_, "drink"]:
                return f"{move}s"
        return (
            move if not said.speaker or is_named(said.speaker) else re.sub(rf"\b{said.speaker}\b", ME, move)
        )

    return " ; ".join(map(worded, said.meaning.split(" ; ")))


def _with_speaker(said: Saying, stage: str, random: Random) -> Saying:
    text, meaning = said[:2]
    if stage == "meeting":
        return said
    anyone = said._replace(speaker=_anyone(text, meaning, random))
    if re.fullmatch(_ANSWERS, meaning) and not _OF_ANOTHER.search(text):
        is_bystander = random.random() < 0.1 and len(said.moment.scene.state.gives) == 1 and stage == "give"
        if is_bystander and anyone.speaker not in ("Alice", ""):
            return anyone if _PLAIN_CALL.search(text) else anyone._replace(meaning=TALK, unknown_voice=0)
        return said._replace(speaker="Alice")
    if (
        stage == "challenge"
        and meaning != TALK
        and not re.search(r"\b(Bob|he|his|you)\b", text, re.IGNORECASE)
    ):
        return said._replace(speaker="Bob") if _FIRST_PERSON.search(text) or random.random() < 0.5 else anyone
    if (
        stage in ("naming", "turning")
        and meaning != TALK
        and "Alice" not in text + meaning
        and random.random() < 0.8
    ):
        return said._replace(speaker="Alice")
    if (
        meaning == TALK and stage == "give" and len(text.split()) <= 3
    ):  # from Alice, "okay" would be an answer
        return said._replace(speaker="Bob" if "Bob" not in text else "")
    if meaning == TALK and (awaited := AWAITED.get(stage, text)) not in text and random.random() < 0.4:
        return said._replace(speaker=awaited)  # whoever is waited for talks too
    return anyone


def _with_giver(said: Saying, stage: str) -> Saying:
    """A line that was labelled plain `bullshit` says whose give it is if it names Bob."""
    text, meaning = said[:2]
    if (
        stage == "give"
        and "Bob" in text
        and re.fullmatch("(Alice calls )?bullshit|cheers|Alice accepts", meaning)
    ):
        return said._replace(meaning=f"{meaning} {'on' if meaning.endswith('bullshit') else 'from'} Bob")
    if (
        stage == "challenge"
        and re.search(r"\bBob('s)? [a-z]", text)
        and re.fullmatch("proved|busted|show [a-z ]+", meaning)
    ):
        return said._replace(meaning=f"Bob {meaning}".replace("show", "shows"))
    return said


def _anyone(text: str, meaning: str, random: Random) -> str:
    return random.choice([name for name in PLAYERS if name not in text + meaning] or [""])


def _looked_up(table: dict[str, tuple[str, ...]], meaning: str) -> tuple[str, ...]:
    return next((stages for key, stages in table.items() if re.fullmatch(key, meaning)), ())
