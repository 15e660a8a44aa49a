"""What ./play does before the host starts, in scripts/setup.sh."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

SETUP = Path(__file__).parents[2] / "scripts" / "setup.sh"
BASH = shutil.which("bash")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def shell(code, **env):
    script = f'set -euo pipefail; source "$1"; bin=$(dirname "$2"); {code}'
    command = [BASH, "-c", script, "bash", SETUP, sys.executable]
    return subprocess.run(command, env=os.environ | {"PYTHON": ""} | env, capture_output=True, text=True)


def test_a_missing_wheel_is_not_blamed_on_the_connection():
    done = shell("pip_install --isolated --no-index no-such-wheel", PIP_CONFIG_FILE=os.devnull)
    assert done.returncode == 1 and "has no build for Python 3." in done.stderr
    assert "connection" not in done.stderr


def test_a_missing_connection_is():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code = f"pip_install --isolated --disable-pip-version-check --retries 1 -i {index} no-such-wheel"
        done = shell(code, PIP_CONFIG_FILE=os.devnull, no_proxy="127.0.0.1")
    assert done.returncode == 1 and "Check the connection" in done.stderr


def test_windows_launcher_is_tried_when_there_is_no_python(tmp_path):
    (tmp_path / "py").write_text(f'#!{BASH}\nshift; exec "{sys.executable}" "$@"\n')
    (tmp_path / "py").chmod(0o755)
    assert shell(f'PATH="{tmp_path}"; find_python').stdout == sys.executable


def test_a_python_that_was_named_is_never_passed_over():
    assert shell("find_python", PYTHON=sys.executable).stdout == sys.executable
    assert shell("find_python", PYTHON="no-such-python").returncode != 0
