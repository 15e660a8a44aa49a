"""What the table and the host said last."""

from collections.abc import Collection
from typing import NamedTuple

from ..table.notices import Heard
from .words import Words

LINES_SHOWN = 3
_START, _END = 40, 80  # the letters that are kept of a long line, whose move is often at its end


class Captions(NamedTuple):
    said: str = ""
    lines: tuple[Heard, ...] = ()  # talk included, the newest last
    heard: Heard | None = None  # the last that was more than talk
    refusal: str = ""  # why the rules forbade it

    def after(self, heard: Heard, *, same_turn: bool) -> "Captions":
        """A line that holds several moves is heard once for each."""
        again = same_turn and any(line.text == heard.text for line in self.lines[-1:])
        lines = (*self.lines, heard)[-LINES_SHOWN:] if heard.text and not again else self.lines
        return self._replace(lines=lines) if _is_talk(heard) else Captions(self.said, lines, heard)


def captions_view(captions: Captions, words: Words, names: Collection[str]) -> dict[str, object]:
    def worded(text: str) -> str:
        return words.script.in_house_words(text, names)

    def shown(line: Heard) -> str:
        # People may say anything, so family mode has only the host's own form of a move.
        text = worded((line.command or "…") if words.script.family else line.text)
        return text if len(text) <= _START + _END else f"{text[:_START]} … {text[-_END:]}"

    lines = [{"speaker": one.speaker, "text": shown(one), "talk": _is_talk(one)} for one in captions.lines]
    view: dict[str, object] = {"said": captions.said, "lines": lines, "heard": None}
    if (heard := captions.heard) is None:
        return view
    # An answer while the host meets the table has no command, and means just what it says.
    meant = heard.command or (heard.text if heard.verdict == "act" and not words.script.family else "")
    return view | {
        "heard": {
            "meaning": (worded(meant) or heard.unclear or words("no_command"))
            + "?" * (heard.verdict == "ask"),
            "verdict": "refused" if captions.refusal else "unclear" if heard.unclear else heard.verdict,
            "speaker": heard.speaker,
        },
    }


def _is_talk(heard: Heard) -> bool:
    return heard.verdict == "ignore" and not heard.unclear
