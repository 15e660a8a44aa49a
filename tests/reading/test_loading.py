"""The reader and the recogniser load at the same moment, each in a thread of its own."""

import subprocess
import sys

import pytest

MODULES = ("pyramid_host.hearing.whisper.vocabulary", "pyramid_host.reading.tokens")
# The second import begins while the first is in the middle of the tokeniser's package.
AT_ONCE = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

thread, second = ThreadPoolExecutor(1), []

def meanwhile(event, arguments):
    if event == "import" and arguments[0].startswith("tokenizers.") and "tokenizers" in sys.modules:
        if not second:
            second.append(None)
            second.append(thread.submit(import_module, sys.argv[2]))
            time.sleep(1)

sys.addaudithook(meanwhile)
import_module(sys.argv[1])
second[1].result()
"""


@pytest.mark.parametrize("order", [MODULES, MODULES[::-1]])
def test_both_can_import_the_tokeniser_at_once(order):
    subprocess.run([sys.executable, "-c", AT_ONCE, *order], check=True)
