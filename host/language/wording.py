from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Wording:
    """A house's own words."""

    sip: str = "sip"
    sips: str = "sips"
    nicknames: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by player's name
    pronunciations: Mapping[str, str] = field(default_factory=dict)  # by player's name
    phrases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by intent
