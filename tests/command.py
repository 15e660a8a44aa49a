"""Runs the real command, as a user would."""

import json
import subprocess
import sys
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("pyramid-host"))


def run(*arguments, stdin="", **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [COMMAND, *map(str, arguments)], input=data, capture_output=True, timeout=300, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def events(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def acted(events):
    return [event["command"] for event in events if event["event"] == "heard" and event["verdict"] == "act"]


def said(events):
    return " ".join(event["text"] for event in events if event["event"] == "said")
