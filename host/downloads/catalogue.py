"""Which models there are, and what their files must be."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path, PurePosixPath

from ..errors import UserError


@dataclass(frozen=True)
class File:
    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


@dataclass(frozen=True)
class Model:
    name: str
    about: str
    source: str
    revision: str
    licence: str
    files: tuple[File, ...]
    needs: tuple[str, ...]  # what a usable folder holds

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@cache
def models() -> dict[str, Model]:
    text = resources.files("pyramid_host.models").joinpath("catalogue.toml").read_text(encoding="utf-8")
    found = {}
    for name, entry in tomllib.loads(text).items():
        files = tuple(File(**file) for file in entry.pop("files"))
        needs = tuple(entry.pop("needs", [file.name for file in files]))
        found[name] = Model(name=name, files=files, needs=needs, **entry)
    return found


def model(name: str) -> Model:
    if name not in models():
        raise UserError(f"There is no model called {name!r}. Choose from: {', '.join(models())}.")
    return models()[name]


def adapter(name: str) -> Path:
    """What this project has taught a model. It is small, and comes with the package."""
    return Path(str(resources.files("pyramid_host.models").joinpath(f"{name}.npz")))
