"""Reads what people say while the host meets them. No grammar lists their names, so it takes transcripts."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .names import MAX_NAME_LENGTH, names_between_commas, names_between_spaces
from .words import plain_words

Step = Literal["everyone", "same", "resume", "skip", "undo", "repeat", "yes", "no"]

_WORD = r"[^\W\d_][\w'’-]*"
_LEAD = r"(?:(?:oh|okay|ok|uh|um|er|well|so|and|yeah|right|alright|host|no|nope|sorry|wait)\W+)*"
_GREETING = r"(?:hi|hiya|hello|hey|yo|(?:good )?evening)(?: there| everyone| everybody| guys| all| host)?"
_INTRODUCTION = re.compile(
    rf"\W*{_LEAD}(?P<greeting>{_GREETING}\W+)?{_LEAD}"
    r"(?:(?P<plainly>(?:my|the) name(?: is|['’]s)|call me)|i am|i['’]?m|(?P<vaguely>this is|it['’]s))"
    r"\W+(?:(?:uh|um|er)\W+)*(?P<rest>.+)",
    re.IGNORECASE,
)
_NAME_FIRST = re.compile(rf"\W*(?:{_GREETING}\W+)?(?P<name>{_WORD}),? here\b", re.IGNORECASE)
# The host's own sentence, whose "I'm" is easily misheard.
_BEFORE_READY = re.compile(
    rf"\W*(?:\S+ ){{1,3}}?(?P<name>{_WORD}),? and i['’]?m ready to play\W*", re.IGNORECASE
)
_CORRECTION = re.compile(
    rf"\W*(?:(?:no|nope|sorry|actually|not {_WORD})\W+)+"
    r"(?:(?:i said|it['’]s|it is|i am|i['’]?m|my name is|my name['’]s|spelled|spelt)\W+)*(?P<rest>.+)",
    re.IGNORECASE,
)
_SPELLED = re.compile(r"(?<![\w'’])(?:[a-z][-,. ]+){2,}[a-z]\b", re.IGNORECASE)
_READY = re.compile(r"\b(?:ready|to play|playing|join|deal me in|count me in)\b", re.IGNORECASE)
# What follows "I'm" at a party, or follows a name, and is none.
_NO_NAME = frozenset(
    plain_words(
        """a about actually all already also an and at back bad bored but coming done drinking drunk
        everyone everybody fine first from getting glad going gonna good great happy having here how
        hungry i I'm I'll in idea it it's just kidding last let's like me my next nice no not now of off oh ok
        okay on only out over playing please pleased pretty ready really right serious so sorry still
        sure thank thanks that that's the there this tired to too trying very wait way what who with wrong
        yeah yes you your"""
    )
)
_STEPS: dict[Step, str] = {
    "same": r"(the )?same( \w+)? as (last (time|night|week)|before)|same again|the usual",
    "resume": r"(lets )?(carry on|resume|continue)( .*)?",
    "skip": r"(lets )?skip( it| this| that)?",
    "undo": r"undo( that)?|scratch that|never ?mind",
    "repeat": r"repeat( that)?|say (that )?again|help|what|pardon",
    "everyone": r"(thats|that is|this is) (everyone|everybody|all|it|us|the lot)( of us)?"
    r"|(everyones|everybodys|were all) (here|in)|(nobody|no one) else|(were |all )?(done|ready)",
    "yes": r"yes|yeah|yep|yup|sure|okay|ok|correct|(thats|sounds) (right|good|fine)|go|start|deal"
    r"|lets (go|play|start|begin|do it)",
    "no": r"no|nope",
}
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_GAMES = {"pyramid": "pyramid", "pyramids": "pyramid", "bullshit": "bullshit", "bluff": "bullshit"}
_AROUND_A_CHOICE = frozenset(
    plain_words(
        """a and do game host instead it let's make no of oh okay play playing please row rows the um uh
        want we we'll we're with yeah yes to"""
    )
)


class Introduction(NamedTuple):
    name: str
    deliberate: bool  # with a greeting or the like, where a bare "I'm Batman" may be only talk


class Choice(NamedTuple):
    game: str | None
    rows: int | str | None
    deliberate: bool  # more than a bare "four" or "bullshit"


def introduction(text: str, players: Sequence[str] = ()) -> Introduction | None:
    for player in players:
        if plain_words(text) in (plain_words(f"I am {player}"), plain_words(f"I'm {player}")):
            return Introduction(player, True)
    if found := _NAME_FIRST.match(text):
        name = _name_at(found["name"], cased=True)
        return Introduction(name, True) if name and _READY.search(text) else None
    if not (found := _INTRODUCTION.match(text)) or (found["vaguely"] and not found["greeting"]):
        name = _name_at(found["name"], cased=True) if (found := _BEFORE_READY.fullmatch(text)) else None
        return Introduction(name, True) if name else None
    deliberate = bool(found["greeting"] or found["plainly"] or _READY.search(found["rest"]))
    # Where the recogniser writes capitals, they tell "I'm Summer" from "I'm starving".
    unmistakable = found["plainly"] or _BEFORE_READY.fullmatch(text) or (found["greeting"] and text.islower())
    name = _name_at(found["rest"], cased=not unmistakable)
    return Introduction(name, deliberate) if name else None


def is_attempt(text: str) -> bool:
    """Whether someone seems to be introducing themselves, though no name can be made out."""
    return bool(re.search(r"\w\W+and i['’]?m ready to play|\bmy name", text, re.IGNORECASE))


def corrected_name(text: str) -> str | None:
    """As in "no, it's Freya", or "no, F R E Y A"."""
    if not (found := _CORRECTION.match(text)):
        return None
    if spelled := _SPELLED.search(text):
        return "".join(filter(str.isalpha, spelled[0])).capitalize()[:MAX_NAME_LENGTH]
    is_all = len(plain_words(found["rest"])) <= 2 or _READY.search(text) or " not " in text
    return _name_at(found["rest"], cased=not text.islower()) if is_all else None


def listed_names(text: str) -> list[str]:
    """As in "Alice, Bob and Carol", from someone who answers for the table."""
    listed = re.sub(r"^\W*(?:it['’]s|we['’]re|we are|we have)\s+|(?: are playing)?\W*$", "", text, flags=re.I)
    parts = names_between_commas(listed)
    if "," not in listed:  # Whisper's adapter writes none
        parts = [name for part in parts for name in names_between_spaces(part)]
    is_list = " and " in listed and all(_name_at(part, cased=True) == part for part in parts)
    return parts if is_list else []


def step_in(text: str) -> Step | None:
    """The first sentence or clause that is one, since people say "That's everyone, let's play"."""
    clauses = [
        " ".join(plain_words(clause)) for clause in (text, *re.split(r"[.,!?]|(?=\blet['’]?s )", text))
    ]
    steps = [
        next((step for step, pattern in _STEPS.items() if re.fullmatch(pattern, _bare(clause))), None)
        for clause in clauses
        if clause
    ]
    if not steps or (steps[0] is None and None in steps[1:]):
        return None
    return min(filter(None, steps), key=list(_STEPS).index)


def choice_in(text: str) -> Choice | None:
    words = " ".join(plain_words(text)).replace("bull shit", "bullshit").split()
    game, rows = None, None
    for word in words:
        if word in _GAMES:
            game = _GAMES[word]
        elif word in _NUMBERS or (word.isdecimal() and len(word) < 4):
            rows = _NUMBERS.index(word) + 1 if word in _NUMBERS else int(word)
        elif word not in _AROUND_A_CHOICE | {"max", "maximum", "rose"}:  # "rose": rows, misheard
            return None
    most = "max" if {"max", "maximum"} & set(words) else None
    if game is None and rows is None and most is None:
        return None
    return Choice(game, most or rows, bool({"play", "playing", "row", "rows", "rose"} & set(words)))


def is_plain_challenge(text: str) -> bool:
    """Unlike "no way" or "liar", which anyone may say about someone else's give."""
    return bool(re.search(r"\b(bull ?shit|bs|bluff|call(s|ed|ing)?|challenges?)\b", text, re.IGNORECASE))


def _bare(clause: str) -> str:
    return re.sub(r"^((oh|okay|um|uh|so|and|host|i think) )+| (please|thanks)$", "", clause)


def _name_at(text: str, *, cased: bool) -> str | None:
    """The one or two words at the start that can be a name."""
    words: list[str] = []
    for word in re.split(r"[.,!?;:]", text)[0].split()[:3]:
        if not re.fullmatch(_WORD, word) or plain_words(word)[0] in _NO_NAME or re.search("['’]s$", word):
            break
        if (cased or words) and word[0].islower():
            break
        words.append(word[0].upper() + word[1:])
    name = " ".join(words)
    return name if 0 < len(words) < 3 and len(name) <= MAX_NAME_LENGTH else None
