"""What was last heard, and what the host last said."""

from collections.abc import Collection
from typing import NamedTuple

from ..table.notices import Heard
from .words import Words


class Captions(NamedTuple):
    said: str = ""
    heard: Heard | None = None
    refusal: str = ""  # why the rules forbade what was heard


def captions_view(captions: Captions, words: Words, names: Collection[str]) -> dict[str, object]:
    if (heard := captions.heard) is None:
        return {"said": captions.said, "heard": None}
    # An answer while the host meets the table has no command, and means just what it says.
    meant = heard.command or (heard.text if heard.verdict == "act" else "")
    meaning = words.script.in_house_words(meant, names) or heard.unclear or words("no_command")
    return {
        "said": captions.said,
        "heard": {
            "text": words.script.in_house_words(heard.text, names),
            "meaning": meaning + "?" * (heard.verdict == "ask"),
            "verdict": "refused" if captions.refusal else "unclear" if heard.unclear else heard.verdict,
            "speaker": heard.speaker,
        },
    }
