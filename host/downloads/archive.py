"""Unpacks a zipped model."""

import shutil
import zipfile
from pathlib import Path, PureWindowsPath


def unpack(archive: Path, folder: Path) -> list[Path]:
    """The files, unpacked without the one top folder that wraps everything. Raises BadZipFile."""
    with zipfile.ZipFile(archive) as zipped:
        # Windows' rules are the stricter: both slashes separate, and a drive letter is an anchor.
        paths = {entry: PureWindowsPath(entry.filename) for entry in zipped.infolist() if not entry.is_dir()}
        for entry, path in paths.items():
            if (
                not path.parts
                or path.anchor
                or any(":" in part or not part.strip(". ") for part in path.parts)
            ):
                raise zipfile.BadZipFile(f"{entry.filename!r} points outside the archive's folder")
        tops = {path.parts[0] for path in paths.values()}
        wrapped = len(tops) == 1 and all(len(path.parts) > 1 for path in paths.values())
        targets = [folder.joinpath(*path.parts[1:] if wrapped else path.parts) for path in paths.values()]
        for entry, target in zip(paths, targets, strict=True):
            target.parent.mkdir(parents=True, exist_ok=True)
            with zipped.open(entry) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
    return targets
