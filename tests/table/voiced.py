"""Voiceprints that are certain to be told apart, for testing what the host makes of knowing who spoke."""

from pyramid_host.hearing.speakers.voiceprint import Voiceprint

_PEOPLE = ("Alice", "Bob", "Carol", "Dave", "Priya", "stranger")


def voice(*people):
    """Of several people, it is as like one as another."""
    return Voiceprint(
        tuple((name in people) / len(people) ** 0.5 for name in _PEOPLE), 1.0, 30.0, 0.3, "test"
    )
