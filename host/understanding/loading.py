"""The model of meaning, loaded once in a process and only when a line needs it."""

import threading
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ..downloads import catalogue, store
from ..errors import UserError
from .stage import Setting, Stage
from .tokens import Tokeniser

if TYPE_CHECKING:
    from .minilm import MiniLM
    from .word_pairs import WordPairs

NAME = "minilm"
_downloading = threading.Event()
_one_loader = threading.Lock()


class Loaded(NamedTuple):
    tokeniser: Tokeniser
    network: "MiniLM"
    word_pairs: "WordPairs"


def model() -> Loaded | None:
    """None while `prepare` is still downloading it. Raises UserError when it cannot be had."""
    if _downloading.is_set():
        return None
    with _one_loader:
        loaded = _loaded()
    if isinstance(loaded, UserError):
        raise loaded
    return loaded


def prepare() -> None:
    """Loads in the background, so that the first spoken line does not wait."""

    def load() -> None:
        with _one_loader:
            _loaded()
        _downloading.clear()

    if store.find(NAME) is None:
        _downloading.set()
    threading.Thread(target=load, name="understanding", daemon=True).start()


@cache
def _loaded() -> Loaded | UserError:
    from safetensors import SafetensorError

    from .minilm import MiniLM  # numpy is slow to import, and canonical lines do without
    from .word_pairs import WordPairs

    try:
        folder = store.fetch(NAME, progress=False)
        network = MiniLM(folder, catalogue.adapter(NAME))
        tokeniser = Tokeniser(folder)
        tokeniser([], Setting(Stage.START))  # a folder of the user's own has no checksums, so it is tried out
        return Loaded(tokeniser, network, WordPairs(catalogue.adapter("word-pairs")))
    except UserError as error:
        return error
    except (OSError, ValueError, KeyError, SafetensorError):
        return UserError(f"{NAME} is damaged. Get it afresh after: pyramid-host models remove {NAME}")
