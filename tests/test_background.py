import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_ctrl_c_stops_a_program_that_a_test_starts():
    assert subprocess.run(["sh", "-c", "kill -INT $$"]).returncode == -signal.SIGINT


def test_that_holds_when_the_tests_run_in_the_background(tmp_path):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path}",
        __file__,
        "-k",
        "ctrl_c",
    ]
    done = subprocess.run(["sh", "-c", '"$@" & wait $!', "sh", *command], capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout
