"""The wheel holds all that the host needs, and works away from the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = {"host": "pyramid_host", "grammars": "pyramid_host/grammars", "models": "pyramid_host/models"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked. It is built from a copy, which keeps the checkout clean."""
    pytest.importorskip("setuptools", minversion="77")
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*-py3-none-any.whl"))) as wheel:
        wheel.extractall(target)
    return target


def test_the_wheel_claims_one_name(installed):
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["pyramid_host"]


def test_the_wheel_holds_all_code_and_data(installed):
    wanted = [
        Path(name) / path.relative_to(ROOT / folder)
        for folder, name in FOLDERS.items()
        for path in (ROOT / folder).rglob("[!.]*.*")
        if path.suffix != ".pyc"
    ]
    assert Path("pyramid_host/screen/page/table.html") in wanted
    assert [path for path in wanted if not (installed / path).is_file()] == []


def test_the_wheel_hosts_a_game_from_another_folder(installed, tmp_path):
    # -S leaves out the editable install, so the checkout cannot stand in for a missing file.
    main = "import sys; from pyramid_host.cli.main import main; sys.exit(main())"
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", main, "Alice", "Bob", "--typed", "--mute", "--json"],
        input=b"flip seven\nAlice drinks\nflip king\n",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(installed), *site.getsitepackages()])},
    )
    assert json.loads(output.splitlines()[-1])["sips"] == {"Alice": 1, "Bob": 0}
