"""The players of a written game, each speaking from a seat in a room."""

from pathlib import Path

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples

from .conversations import RINGING, Game, Saying
from .mixing import levelled
from .rooms import ROOMS, in_room
from .voices import spoken

_PACE = 1.15  # Kokoro's own is that of someone reading aloud


class Seats:
    def __init__(self, game: Game, path: Path, half: str) -> None:
        """Beside GAME.txt, GAME/N.ogg may hold the sound of its line N, and GAME/Name.ogg an introduction."""
        self._voices, self._clips = game.voices, path.with_suffix("")
        self._rooms = dict(zip(game.voices, ROOMS[half], strict=False))
        lines = path.read_text("utf-8-sig").splitlines()
        self._numbers = {line.removeprefix("+").partition(" => ")[0]: n for n, line in enumerate(lines, 1)}

    def speech(self, saying: Saying) -> Samples:
        return self._heard(saying, str(self._numbers.get(f"{saying.who}: {saying.text}")))

    def hello(self, who: str) -> Samples:
        return self._heard(Saying(who, f"Hi, I'm {who}, and I'm ready to play."), who)

    def _heard(self, saying: Saying, name: str) -> Samples:
        clip = self._clips / f"{name}.ogg"
        dry = read_recording(clip) if clip.exists() else spoken(self._voices[saying.who], saying.text, _PACE)
        return in_room(levelled(dry), self._rooms[saying.who])[: len(dry) + round(RINGING * RATE)]
