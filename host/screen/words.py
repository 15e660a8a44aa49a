"""The screen's wording, in the house's own words."""

import re

from ..game.state import Tally
from ..language import reports
from ..language.script import Script
from ..storage.house import House


class Words:
    def __init__(self, house: House) -> None:
        # Not the host's own script: drawing a view must not use up the voice's variants.
        self.script = Script(house.wording, family=house.care.family, verbosity="brief")
        self._family = house.care.family

    def __call__(self, template: str, **facts: object) -> str:
        """Facts, such as names, are put in as they are."""
        reworded = self.script.in_house_words(template)
        return re.sub(r"\{(\w+)\}", lambda slot: str(facts.get(slot[1], slot[0])), reworded)

    def amount(self, number: int, unit: str = "sip") -> str:
        return self.script.amount(number, unit)

    def owes(self, name: str, sips: int, points: int) -> str:
        return reports.owes(self.script, name, sips, points)

    def points_in(self, tally: Tally) -> str:
        """How much of a total was not drunk, where that needs saying."""
        if self._family or not tally.points:
            return ""
        return f"{tally.points} pt" if tally.points == 1 else f"{tally.points} pts"
