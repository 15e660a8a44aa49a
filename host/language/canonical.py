"""The one wording of each command that `--json` reports and that always works when typed."""

from ..game import commands as c
from ..game.cards import SUITS, Card
from ..game.state import State
from . import requests as r
from .grammar import shipped

_FIXED: dict[c.Command, str] = {
    c.Accept(): "cheers",
    c.Challenge(): "bullshit",
    c.Pass(): "I pass",
    c.Proved(): "proved",
    c.Busted(): "busted",
    c.NextCard(): "next card",
    c.Misses(0): "all correct",
    c.DealAgain(): "deal again",
    c.EndGame(): "end game",
    c.Yes(): "yes",
    c.No(): "no",
    c.Undo(): "undo",
    c.Redo(): "redo",
    r.Pause(): "pause",
    r.Resume(): "resume",
    r.Tell("rules"): "explain the rules",
    r.SetVerbosity("brief"): "be brief",
    r.SetVerbosity("normal"): "talk normally",
    r.SetVerbosity("chatty"): "be chatty",
    r.SetListening("open"): "open mode",
    r.SetListening("host"): "host mode",
    r.SetListening("push"): "push to talk",
}
_ABOUT_A_PLAYER: dict[type[c.Command], str] = {
    c.Accept: "{} accepts",
    c.Challenge: "{} calls bullshit",
    c.Pass: "{} passes",
    c.Redirect: "no {}",
    c.NameGiver: "{}",
    c.Rejoin: "{} joins",
    c.SitOut: "{} sits out",
    c.Leave: "{} leaves",
    c.ForPoints: "{} plays for points",
    c.ForSips: "{} plays for sips",
    r.Pick: "{}",
}


def canonical(command: c.Command, state: State) -> str:
    names = [player.name for player in state.players]
    if command == c.Accept() and state.unanswered:
        command = c.Accept(state.unanswered[-1].seat)
    match command:
        case _ if command in _FIXED:
            return _FIXED[command]
        case c.Flip(card):
            return f"flip {card_words(card)}"
        case c.Give(targets, giver):
            listed = " and ".join(names[seat] for seat in targets)
            if giver is not None:
                return f"{names[giver]} gives {listed}"
            return f"{listed} drinks" if len(targets) == 1 else f"{listed} drink"
        case c.Show(cards):
            return "show " + " and ".join(rank_word(card.rank) for card in cards)
        case c.Recall(cards):
            return " ".join(
                card_words(card if state.rules.recall_suits else Card(card.rank)) for card in cards
            )
        case c.Misses(count):
            return f"{_word('count', count)} wrong"
        case c.NewGame(game):
            return f"play {game}"
        case c.Join(name):
            return f"{name} joins"
        case c.Rename(seat, name):
            return f"rename {names[seat]} to {name}"
        case r.Pick(int(rank)):
            return rank_word(rank)
        case r.Tell(word) | r.AdjustVoice(word):
            return word
    seat = vars(command)["seat"]
    return _FIXED[type(command)()] if seat is None else _ABOUT_A_PLAYER[type(command)].format(names[seat])


def rank_word(rank: int) -> str:
    return _word("rank", rank - 1)


def card_words(card: Card) -> str:
    return rank_word(card.rank) + (f" of {_word('suit', SUITS.index(card.suit))}" if card.suit else "")


def _word(slot: str, index: int) -> str:
    return str(shipped("commands")["words"][slot][index].split("|")[0])
