"""Buttons, described for the page. One either sends its `tap`, or opens the sheet with its `id`.

A sheet stays open for as long as the views hold a button with its id, so an id names what it is about.
One whose id starts with "?" is not in the view: the page asks `sheets.py` for it.
"""

from collections.abc import Callable
from typing import Literal

from ..game import commands as c
from ..game import events as e
from ..storage.codec import command_fields
from .colours import colour
from .snapshot import Json, Snapshot


def tap(command: c.Command) -> Json:
    return command_fields(command)


def offer(now: Snapshot, label: str, command: c.Command, **looks: object) -> list[Json]:
    """The button, if the command would be carried out."""
    return [{"label": label, "tap": tap(command), **looks}] if now.allows(command) else []


def in_place(buttons: list[Json], label: str) -> list[Json]:
    """A button that is not on offer keeps its place, so that its neighbours do not move."""
    return buttons or [{"label": label, "disabled": True}]


def menu(about: str, label: str, title: str, buttons: list[Json], **looks: object) -> list[Json]:
    return [{"id": about, "label": label, "title": title, "menu": buttons, **looks}] if buttons else []


def group(title: str, buttons: list[Json]) -> list[Json]:
    return [{"title": title, "menu": buttons}] if buttons else []


def for_each_player(now: Snapshot, command: Callable[[int], c.Command]) -> list[Json]:
    seats = range(len(now.state.players))
    return [b for seat in seats for b in offer(now, now.name(seat), command(seat), colour=colour(seat))]


def name_form(about: str, label: str, title: str, message: Json) -> Json:
    """The page puts what is typed in place of the message's own name or text."""
    field = "name" if "name" in message else "text"
    return {"id": about, "label": label, "title": title, "form": message, "field": field}


def pad(
    command: c.Command, count: int, suits: Literal["none", "optional", "needed"], **extras: object
) -> Json:
    """The page puts the cards that are picked in place of the command's own."""
    field = "cards" if isinstance(command, c.Show | c.Recall) else "card"
    return {"tap": tap(command), "field": field, "count": count, "suits": suits, **extras}


def asking_first(now: Snapshot, key: str, command: c.Command, **looks: object) -> list[Json]:
    """A button whose sheet says what the command would cancel."""
    if (events := now.outcome(command)) is None:
        return []
    words, name = now.words, "".join(map(now.name, command.seats))
    losses = [words(f"{key}_means", name=name), *_losses(now, command, events)]
    return [
        {
            "id": f"{key} {command.seats}",
            "label": words(key),
            "title": words(f"{key}_title", name=name),
            "text": " ".join(losses),
            "confirm": {"label": words(key), "tap": tap(command), "tone": "pink"},
            **looks,
        }
    ]


def _losses(now: Snapshot, command: c.Command, events: tuple[e.Event, ...]) -> list[str]:
    state, words = now.state, now.words

    def named(seats: list[int]) -> str:
        return words.script.listed([now.name(seat) for seat in dict.fromkeys(seats)])

    ending = isinstance(command, c.EndGame)
    theirs = [give for give in state.gives if ending or give.seat in command.seats]
    concerned = {
        "cancels_calls": [give.seat for give in theirs if give.challenged],
        "accepts_gives" if ending else "cancels_gives": [give.seat for give in theirs if not give.challenged],
        "cancels_recall": [seat for seat in state.recall_queue if ending or seat in command.seats],
    }
    losses = [words(key, names=named(seats)) for key, seats in concerned.items() if seats]
    losses += [words("cancels_penalty", amount=x.amount) for x in events if isinstance(x, e.PenaltyDropped)]
    if ending and state.cards_left:
        losses.append(words("cancels_cards", cards=words.amount(state.cards_left, "card")))
    if not ending and e.GameEnded() in events:
        losses.append(words("ends_game"))
    return losses
