"""Carries out, on the loop, what a page has asked for. A UserError is for that page alone."""

from collections.abc import Callable
from functools import partial

from ..errors import UserError
from ..game.commands import Command, Join, SetRules
from ..game.rules import with_rows
from ..language.names import clean_names, names_between_commas
from ..storage.house import check_table
from ..table.host import Host
from ..table.lobby import Lobby
from .carry_on import carry_on, nights_sheet
from .fields import with_choice
from .messages import AddGuests, CarryOn, Choose, NameList, NewNight, SetUpMessage, Tap
from .name_lists import question_about
from .phone_view import speaks_for
from .set_up import SetUpPage
from .sheets import asked_for, number_in
from .snapshot import Json
from .snapshots import Snapshots
from .staleness import still_means_the_same
from .words import plain


class Taps:
    def __init__(self, lobby: Lobby, snapshots: Snapshots) -> None:
        self._lobby = lobby
        self._snapshots = snapshots
        self._set_up = SetUpPage(lobby)

    def carry_out(
        self, message: Tap | SetUpMessage, *, is_phone: bool = False, seat: int | None = None
    ) -> Json | None:
        """Returns a sheet, if there is something to ask first."""
        host = self._lobby.host
        if isinstance(message, NameList) and (question := question_about(message)):
            return question
        if host is None and not isinstance(message, Tap):
            self._set_up.take(message)
        elif host is None:
            raise UserError(plain("too_late"))
        else:
            self._during_the_night(message, host, is_phone, seat)
        return None

    def _during_the_night(
        self, message: Tap | SetUpMessage, host: Host, is_phone: bool, seat: int | None
    ) -> None:
        match message:
            case Tap():
                self._obey(message, host, is_phone, seat)
            case AddGuests(text):
                self._have_done(host, *map(Join, clean_names(names_between_commas(text))))
            case NewNight(text):
                self._lobby.start_another(names_between_commas(text), host.night.house)
            case Choose():
                _change_rule(message, host)
            case CarryOn():
                carry_on(message, self._lobby)
            case _:
                raise UserError(plain("too_late"))

    def sheet_maker(self, sheet: str) -> Callable[[], Json | None]:
        """The making may be slow, so it is left to another thread."""
        host, (kind, _, skipped) = self._lobby.host, sheet.partition(" ")
        if kind == "?nights":
            return partial(nights_sheet, self._lobby, number_in(skipped))
        if host is None:
            return lambda: None
        if sheet == "?recap":
            recap: Json = {"title": plain("recap_title"), "html": self._snapshots.recap(host)}
            return lambda: recap
        return partial(asked_for, self._snapshots.take(host), sheet)

    def _obey(self, tap: Tap, host: Host, is_phone: bool, seat: int | None) -> None:
        shown = self._snapshots.published.get(tap.view)
        if shown is None:
            raise UserError(plain("too_late"))
        if is_phone and not speaks_for(seat, tap.command, shown.snapshot.state):
            raise UserError(plain("not_yours"))
        if (seat, tap.command) in shown.tapped:
            return  # the same tap again
        if not still_means_the_same(tap.command, shown.snapshot, self._snapshots.take(host)):
            raise UserError(plain("too_late"))
        self._have_done(host, tap.command)
        shown.tapped.add((seat, tap.command))

    def _have_done(self, host: Host, *commands: Command) -> None:
        host.obey(commands)
        if commands and (refusal := self._snapshots.captions.refusal):
            raise UserError(refusal)


def _change_rule(choice: Choose, host: Host) -> None:
    house, state = with_choice(host.night.house, choice), host.state
    rulebook = tuple(house.rules if rules.game == house.rules.game else rules for rules in state.rulebook)
    if choice.key == "rows":
        rulebook = with_rows(rulebook, house.rules.rows)
    if rulebook == state.rulebook:
        host.obey((SetRules(care=house.care, water_minutes=house.water_minutes),))
    else:
        check_table(house, len(state.playing))
        host.obey((SetRules(rulebook),))
