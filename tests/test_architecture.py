"""Imports point one way, the game stays pure, and every outside package is declared."""

import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
HOST = ROOT / "host"

# A folder imports only from lower layers. Folders in one layer know nothing of each other.
LAYERS = [
    {"errors", "game"},
    {"audio", "downloads", "language"},
    {"networks"},
    {"hearing", "storage", "voice"},
    {"reading"},
    {"table"},
    {"screen", "terminal"},
    {"cli"},
]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}
PURE = {"collections", "dataclasses", "enum", "functools", "itertools", "math", "msgspec", "typing"}


def imports(path):
    """Each name that a file imports, split at its dots. Imports inside functions count too."""
    package = ".".join(["pyramid_host", *path.relative_to(HOST).parent.parts])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


def folder_of(path):
    return path.relative_to(HOST).parts[0].removesuffix(".py")


SOURCES = [path for path in HOST.rglob("*.py") if path != HOST / "__init__.py"]
IMPORTS = [(path, name) for path in SOURCES for name in imports(path)]


def test_every_folder_has_a_layer():
    assert {folder_of(path) for path in SOURCES} == set(HEIGHT)


def test_imports_point_down():
    wrong = [
        f"{path.relative_to(ROOT)} imports {name[1]}"
        for path, name in IMPORTS
        if name[0] == "pyramid_host"
        and name[1] != folder_of(path)
        and HEIGHT[name[1]] >= HEIGHT[folder_of(path)]
    ]
    assert wrong == []


def test_the_audio_modules_import_in_no_circle():
    sorter = TopologicalSorter()
    for path, name in IMPORTS:
        if folder_of(path) == "audio" and name[:2] == ["pyramid_host", "audio"]:
            sorter.add(path.stem, name[2])
    order = list(sorter.static_order())
    assert order.index("streams") < order.index("watcher")


def test_the_game_imports_no_clock_audio_files_or_english():
    outside = {n[0] for path, n in IMPORTS if folder_of(path) == "game" and n[:2] != ["pyramid_host", "game"]}
    assert outside <= PURE


def test_the_game_does_no_input_or_output():
    nodes = [node for path in (HOST / "game").glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    assert not {node.id for node in nodes if isinstance(node, ast.Name)} & {"input", "open", "print"}


def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in project["dependencies"]}
    imported = {name[0] for _, name in IMPORTS} - sys.stdlib_module_names - {"pyramid_host"}
    assert imported - declared == set(project["optional-dependencies"])  # an extra is named for its module
