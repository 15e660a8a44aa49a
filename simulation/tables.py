"""The cards, and who is playing. The adapter is never trained on a name of the reporting half."""

from pyramid_host.reading.mentions import RANKS, SUITS

__all__ = ["ANSWERING_TABLE", "RANKS", "SUITS", "TABLES"]


TABLES = {
    "tune": (
        ("Alice", "Bob", "Carol", "Dave"),
        ("Priya", "Tom", "Megan", "Luis", "Hannah", "Omar"),
        ("Jack", "Chloe", "Big Sam", "Nina"),
    ),
    "report": (
        ("Alice", "Bob", "Carol"),
        ("Zoë", "Mary-Jane", "DJ", "Big Tom", "Jack"),
        ("Noah", "Fatima", "Ben", "Keiko", "Marcus", "Ellie"),
        ("Sophie", "Raj", "Liam", "Grace"),
    ),
}
ANSWERING_TABLE = ("Alice", "Marvin", "Sheila", "Bob")  # two of these were recorded by real people
