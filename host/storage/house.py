"""All that a night is played by, and the checks that make it playable."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ..errors import UserError
from ..game.cards import DECK_SIZE
from ..game.layout import cards_needed, decks_needed, pyramid_size
from ..game.rules import GAMES, MAX_PLAYERS, MAX_ROWS, MIN_PLAYERS, Care, Rules
from ..game.rules import RANGES as RANGES
from ..language.grammar import slots_in
from ..language.grammar_files import shipped_commands
from ..language.intents import INTENTS
from ..language.names import clean_name
from ..language.wording import Wording
from ..language.words import plain_words

MAX_PHRASE_LENGTH = 60
MAX_PHRASES = 200
# For each command that a house may add phrases to: the slots that they need, and those that they may have.
PHRASE_SLOTS = {
    heading: INTENTS[heading].house_slots()
    for heading, entry in shipped_commands()["commands"].items()
    if entry.get("house")
}


@dataclass(frozen=True)
class House:
    rulebook: tuple[Rules, ...] = tuple(GAMES.values())  # the first is the game to start with
    care: Care = field(default_factory=Care)
    wording: Wording = field(default_factory=Wording)
    water_minutes: int = 0  # between reminders; 0 for none

    @property
    def rules(self) -> Rules:
        return self.rulebook[0]

    def starting_with(self, game: str) -> "House":
        return replace(self, rulebook=tuple(sorted(self.rulebook, key=lambda rules: rules.game != game)))

    def with_every_game(self) -> "House":
        """A game that was added after these rules were saved is played the standard way."""
        covered = {rules.game for rules in self.rulebook}
        return replace(self, rulebook=(*self.rulebook, *(r for r in GAMES.values() if r.game not in covered)))

    def with_rules(self, **changes: Any) -> "House":
        return replace(self, rulebook=(replace(self.rules, **changes), *self.rulebook[1:]))


def differences(house: House) -> list[str]:
    """How the first game departs from the standard one, in a rules file's words. Rows are left out."""
    standard = House().starting_with(house.rules.game).with_rules(rows=house.rules.rows)
    ours, usual = settings_of(house), settings_of(standard)
    return [_described(key, value) for key, value in ours.items() if value != usual[key] and key != "sips"]


def settings_of(house: House) -> dict[str, Any]:
    parts = (house.care, house.rules, house.wording)
    values = {key.name: getattr(part, key.name) for part in parts for key in fields(part)}
    return {**values, "water_minutes": house.water_minutes}


def _described(key: str, value: Any) -> str:
    name = "family mode" if key == "family" else key.replace("_", " ")
    if value is True or isinstance(value, Mapping):
        return name
    return f"no {name}" if value is False else f"{name} = {list(value) if type(value) is tuple else value}"


def check_house(house: House) -> None:
    if not 0 < len(house.rulebook) == len({rules.game for rules in house.rulebook}):
        raise UserError("The rules must hold each of their games once.")
    for key, (low, high) in RANGES.items():
        for value in (getattr(owner, key, None) for owner in (house, house.care, *house.rulebook)):
            for number in value if isinstance(value, tuple) else (value,):
                if isinstance(number, int) and not low <= number <= high:
                    raise UserError(f"{key} is {str(number)[:12]}: use a number from {low} to {high}.")
    for rules in house.rulebook:
        rows = 1 if rules.rows == "max" else rules.rows
        if isinstance(rules.row_worth, tuple) and not rows <= len(rules.row_worth) <= MAX_ROWS:
            raise UserError(
                f"row_worth lists {len(rules.row_worth)} rows, for a pyramid of {rows}: list one each."
            )
    _check_wording(house.wording)


def check_player_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise UserError(f"The game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, and you named {players}.")


def check_table(house: House, players: int) -> None:
    check_house(house)
    check_player_count(players)
    rules = house.rules
    rows = 1 if rules.rows == "max" else rules.rows
    needed = cards_needed(rules, players, rows)
    if rules.decks is not None and rules.decks < decks_needed(rules, players):
        raise UserError(
            f"Too few decks: {players * rules.hand} cards in hands, {pyramid_size(rows)} in the pyramid and "
            f"{players} spares make {needed}, and you have {rules.decks * DECK_SIZE}. "
            f"Use {decks_needed(rules, players)} decks, or fewer rows."
        )


def _check_wording(wording: Wording) -> None:
    nicknames = [nickname for others in wording.nicknames.values() for nickname in others]
    phrases = [(intent, phrase) for intent, listed in wording.phrases.items() for phrase in listed]
    if len(nicknames) + len(phrases) > MAX_PHRASES:
        raise UserError(f"There are too many nicknames and phrases: keep them to {MAX_PHRASES} in all.")
    for key, texts in (
        ("sip", (wording.sip, wording.sips)),
        ("nicknames", nicknames),
        ("pronunciations", wording.pronunciations.values()),
    ):
        for text in texts:
            try:
                clean_name(text)
            except UserError as error:
                raise UserError(f"{key}: {error}") from None
    owners: dict[tuple[str, ...], str] = {}
    for name, others in wording.nicknames.items():
        for nickname in others:
            if owners.setdefault(plain_words(nickname), name) != name:
                raise UserError(f"nicknames: {nickname!r} is given to two players. Keep it for one.")
    for intent, phrase in phrases:
        _check_phrase(intent, phrase)


def _check_phrase(intent: str, phrase: str) -> None:
    if intent not in PHRASE_SLOTS:
        raise UserError(f"phrases.{intent[:30]} is no command: use one of {', '.join(PHRASE_SLOTS)}.")
    needed, optional = PHRASE_SLOTS[intent]
    slots = slots_in(phrase)
    if len(phrase) > MAX_PHRASE_LENGTH or len(plain_words(phrase)) <= len(slots):
        raise UserError(f"phrases.{intent}: each needs a word, and at most {MAX_PHRASE_LENGTH} characters.")
    if not needed <= set(slots) <= needed | optional or len(set(slots)) < len(slots):
        wanted = [f"{{{slot}}} once" for slot in needed] + [f"{{{slot}}} if you like" for slot in optional]
        raise UserError(f"phrases.{intent}: {phrase!r} should hold {' and '.join(wanted) or 'only words'}.")
