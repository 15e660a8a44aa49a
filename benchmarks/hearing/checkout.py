"""Runs the host of any checkout with this Python's packages: python checkout.py FOLDER ARGUMENT..."""

import hashlib
import importlib.util
import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import platformdirs

HERE = Path(__file__).parents[2]
_PACKAGES = {"pyramid_host": "host", "pyramid_host.grammars": "grammars", "pyramid_host.models": "models"}


def use(checkout: Path) -> None:
    """Call it before anything of the host's is imported."""
    assert "pyramid_host" not in sys.modules
    os.environ.update(own_models(checkout))
    for name, folder in _PACKAGES.items():
        spec = importlib.util.spec_from_file_location(name, checkout / folder / "__init__.py")
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])


def own_models(checkout: Path) -> dict[str, str]:
    """An environment that keeps another checkout's downloads apart: one name may be another model there."""
    folder = platformdirs.user_cache_path("pyramid-host-benchmark") / "models"
    return {} if checkout.resolve() == HERE.resolve() else {"PYRAMID_HOST_MODELS": str(folder)}


def version(checkout: Path) -> str:
    """Changes with anything that could change what the host hears."""
    digest = hashlib.sha256()
    for folder in _PACKAGES.values():
        for path in sorted((checkout / folder).rglob("*.*")):
            if not {"__pycache__", "screen", "terminal"} & set(path.relative_to(checkout).parts):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def found(folder_or_commit: str, cache: Path) -> Path:
    if Path(folder_or_commit, "host").is_dir():
        return Path(folder_or_commit).resolve()
    git = subprocess.run(
        ["git", "archive", folder_or_commit, *_PACKAGES.values()], cwd=HERE, capture_output=True
    )
    if git.returncode:
        raise SystemExit(f"{folder_or_commit} is neither a checkout nor a commit of this one.")
    with tarfile.open(fileobj=io.BytesIO(git.stdout)) as archive:
        folder = cache / "checkouts" / archive.pax_headers["comment"]
        archive.extractall(folder, filter="data")
    return folder


if __name__ == "__main__":
    use(Path(sys.argv.pop(1)))
    from pyramid_host.cli.main import main

    sys.exit(main())
