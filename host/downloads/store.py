"""The models on this computer.

In the models folder, NAME/ is a downloaded model and appears only once it is whole. NAME.folder holds
the path of a folder of the user's own, and NAME.failed holds why the last download failed.
"""

import os
import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from ..errors import UserError
from . import archive, catalogue, checksums, converted
from .catalogue import Model

DAY = 24 * 3600
RETRY_AFTER = 7 * DAY


def root() -> Path:
    chosen = os.environ.get("PYRAMID_HOST_MODELS")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("pyramid-host", appauthor=False) / "models"


def find(name: str) -> Path | None:
    """The model's folder, if it is at hand. Never touches the network."""
    model = catalogue.model(name)
    own = own_folder(name)
    if own and not _missing(model, own):
        return own
    folder = root() / name
    return None if _missing(model, folder) or _wrong_size(model, folder) else folder


def fetch(name: str, *, retry_failed: bool = True, progress: bool = True) -> Path:
    """The model's folder, downloaded first if need be."""
    if folder := find(name):
        return folder
    fix = f"Check the connection, then run: pyramid-host models download {name}"
    if not retry_failed and (cause := _recent_failure(name)):
        raise UserError(f"{name} could not be downloaded last time ({cause}). {fix}")

    from . import hub  # slow to import, and most starts need no download

    with _writing():
        try:
            _install(catalogue.model(name), progress)
        except (hub.DownloadError, zipfile.BadZipFile) as error:
            (root() / f"{name}.failed").write_text(str(error), encoding="utf-8")
            raise UserError(f"Could not download {name} ({error}). {fix}") from error
        (root() / f"{name}.failed").unlink(missing_ok=True)
    return root() / name


def own_folder(name: str) -> Path | None:
    try:
        return Path((root() / f"{name}.folder").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None


def add(name: str, folder: Path) -> None:
    """Use a folder of the user's own for this model."""
    model = catalogue.model(name)
    folder = folder.expanduser().resolve()
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Name the folder that holds the unpacked model.")
    if folder.is_relative_to(root().resolve()):
        raise UserError(f"{folder} is among the downloads, which get deleted. Move it elsewhere first.")
    if missing := _missing(model, folder):
        raise UserError(f"{folder} has no {', '.join(missing)}. Name the folder that holds those files.")
    with _writing():
        (root() / f"{name}.folder").write_text(str(folder), encoding="utf-8")


def verify(name: str) -> list[str]:
    """The files that are missing or changed. A folder of the user's own has no checksums to match."""
    model = catalogue.model(name)
    if own := own_folder(name):
        return _missing(model, own)
    folder = root() / name
    published = {file.name: file.sha256 for file in model.files if file.name in model.needs}
    return _missing(model, folder) or checksums.changed(folder, published)


def verify_converted(name: str) -> list[str]:
    """Likewise for what was made from it here, which can be made again without a download."""
    return [path.relative_to(root() / name).as_posix() for path in converted.damaged_files(root() / name)]


def mend(name: str) -> Path:
    """Like `fetch`, after dropping whatever is damaged."""
    if is_stored(name) and verify(name):
        remove(name)
    with _writing():
        converted.drop_damaged(root() / name)
    return fetch(name)


def is_stored(name: str) -> bool:
    """Whether anything of the model is here, usable or not."""
    return own_folder(name) is not None or (root() / catalogue.model(name).name).exists()


def remove(name: str) -> None:
    """Delete the download, and forget (but keep) a folder of the user's own."""
    catalogue.model(name)
    with _writing():
        for note in ("folder", "failed"):
            (root() / f"{name}.{note}").unlink(missing_ok=True)
        _delete(root() / name)


def _install(model: Model, progress: bool) -> None:
    from . import hub

    _sweep()
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=root()) as scratch:
        folder = Path(scratch) / model.name
        folder.mkdir()
        hub.download(model, folder, progress=progress)
        installed: dict[str, str | None] = {file.name: file.sha256 for file in model.files}
        for zipped in list(folder.glob("*.zip")):
            archive.unpack(zipped, folder)
            zipped.unlink()
            installed = checksums.measure(folder)  # the zip is not kept
        if missing := _missing(model, folder):
            raise hub.DownloadError(f"the archive has no {', '.join(missing)}")
        checksums.write(folder, installed)
        if find(model.name) is None:  # another host may have finished the same download meanwhile
            _delete(root() / model.name)
            folder.rename(root() / model.name)


def _delete(folder: Path) -> None:
    # Moved aside first, so that a deletion that stops halfway leaves no half model.
    if folder.exists():
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=root()) as scratch:
            folder.rename(Path(scratch) / folder.name)


def _sweep() -> None:
    """Delete what killed downloads left behind."""
    for leftover in root().glob(".partial-*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > DAY:
                shutil.rmtree(leftover)


def _recent_failure(name: str) -> str | None:
    note = root() / f"{name}.failed"
    with suppress(OSError):
        if time.time() - note.stat().st_mtime < RETRY_AFTER:
            return note.read_text(encoding="utf-8", errors="replace")
    return None


def _missing(model: Model, folder: Path) -> list[str]:
    return [path for path in model.needs if not (folder / path).is_file()]


def _wrong_size(model: Model, folder: Path) -> bool:
    kept = [file for file in model.files if file.name in model.needs]
    return any((folder / file.name).stat().st_size != file.size for file in kept)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        root().mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise UserError(
            f"Cannot write to {root()} ({error.strerror or error}). "
            "Make room there, or set PYRAMID_HOST_MODELS to another folder."
        ) from error
