"""The reader's network, loaded once in a process and only when a line needs it."""

import threading
from functools import cache
from typing import TYPE_CHECKING

from ..downloads import catalogue, store
from ..errors import UserError

if TYPE_CHECKING:
    from .network import Network

NAME = "minilm"
_downloading = threading.Event()
_one_loader = threading.Lock()


def network() -> "Network | UserError | None":
    """None while `prepare` is still downloading it."""
    if _downloading.is_set():
        return None
    with _one_loader:
        return _loaded()


def prepare() -> None:
    """Loads in the background, so that the first spoken line does not wait."""

    def load() -> None:
        with _one_loader:
            _loaded()
        _downloading.clear()

    if store.find(NAME) is None:
        _downloading.set()
    threading.Thread(target=load, name="reading", daemon=True).start()


@cache
def _loaded() -> "Network | UserError":
    try:
        folder = store.fetch(NAME, progress=False)
        from .network import Network  # slow to import, and canonical lines do without

        return Network(folder, catalogue.adapter(NAME), catalogue.adapter("word-pairs"), store.root() / NAME)
    except UserError as error:
        return error
    except Exception:  # the errors of ONNX Runtime and of the tokeniser share no base of their own
        return UserError(f"{NAME} is damaged. Get it afresh after: pyramid-host models remove {NAME}")
