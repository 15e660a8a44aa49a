"""Where a stopped training run goes on from."""

import hashlib
from pathlib import Path
from typing import TypeVar

import platformdirs
import torch

Place = TypeVar("Place")


def progress_file(name: str, recipe: object) -> Path:
    """Progress made with another recipe, or other code or word lists, has another name."""
    digest = hashlib.sha256(repr(recipe).encode())
    for source in sorted(path for kind in ("*.py", "*.toml") for path in Path(__file__).parent.rglob(kind)):
        digest.update(source.read_bytes())
    folder = platformdirs.user_cache_path("pyramid-host-training", ensure_exists=True)
    return folder / f"{digest.hexdigest()[:12]}-{name}"


class Progress:
    def __init__(self, path: Path, taught: dict[str, torch.Tensor], optimiser: torch.optim.Optimizer) -> None:
        self._path, self._taught, self._optimiser = path, taught, optimiser

    def keep(self, place: object) -> None:
        draft = self._path.with_suffix(".draft")
        torch.save((place, self._taught, self._optimiser.state_dict()), draft)
        draft.replace(self._path)

    def restore(self, beginning: Place) -> Place:
        """Returns the place that was kept, if any was."""
        if not self._path.exists():
            return beginning
        place, taught, momentum = torch.load(self._path, "cpu")
        for name, weight in taught.items():
            self._taught[name].data.copy_(weight)
        self._optimiser.load_state_dict(momentum)
        return place

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)
