"""The models on this computer.

In the models folder, NAME/ is a download, which is used only while every file matches its checksum. So one
that was cut off and one that was damaged later are mended in the same way. NAME.folder holds the path of a
folder of the user's own.
"""

import logging
import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from ..errors import UserError
from . import archive, catalogue, checksums, converted
from .catalogue import Model

_log = logging.getLogger(__name__)


def root() -> Path:
    chosen = os.environ.get("PYRAMID_HOST_MODELS")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("pyramid-host", appauthor=False) / "models"


def find(name: str) -> Path | None:
    """The model's folder, if it is here and whole. Never touches the network."""
    model = catalogue.model(name)
    own = own_folder(name)
    if own and not _missing(model, own):
        return own
    return None if _faults(model) else root() / name


def fetch(name: str, *, progress: bool = True) -> Path:
    """The model's folder, after downloading whatever is missing or damaged."""
    if folder := find(name):
        return folder

    from . import hub  # slow to import, and most starts need no download

    model, folder = catalogue.model(name), root() / name
    faults = ", ".join(_faults(model))
    state = f"{name} is damaged, half downloaded or outdated ({faults}). " if folder.exists() else ""
    with _writing():
        try:
            hub.check_connection(model)
            _log.info("%sDownloading %s", state, name)
            with checksums.one_writer(folder):
                if _faults(model):  # or another host has just finished it
                    _install(model, folder, progress)
        except (hub.DownloadError, zipfile.BadZipFile) as error:
            if not any(path.stat().st_size for path in folder.rglob("*")):
                shutil.rmtree(folder, ignore_errors=True)  # or a download that never began would seem damaged
            raise UserError(
                f"{state}Could not download {name} ({error}). "
                f"Check the connection, then start again or run: pyramid-host models download {name}"
            ) from error
    return folder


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
    return _missing(model, own) if (own := own_folder(name)) else _faults(model)


def verify_converted(name: str) -> list[str]:
    """Likewise for what was made from it here, which can be made again without a download."""
    return [path.relative_to(root() / name).as_posix() for path in converted.damaged_files(root() / name)]


def mend(name: str) -> Path:
    """Like `fetch`, after dropping damaged conversions, and a folder of the user's own that lacks files."""
    with _writing():
        if own_folder(name) and verify(name):
            (root() / f"{name}.folder").unlink()
        converted.drop_damaged(root() / name)
    return fetch(name)


def is_stored(name: str) -> bool:
    """Whether anything of the model is here, usable or not."""
    return own_folder(name) is not None or (root() / catalogue.model(name).name).exists()


def remove(name: str) -> None:
    """Delete the download, and forget (but keep) a folder of the user's own."""
    catalogue.model(name)
    with _writing():
        (root() / f"{name}.folder").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.rmtree(root() / name)


def _install(model: Model, folder: Path, progress: bool) -> None:
    from . import hub

    wanted = [file for file in model.files if checksums.sha256(folder / file.name) != file.sha256]
    hub.download(model, wanted, folder, progress=progress)
    paths = [folder / file.name for file in model.files]
    zips = [path for path in paths if path.suffix == ".zip"]
    checksums.write(folder, [path for zipped in zips for path in archive.unpack(zipped, folder)] or paths)
    if missing := _missing(model, folder):
        raise hub.DownloadError(f"the archive has no {', '.join(missing)}")
    for zipped in zips:
        with suppress(PermissionError):  # a virus scanner may still have it
            zipped.unlink()


def _faults(model: Model) -> list[str]:
    """An archive's files have no published checksums, so the folder keeps theirs."""
    folder = root() / model.name
    published = {file.name: file.sha256 for file in model.files if file.name in model.needs}
    return _missing(model, folder) or checksums.changed(folder, published)


def _missing(model: Model, folder: Path) -> list[str]:
    return [path for path in model.needs if not (folder / path).is_file()]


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
