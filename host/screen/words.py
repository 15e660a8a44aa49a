"""The screen's labels, from grammars/screen.toml."""

import re
from functools import cache
from typing import Literal, TypedDict

from ..game.state import Tally
from ..language import reports
from ..language.grammar_files import check_wording, read_shipped
from ..language.script import Script
from ..storage.house import House


class ScreenFile(TypedDict):
    version: Literal[1]
    views: dict[str, str]
    page: dict[str, str]


@cache
def screen_words() -> ScreenFile:
    return read_shipped("screen", ScreenFile, check_screen_file)


def check_screen_file(source: ScreenFile) -> None:
    check_wording("views", source["views"])
    check_wording("page", source["page"])


def plain(key: str) -> str:
    """For a line that is the same in every house."""
    return screen_words()["views"][key]


class Words:
    def __init__(self, house: House) -> None:
        # Not the host's own script: drawing a view must not use up the voice's variants.
        self.script = Script(house.wording, family=house.care.family, verbosity="brief")
        self._family = house.care.family

    def __call__(self, key: str, **facts: object) -> str:
        """In the house's own words. Facts, such as names, are put in as they are."""
        parts = re.split(r"\{(\w+)\}", plain(key))
        return "".join(str(facts[p]) if i % 2 else self.script.in_house_words(p) for i, p in enumerate(parts))

    def amount(self, number: int, unit: str = "sip") -> str:
        return self.script.amount(number, unit)

    def owes(self, name: str, sips: int, points: int) -> str:
        return reports.owes(self.script, name, sips, points)

    def counted(self, tally: Tally) -> int:
        """What stands under "Sips", which in family mode reads "Points"."""
        return tally.total if self._family else tally.sips

    def points_in(self, tally: Tally, prefix: str = "") -> str:
        """What was not drunk, where that needs saying."""
        if self._family or not tally.points:
            return ""
        return self(f"{prefix}point" if tally.points == 1 else f"{prefix}points", number=tally.points)
