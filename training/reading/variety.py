"""Makes an example fresh: other cards, numbers and names, and the slips of speech and of a recogniser."""

import re
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from pyramid_host.game import events as e
from pyramid_host.game.cards import Card
from pyramid_host.language.sound_alike import sounds
from pyramid_host.reading.mentions import COUNTS, RANKS, SPELLED, SUITS, listed_words, plural
from pyramid_host.reading.prompt import ME
from pyramid_host.reading.scene import Scene

from .lines import written_lines

_SLIPS = tomllib.loads(Path(__file__).with_name("slips.toml").read_text("utf-8"))
_ALIKE = {word: group.split() for group in _SLIPS["alike"] for word in group.split()}
_RANK = "|".join(RANKS)
_CARD = re.compile(rf"\b(an? |the |my )?({_RANK})(e?s)?\b(?! ({_RANK})e?s\b)( of)?", re.IGNORECASE)
_ABOUT_CARDS = re.compile(rf"\b(flip|shows?|change|drop the|missed|holding) |^(({_RANK}|blank) ?)+$")
_ABOUT_A_COUNT = re.compile(r"\b(plus|minus|set|limit|times|costs|seconds|minutes|rows|cards|decks)\b")
_TELLING = re.compile(rf"no.*|.*n't|({'|'.join((*RANKS, *COUNTS))})(e?s)?")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty")


class Example(NamedTuple):
    text: str
    meaning: str  # as worded
    speaker: int | None
    scene: Scene
    by_ear: bool = True


def varied(example: Example, random: Random) -> Example:
    if random.random() < 0.8:
        example = _other_counts(other_cards(example, random), random)
    example, by_ear = _other_names(example, random), example.by_ear
    if random.random() < 0.15:
        example = _with_pairs(example)
    text, before = example.text, example.scene.before
    if not (before and before.runs_on):
        text = _with_one_of(_SLIPS["before"], 0.1, "{1} {0}", _coloured(text, random), random)
    text = _with_one_of(_SLIPS["after"], 0.05, "{0} {1}", text, random)
    style = random.choices(("spoken", "typed", "careless"), (9, 0, 1) if by_ear else (1, 7, 2))[0]
    return _rewritten(example._replace(text=text), lambda text: _as_written(text, style, example, random))


def other_cards(example: Example, random: Random) -> Example:
    """In the words, the meaning and the game alike."""
    ranks = dict(zip(RANKS, random.sample(RANKS, len(RANKS)), strict=True))
    moves, scene = example.meaning.split(" ; "), example.scene
    named = {word for move in moves if _ABOUT_CARDS.search(move) for word in move.split()}
    if (
        named
        & {word for move in moves if not _ABOUT_CARDS.search(move) for word in move.split()}
        & set(RANKS)
    ):
        return example
    counts = set(example.meaning.split()) - named
    on_the_table = {RANKS[card.rank - 1] for card in _on_the_table(scene) if card.rank} - counts

    def in_text(found: re.Match[str]) -> str:
        article, rank, many, _, of = (part or "" for part in found.groups())
        is_card = (
            article
            or many
            or (of and "of" in of and _is_suited(found))
            or rank.lower() in (*named, *on_the_table, "ace", *RANKS[10:])
        )
        if not is_card or (rank[0].isupper() and rank in names):
            return found[0]
        new = ranks[rank.lower()]
        article = ("an " if new[0] in "ae" else "a ") if article.lower() in ("a ", "an ") else article
        return f"{article}{plural(new) if many else new}{of}"

    def card(old: Card) -> Card:
        return Card(RANKS.index(ranks[RANKS[old.rank - 1]]) + 1) if old.rank else old

    names = {player.name for player in scene.state.players}
    if any(
        rank in named and not re.search(rf"(?i)\b{rank}(e?s)?\b", example.text + _earlier(example))
        for rank in RANKS
    ):
        return example  # it is said in other words, such as "lady"
    suits = dict(zip(SUITS, random.sample(SUITS, len(SUITS)), strict=True))
    example = _rewritten(
        example, lambda text: re.sub("|".join(SUITS), lambda s: suits[s[0]], _CARD.sub(in_text, text))
    )
    meaning = " ; ".join(
        " ".join(ranks.get(w, w) if w in named else w for w in move.split()) for move in moves
    )
    scene, state = example.scene, example.scene.state._replace(flipped=tuple(map(card, scene.state.flipped)))
    for seat in state.recall_queue[:1]:
        hands = {"remembered": tuple(map(card, state.remembered)), "naming": tuple(map(card, state.naming))}
        state = state.with_player(seat, state.players[seat]._replace(**hands))
    if last := scene.last:
        events = (
            replace(one, shown=tuple(map(card, one.shown))) if isinstance(one, e.Settled) else one
            for one in last.events
        )
        last = replace(last, events=tuple(events))
    return example._replace(meaning=meaning, scene=scene._replace(state=state, last=last))


