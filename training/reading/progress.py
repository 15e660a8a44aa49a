"""Where a stopped training run goes on from."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from .lines import Line


def progress_file(name: str, lines: Sequence[Line], options: object = None) -> Path:
    """Progress made with other lines, options or code has another name."""
    recipe = hashlib.sha256(repr(([line.checksum for line in lines], options)).encode())
    for source in sorted(Path(__file__).parent.glob("*.*")):
        recipe.update(source.read_bytes())
    folder = platformdirs.user_cache_path("pyramid-host-training", ensure_exists=True)
    return folder / f"{recipe.hexdigest()[:12]}-{name}"
