"""The sheets that the table's page asks for, because they are too costly to send with every view."""

from typing import get_args

from ..game import commands as c
from ..game.house_rules import differing
from ..game.state import Phase
from ..language import requests as r
from ..language.rule_book import read_back, rules_in_force
from . import repair_sheets
from .buttons import asking_first, group, menu, name_form, offer, tap
from .fields import fields_view
from .messages import BadMessage, NewNight, as_tap
from .play_buttons import own_choices
from .snapshot import Json, Snapshot
from .tallies import standing

_EDITS = (1, 2, 3, 4, 5, 6, 8, 10)
_TALLIES = range(21)
_COUNT_SECONDS = 10  # where the house has no time limit of its own


def asked_for(now: Snapshot, sheet: str) -> Json | None:
    """None for one that there is no more."""
    match sheet.split():
        case ["?more"]:
            return _more(now)
        case ["?rules"]:
            return _rules(now)
        case ["?set-up"]:
            hint = now.words("set_up_now" if now.state.phase is Phase.DEALING else "set_up_later")
            return {
                "title": now.words("set_up"),
                "hint": hint,
                "fields": fields_view(now.house, now.words),
                "menu": [{"id": "?nights 0", "label": now.words("nights")}, _new_night(now)],
            }
        case ["?player", seat] if number_in(seat) < len(now.state.players):
            return _player(now, number_in(seat))
        case ["?wrong-player"]:
            return repair_sheets.wrong_player_sheet(now)
        case ["?moves", skipped]:
            return repair_sheets.moves_sheet(now, number_in(skipped))
        case ["?move", number, time]:
            return repair_sheets.move_sheet(now, number_in(number), time)
        case ["?card", place]:
            return repair_sheets.card_sheet(now, number_in(place))
    return None


def number_in(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9):
        raise BadMessage("not a sheet")
    return int(text)


def _new_night(now: Snapshot) -> Json:
    words, names = now.words, ", ".join(now.state.players[seat].name for seat in now.state.playing)
    form = name_form("new night", words("new_night"), words("new_night_title"), as_tap(NewNight(names)))
    return form | {"hint": words("new_night_hint")}


def _player(now: Snapshot, seat: int) -> Json:
    words, name = now.words, now.state.players[seat].name
    buttons = own_choices(now, seat)
    if now.state.recall_queue[:1] != (seat,):
        buttons += offer(now, words("recall_now"), c.Recalls(seat), tone="gold")
    rename = tap(c.Rename(seat, name))
    buttons.append(name_form(f"rename {seat}", words("rename"), words("rename_title", name=name), rename))
    nickname = tap(c.Nickname(seat, ""))
    buttons.append(
        name_form(f"nickname {seat}", words("nickname"), words("nickname_title", name=name), nickname)
    )
    tallies = [b for n in _TALLIES for b in offer(now, str(n), c.SetTally(seat, n))]
    buttons += menu(f"set {seat}", words("set_tally"), words("set_tally_title", name=name), tallies)
    buttons += offer(now, words("drop_give"), c.DropGive(seat))
    buttons += offer(now, words("say_score"), r.Tell("score", seat))
    buttons += asking_first(now, "leave", c.Leave(seat))
    most = now.state.players[seat].game.total
    more = [b for n in _EDITS for b in offer(now, f"+{n}", c.Plus(seat, n))]
    fewer = [b for n in _EDITS if n <= most for b in offer(now, f"−{n}", c.Minus(seat, n))]
    groups = group(words("add_to"), more) + group(words("take_off"), fewer)
    shown = standing(now, seat)
    hint = " · ".join(filter(None, (f"{shown['total']} {shown['unit']}".lower(), str(shown["notes"]))))
    return {"title": name, "hint": hint, "menu": buttons, "groups": groups}


def _rules(now: Snapshot) -> Json:
    words = now.words
    buttons = offer(now, words("read_aloud"), r.Tell("rules"), tone="gold")
    subjects = [b for one in get_args(r.Subject) for b in offer(now, words(f"about_{one}"), r.Tell(one))]
    waiting = read_back(words.script, differing(now.state.rules, now.state.next_rules), now.state)
    return {
        "title": words("rules_title"),
        "hint": waiting and words.script.line("explain_next_deal", rules=waiting),
        "text": rules_in_force(words.script, now.state),
        "menu": [*buttons, {"id": "?set-up", "label": words("change_rules")}],
        "groups": group(words("explain_group"), subjects),
    }


def _more(now: Snapshot) -> Json:
    words = now.words
    chosen = (r.SetVerbosity(now.verbosity), r.SetListening(now.mode))

    def offers(**commands: c.Command) -> list[Json]:
        return [b for key, one in commands.items() for b in offer(now, words(key), one, chosen=one in chosen)]

    game = offers(pause=r.Pause(), resume=r.Resume(), deal_again=c.DealAgain(), everyone=c.Everyone())
    seconds = now.state.rules.look_seconds or _COUNT_SECONDS
    game += offer(now, words("count", seconds=words.amount(seconds, "second")), r.Count(seconds))
    game += [{"id": "?set-up", "label": words("set_up")}, {"id": "?recap", "label": words("recap")}]
    groups = {
        "game_group": game + asking_first(now, "end_game", c.EndGame()),
        "tell_group": offers(score=r.Tell("score"), repeat=r.Tell("repeat"), help=r.Tell("help")),
        "ask_group": offers(
            which_card=r.Tell("card"),
            whats_next=r.Tell("next"),
            which_row=r.Tell("row"),
            whose_turn=r.Tell("turn"),
            cards=r.Tell("cards"),
            why=r.Tell("why"),
            the_stakes=r.Tell("stakes"),
            who_drinks=r.Tell("drinks"),
        ),
        "voice_group": offers(
            quieter=r.AdjustVoice("quieter"),
            louder=r.AdjustVoice("louder"),
            slower=r.AdjustVoice("slower"),
            faster=r.AdjustVoice("faster"),
        ),
        "talk_group": offers(
            brief=r.SetVerbosity("brief"), normal=r.SetVerbosity("normal"), chatty=r.SetVerbosity("chatty")
        ),
        "listen_group": offers(
            always=r.SetListening("open"), after_host=r.SetListening("host"), push=r.SetListening("push")
        ),
    }
    return {
        "title": words("more"),
        "groups": [g for key, buttons in groups.items() for g in group(words(key), buttons)],
    }