def _on_the_table(scene: Scene) -> list[Card]:
    shown = (card for ruling in scene.just(e.Settled) for card in ruling.shown)
    return [*scene.state.flipped[-1:], *scene.state.remembered, *scene.state.naming, *shown]


def _with_pairs(example: Example) -> Example:
    """Most lines were written for Pyramid, and mean the same in Bullshit."""
    state = example.scene.state
    state = state._replace(rules=replace(state.rules, pairs=True))
    return example._replace(scene=example.scene._replace(state=state))


def _is_suited(card: re.Match[str]) -> bool:
    return card.string[card.end() :].lstrip().startswith(SUITS)


def _other_counts(example: Example, random: Random) -> Example:
    counts = [word for word in example.meaning.split() if word in COUNTS[2:]]
    if len(counts) != 1 or not _ABOUT_A_COUNT.search(example.meaning) or " ; " in example.meaning:
        return example
    number = random.choice([*range(2, 11)] * 4 + [*range(11, 21), *random.sample(range(21, 70), 5)])
    said = (
        COUNTS[number]
        if number <= 20
        else f"{_TENS[number // 10 - 2]} {COUNTS[number % 10]}".removesuffix(" zero")
    )
    text, times = re.subn(
        rf"(?i)\b{counts[0]}\b", random.choices([said, str(number)], [4, 1])[0], example.text
    )
    meaning = example.meaning.replace(counts[0], said if number <= 20 else str(number))
    return example._replace(text=text, meaning=meaning) if times == 1 else example


def _other_names(example: Example, random: Random) -> Example:
    names = [player.name for player in example.scene.state.players]
    for stranger in dict.fromkeys(
        word for word in example.meaning.split() if word.istitle() and word not in (*names, "I")
    ):
        if random.random() < 0.8 and not SPELLED.search(example.text):
            example = _respelled(example, stranger, random.choice(first_names()))
    words = re.findall(r"[a-z]+", example.text.lower())
    idle = [
        seat
        for seat, name in enumerate(names)
        if name.lower() not in (example.text + _earlier(example)).lower()
    ]
    idle = [seat for seat in idle if names[seat] not in example.meaning]
    named, luck = [name for name in names if name in example.text], random.random()
    everyday = sorted(listed_words("everyday_names").intersection(words) - set(RANKS if luck > 0.15 else ()))
    if idle and luck < 0.5 and everyday:
        return _called(example, random.choice(idle), random.choice(everyday).title())
    if (
        idle
        and luck < 0.02
        and (long := [word for word in words if len(word) > 3 and word not in COUNTS + RANKS])
    ):  # a word looks like a nickname
        word = random.choice(long)
        return _called(example, random.choice(idle), random.choice([word[:3], word[:4], f"{word}ia"]).title())
    if named and luck > 0.86:
        also_words = sorted(listed_words("everyday_names")) + ["jack"] * 12  # a common name, and a card
        old, new = random.choice(named), random.choice(first_names() if luck > 0.94 else also_words).title()
        short = (
            random.choice([new[:3], new[:4], f"{new[:3]}y", f"{new[:3]}{new[2:3]}ie"]) if luck > 0.94 else new
        )
        in_game, said = random.sample([short, new], 2) if new.startswith(short) else (new, short)
        if in_game not in names and in_game.lower() not in words:
            example = _called(_respelled(example, old, said), names.index(old), in_game)
            return example._replace(meaning=re.sub(rf"\b{said}\b", in_game, example.meaning))
    return example


def _respelled(example: Example, old: str, new: str) -> Example:
    example = _rewritten(example, lambda text: re.sub(rf"(?i)\b{re.escape(old)}\b", new, text))
    return example._replace(meaning=re.sub(rf"\b{re.escape(old)}\b", new, example.meaning))


