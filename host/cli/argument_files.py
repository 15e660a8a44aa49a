"""`@FILE.txt` stands for the arguments in that file, one a line. `--record` writes them, for `hear`."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import UserError
from ..storage.stored import check_size, read_start
from ..storage.text import decode

_MAX_BYTES = 1_000_000


def expanded(arguments: list[str]) -> Iterator[str]:
    for argument in arguments:
        if argument.startswith("@") and argument.lower().endswith(".txt"):
            yield from _read(Path(argument[1:]).expanduser())
        else:
            yield argument


def _read(path: Path) -> list[str]:
    """A line that starts with ./ names a file beside this one, so that their folder can be moved."""
    try:
        check_size(data := read_start(path, _MAX_BYTES), _MAX_BYTES)
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}). Name a .txt file from --record.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    lines = [line.strip() for line in decode(data).split("\n")]
    return [str(path.parent / line) if line.startswith("./") else line for line in lines if line]
