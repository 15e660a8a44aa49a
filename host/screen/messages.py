"""What a page can send, read strictly. Private to the page: none of this is an API."""

import json
from dataclasses import dataclass
from typing import Any

import msgspec

from ..game import commands as c
from ..storage.codec import read_command

MAX_MESSAGE_BYTES = 8192


class BadMessage(ValueError):
    """No page of ours would have sent it."""


class _Message(msgspec.Struct, frozen=True, tag=True, tag_field="do", forbid_unknown_fields=True):
    pass


class AddGuests(_Message, frozen=True):
    """Before the night or during it."""

    text: str


class NewNight(_Message, frozen=True):
    """For these players, by the rules of the night that is on."""

    text: str


class RenameGuest(_Message, frozen=True):
    old: str
    name: str


class MoveGuestUp(_Message, frozen=True):
    guest: str


class RemoveGuest(_Message, frozen=True):
    guest: str


class Choose(_Message, frozen=True):
    """The game, a rule or a limit, before the night or during it."""

    key: str
    value: Any


class Start(_Message, frozen=True):
    pass


class CarryOn(_Message, frozen=True):
    night: str  # its file's name
    with_changes: bool = False


class Open(_Message, frozen=True):
    """Asks for a sheet that does not come with the view."""

    sheet: str


class SwitchPhones(_Message, frozen=True):
    on: bool


class PushToTalk(_Message, frozen=True):
    """The push-to-talk key is down."""


@dataclass(frozen=True)
class Tap:
    view: int  # the snapshot that it was made on
    command: c.Command


NameList = AddGuests | NewNight
SetUpMessage = NameList | RenameGuest | MoveGuestUp | RemoveGuest | Choose | Start | CarryOn
_Other = SetUpMessage | Open | SwitchPhones | PushToTalk
Message = Tap | _Other


class Envelope(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: int | None  # to answer it by
    view: int
    beat: float  # the host's clock, as the page last heard it
    message: dict[str, Any]

    def read(self) -> Message:
        """Raises BadMessage, and UserError for a name that will not do."""
        try:
            if self.message.get("do") not in c.KINDS:
                other: Message = msgspec.convert(self.message, _Other)
                return other
            command = read_command(self.message)
        except (ValueError, TypeError, msgspec.MsgspecError) as error:
            raise BadMessage("not a message") from error
        return Tap(self.view, command)


def open_envelope(text: str) -> Envelope:
    try:
        return msgspec.convert(json.loads(text), Envelope)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise BadMessage("not an envelope") from error


def as_tap(message: _Message) -> dict[str, object]:
    tap: dict[str, object] = msgspec.to_builtins(message)
    return tap
