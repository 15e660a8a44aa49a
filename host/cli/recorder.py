"""`--record FOLDER`: the night's sound in clips that `hear` plays again, and what the host made of them."""

import json
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from ..audio.files import RecordingWriter
from ..audio.samples import RATE, Samples
from ..errors import UserError
from ..game.commands import EndGame, Everyone
from ..game.events import Repaired
from ..game.history import History
from ..language.canonical import canonical
from ..storage.rules_file import as_toml
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.notices import Changed, Heard, Notice, Said
from . import json_lines

CLIP_SECONDS = 60  # at least; a clip runs on to the next move
WARNING = "I am recording everything that is said tonight. It stays on this computer."


class Recorder:
    """`keep` is for the thread that listens, and the rest for the loop."""

    def __init__(self, parent: Path, lobby: Lobby, report: Callable[[str], None]) -> None:
        """Raises UserError when the folder cannot be written."""
        try:
            parent.mkdir(parents=True, exist_ok=True)
            self.folder = Path(tempfile.mkdtemp(dir=parent, prefix=f"{datetime.now():%Y-%m-%d-%H%M}-"))
        except OSError as error:
            raise UserError(f"Cannot record in {parent} ({error.strerror}). Name another folder.") from None
        self.is_on = True
        self._lobby, self._report = lobby, report
        self._lock = threading.Lock()
        self._host: Host | None = None
        self._is_cut_due = False
        self._number, self._samples = 1, 0
        self._sound: RecordingWriter | None = None
        lobby.notices.subscribe(self._notice)

    def announce(self) -> None:
        """Once the voice is there to say it."""
        self._lobby.notices.trouble(f"Recording to {self.folder}")
        self._lobby.notices.send(Said(WARNING, in_full=True))

    def keep(self, samples: Samples) -> None:
        with self._writing():
            if self.is_on:
                self._sound = self._sound or RecordingWriter(self._path(".wav"))
                self._sound.write(samples)
                self._samples += len(samples)

    def close(self) -> None:
        with self._lock:
            self.is_on = False
            if self._sound:
                self._sound.close()
            else:  # no sound came after the last cut
                for suffix in (".txt", ".toml"):
                    self._path(suffix).unlink(missing_ok=True)

    def _notice(self, notice: Notice) -> None:
        if not self.is_on:
            return
        with self._writing():
            if fields := json_lines.fields_of(notice):
                place = {"file": self._path(".wav").name, "at": round(self._samples / RATE, 1)}
                with (self.folder / "events.jsonl").open("a", encoding="utf-8") as events:
                    print(json.dumps(fields | place), file=events)
            if isinstance(notice, Heard) and notice.verdict == "act":
                # A tap has no words. It makes no sound either, so the next clip must start from its outcome.
                self._is_cut_due |= not notice.text or self._samples >= CLIP_SECONDS * RATE
            host = self._lobby.host
            if isinstance(notice, Changed) and host and (self._is_cut_due or host is not self._host):
                self._cut(host)

    def _cut(self, host: Host) -> None:
        self._host, self._is_cut_due = host, False
        if self._sound:
            self._sound.close()
            self._sound, self._number, self._samples = None, self._number + 1, 0
        arguments = [
            f"./{self._path('.wav').name}",
            f"--players={','.join(host.night.setup.players)}",
            f"--listen={host.attention.mode}",
            "--rules",
            f"./{self._path('.toml').name}",
            *(f"--after={line}" for line in _lines_of(host.night.history)),
            *(["--after=pause"] if host.attention.paused else []),
        ]
        self._path(".txt").write_text("\n".join(arguments) + "\n", encoding="utf-8")
        self._path(".toml").write_text(as_toml(host.night.setup.house), encoding="utf-8")

    def _path(self, suffix: str) -> Path:
        return self.folder / f"{self._number:03}{suffix}"

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """A full disk ends the recording, and not the game."""
        with self._lock:
            try:
                yield
            except (OSError, UserError):
                self.is_on = False
                self._report(
                    f"Recording has stopped, because {self.folder} cannot be written. Is the disk full?"
                )


def _lines_of(history: History) -> Iterator[str]:
    """What to say to reach this state."""
    for move in history.moves():
        yield canonical(move.command, move.before)
        needs_consent = any(isinstance(event, Repaired) and event.needs_consent for event in move.events)
        if needs_consent or isinstance(move.command, EndGame | Everyone):
            yield "yes"
