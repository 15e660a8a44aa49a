"""The phones' port. Its address is kept on disk while phones are on, so that they outlast a restart."""

import contextlib
import secrets
import time
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec

from ..storage.home import home
from ..table.lobby import RECENT_HOURS
from .invitation import invitations
from .pages import Pages
from .port import Port, bind
from .routes import site


class _Address(msgspec.Struct):
    port: Annotated[int, msgspec.Meta(ge=1, le=65536)]
    token: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{22}\Z")]
    night: float | None = None  # when the night that it served began


class Phones:
    """Used on the server's thread."""

    def __init__(self, pages: Pages, usual_port: int) -> None:
        self._pages = pages
        self._usual_port = usual_port
        self._file = home() / "phones.json"
        self._address = _recent_address(self._file)
        self._night: float | None = None
        self._port: Port | None = None

    def follow(self, night: float) -> None:
        """A night that is taken up again gets its phones back."""
        if night != self._night:
            self._night = night
            if self._port or (self._address and self._address.night == night):
                self.switch_on()

    def switch_on(self) -> None:
        """Raises UserError when no port can be had."""
        address = self._address = self._address or _Address(self._usual_port, secrets.token_urlsafe(16))
        if self._port is None:
            bound = bind("0.0.0.0", address.port, or_any=True)
            address.port = bound.getsockname()[1]
            attend = partial(self._pages.attend, is_phone=True)
            self._port = Port(site("phone.html", attend, address.token), bound)
            self._pages.tell_tables("invitations", invitations(address.port, address.token))
        address.night = self._night or address.night
        with contextlib.suppress(OSError):  # then phones scan again; the journal reports a bad disk
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._file.write_bytes(msgspec.json.encode(address))

    async def switch_off(self) -> None:
        """For good: the code that was given out stops working."""
        self._address = None
        with contextlib.suppress(OSError):
            self._file.unlink()
        await self.close()

    async def close(self) -> None:
        if self._port:
            port, self._port = self._port, None
            self._pages.tell_tables("invitations", None)
            await port.stop()


def _recent_address(file: Path) -> _Address | None:
    with contextlib.suppress(OSError, msgspec.MsgspecError):
        if time.time() - file.stat().st_mtime < RECENT_HOURS * 3600:
            return msgspec.json.decode(file.read_bytes(), type=_Address)
    return None
