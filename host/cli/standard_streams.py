"""Makes standard input, output and error safe to use, however the host was started."""

import faulthandler
import io
import os
import sys


def prepare_streams() -> None:
    _fill_closed()
    if not (
        "importtime" in sys._xoptions or os.environ.get("PYTHONPROFILEIMPORTTIME")
    ):  # it prints from C too
        _keep_libraries_off_standard_error()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows defaults to a code page that cannot hold every name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _fill_closed() -> None:
    """Or the next file opened, which may be the saved night, would get a closed stream's number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, encoding="utf-8")  # noqa: PTH123, SIM115
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)


def _keep_libraries_off_standard_error() -> None:
    """ALSA, PortAudio and the MP3 decoder print to descriptor 2 from C, at any moment, over the game."""
    sys.stderr = os.fdopen(os.dup(sys.stderr.fileno()), "w", buffering=1, encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)
    if os.name == "posix":  # on Windows it also reports faults that drivers catch themselves
        faulthandler.enable(sys.stderr)  # so that a crash in one of them is still seen
