"""The reader and the recogniser load at the same moment, each in a thread of its own."""

import subprocess
import sys

AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import numpy, pyramid_host.reading.prompt, pyramid_host.hearing.whisper

sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(2) as threads:
    names = "pyramid_host.hearing.whisper.vocabulary", "pyramid_host.reading.tokens"
    list(threads.map(import_module, names))
"""


def test_both_can_import_the_tokeniser_at_once():
    for _ in range(8):
        subprocess.run([sys.executable, "-c", AT_ONCE], check=True)