def _called(example: Example, seat: int, name: str) -> Example:
    state = example.scene.state
    if name in (player.name for player in state.players):
        return example
    return example._replace(
        scene=example.scene._replace(state=state.with_player(seat, state.players[seat]._replace(name=name)))
    )


def _coloured(text: str, random: Random) -> str:
    """Swearing and name-calling change nothing."""
    words = text.split()
    if random.random() < 0.04 and (
        places := [at for at, word in enumerate(words) if len(word) > 2 and word.islower()]
    ):
        words.insert(random.choice(places), random.choice(_SLIPS["swearing"]))
    text = _with_one_of(_SLIPS["addresses"] + _SLIPS["outbursts"], 0.05, "{0}, {1}", " ".join(words), random)
    return _with_one_of(_SLIPS["outbursts"], 0.03, "{1}, {0}", text, random)


def _with_one_of(words: list[str], share: float, shape: str, text: str, random: Random) -> str:
    return shape.format(text, random.choice(words)) if random.random() < share else text


def _as_written(text: str, style: str, example: Example, random: Random) -> str:
    """Whisper writes no punctuation, and capitals only for names. It gets words wrong, and so do typists."""
    if style == "typed":
        return text
    names = {player.name for player in example.scene.state.players} | set(example.meaning.split()) - {ME}
    written, words = [], re.findall(r"([^\w'’-]*)([\w'’-]+)", text)
    for at, (stop, word) in enumerate(words):
        is_name = word.split("'")[0] in names or (at and not set(stop) & set(".!?"))
        word, luck = word if is_name and style == "spoken" else word.lower(), random.random()
        is_overlapped = style == "spoken" and at in (0, len(words) - 1) and not _TELLING.fullmatch(word)
        if (
            luck < (0.05 if is_overlapped else 0.012)
            and len(words) > 5
            and not re.search("^no|n't$", word)
            and word.title() not in names
            and word not in names
        ):
            continue  # lost in the noise, or under the next voice
        if luck < 0.06 and word in _SLIPS["numbers"]:
            word = random.choice(_SLIPS["numbers"][word])
        elif luck < 0.05 and word in _ALIKE and word not in names:
            word = random.choice(_ALIKE[word])
        elif 0.5 < luck < 0.535 and len(words) > 3 and word.islower() and not _TELLING.fullmatch(word):
            word = random.choice(_sounding_like(word))
        elif luck > 0.992 and word.rstrip("s") not in (*RANKS, *COUNTS):
            word = f"{word} {word}"
        elif luck > 0.987:
            word = f"{random.choice(('uh', 'um', 'er'))} {word}"
        written.append(
            word.replace("'", "") if style == "careless" and luck > 0.7 and word[0] != "'" else word
        )
    return " ".join(written) or text


def _rewritten(example: Example, change) -> Example:
    scene = example.scene
    before, *earlier = (one and one._replace(text=change(one.text)) for one in (scene.before, *scene.earlier))
    scene = scene._replace(before=before, earlier=tuple(earlier))
    return example._replace(text=change(example.text), scene=scene)


def _earlier(example: Example) -> str:
    return "".join(f" {one.text}" for one in example.scene.last_lines)


@cache
def _sounding_like(word: str) -> list[str]:
    """What a recogniser may write for it. With nothing near, that is the word itself."""
    near = process.extract(
        sounds(word), _words_by_sound(), scorer=Levenshtein.distance, score_cutoff=1, limit=8
    )
    return [other for _, _, other in near if not _TELLING.fullmatch(other)] or [word]


@cache
def _words_by_sound() -> dict[str, str]:
    counts = Counter(word for line in written_lines() for word in re.findall(r"\b[a-z']+", line.text))
    return {word: sounds(word) for word, count in counts.most_common() if count > 3}


@cache
def first_names() -> list[str]:
    from faker import Faker  # the tests read the lines without it

    Faker.seed(0)
    locales = ("en_US", "en_GB", "en_IN", "en_IE", "es_MX", "de_DE", "it_IT", "en_NZ", "sw")
    drawn = {faker.first_name() for faker in map(Faker, locales) for _ in range(300)}
    everyday = set(map(str.title, listed_words("everyday_names")))
    return sorted({name for name in drawn if name.isalpha() and len(name) > 2} | everyday)
