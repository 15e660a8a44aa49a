"""What players may be called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from anyascii import anyascii

from ..errors import UserError
from ..game import commands as c
from ..game.refusals import Reason, Refused
from ..game.state import State
from .grammar_files import shipped_commands
from .words import plain_words

MAX_NAME_LENGTH = 24
_WITHOUT_VOWELS = {"ARABIC", "HEBREW"}  # "mhmd" would be read out letter by letter
_COMMA = "[,;，、،]"
_BETWEEN_NAMES = r"[,，、،]|;\s|(?:^|\s)(?:and|&)\s"
_BEFORE_A_NAME = {"big", "little", "young", "old", "uncle", "aunt", "auntie", "the"}
_DOUBLE_NAMES = re.compile(
    r"(mary|anne?|anna|sarah?|emma|betty|peggy) (jane|anne?|marie|lou|jo|beth|kate|sue|may|mae)"
    r"|jean (paul|luc|pierre)|billy (bob|joe|ray)"
)


Called = tuple[tuple[str, int], ...]  # all that the players go by, each with its seat


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.replace("\ufeff", "").split()))
    if len(name) > MAX_NAME_LENGTH:
        raise UserError(f"The name {name[:12]!r}... is too long: use at most {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in name):
        raise UserError(f"The name {name!a} holds a character that cannot be shown: type it again.")
    if not name:
        raise UserError("A name is empty: give every player a name.")
    if not plain_words(name):
        raise UserError(f"The name {name!r} cannot be said: use at least one letter or digit.")
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    names: dict[tuple[str, ...], str] = {}
    for name in map(clean_name, texts):
        if same := names.get(plain_words(name)):
            raise UserError(f"Two players are called {same}: give one a nickname, such as 'Big {same}'.")
        names[plain_words(name)] = name
    return tuple(names.values())


def called_by(names: Sequence[str], nicknames: Mapping[str, Sequence[str]]) -> Called:
    """A name outranks a nickname, and that a part of a name which fits only one player: Tom for Big Tom."""
    others = {plain_words(name): nicknames[name] for name in nicknames}
    seated = [(name, seat) for seat, name in enumerate(names)]
    nicknamed = [(other, seat) for name, seat in seated for other in others.get(plain_words(name), ())]
    nicknamed += [(_with_number_words(name), seat) for name, seat in seated]
    parts = [(part, seat) for name, seat in seated for part in re.findall(r"(?<!\S)[^\W\d_]{3,}(?!\S)", name)]
    uses = Counter(word for name in names for word in set(plain_words(name)))
    telling = [
        (p, seat) for p, seat in parts if uses[plain_words(p)[0]] == 1 and p.lower() not in _BEFORE_A_NAME
    ]
    first = {plain_words(name): (name, seat) for name, seat in reversed([*seated, *nicknamed, *telling])}
    return tuple(reversed(first.values()))


def _with_number_words(name: str) -> str:
    """Player 2 is said "player two"."""
    words = list(shipped_commands()["words"]["number"])
    return re.sub(r"(?<= )(1?[0-9]|20)$", lambda digits: words[int(digits[0])], name)


def seats_sharing(word: str, called: Called) -> tuple[int, ...]:
    """Both, for Tom with Big Tom and Little Tom at the table."""
    seats = tuple(sorted({seat for name, seat in called if word in plain_words(name)}))
    return seats if len(seats) > 1 and len(word) > 2 and word not in _BEFORE_A_NAME else ()


def seat_of(name: str, state: State) -> int | None:
    names = [plain_words(player.name) for player in state.players]
    return names.index(plain_words(name)) if plain_words(name) in names else None


def with_known_name(command: c.Command, state: State) -> c.Command:
    """ "Zoe" and "Zoë" are one name to the ear, and adding someone who has left brings them back."""
    seat = seat_of(command.name, state) if isinstance(command, c.Join | c.Rename) else None
    if seat is None or seat in command.seats:
        return command
    if isinstance(command, c.Join):
        return c.Rejoin(seat)
    raise Refused(Reason.NAME_TAKEN, seat=seat)


def romanised(name: str) -> str:
    """A name of another script as an English speaker would write it. A Latin one is left alone."""
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in name if letter.isalpha()}
    if scripts <= {"LATIN"}:
        return name
    spelled = re.sub(r"[^\w\s-]", "", anyascii(name)).lower()
    if scripts & _WITHOUT_VOWELS:
        spelled = re.sub(r"(?<=[^aeiou\W])(?<![cgkst](?=h))(?=[^aeiouy\W])", "a", spelled)
    return spelled.title() or name


def names_between_spaces(text: str) -> list[str]:
    """A word each, except for those that plainly belong together, such as Mary Jane and Big Tom."""
    names: list[str] = []
    for word in text.split():
        last = names[-1].lower() if names else ""
        if (last in _BEFORE_A_NAME and word not in ("and", "&")) or _DOUBLE_NAMES.fullmatch(
            f"{last} {word.lower()}"
        ):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def names_between_commas(text: str) -> list[str]:
    """Or "and". A space is part of a name."""
    return [name.strip() for name in re.split(_BETWEEN_NAMES, text) if name.strip()]


def split_names(text: str) -> list[str]:
    """At commas; or, where there are none, at spaces. An "and" before the last name is no name."""
    if not re.search(_COMMA, text):
        words = names_between_spaces(text)
        return words[:-2] + words[-1:] if len(words) > 2 and words[-2].lower() in ("and", "&") else words
    *names, last = re.split(_COMMA, text)
    return names + [name for name in re.split(r"(?:^|\s)(?:and|&)\s", last) if name.strip()]
