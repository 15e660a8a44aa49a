"""Writes docs/phrases.md from the grammar. Run: python -m docs.phrase_card"""

import re
from pathlib import Path

from pyramid_host.language.grammar_files import shipped_commands

PAGE = Path(__file__).with_name("phrases.md")
PHRASES_EACH = 3
SECTIONS = {
    "Playing a card": {
        "flip": "Flip a card",
        "give": "Give",
        "accept": "Take it",
        "challenge": "Call it",
        "pass": "Take points instead",
        "show": "Show the card",
        "proved": "The giver had it",
        "busted": "The giver did not",
        "name_giver nobody_knows": "Say who gave it",
        "everyone": "One for everyone",
        "next_card": "Move on",
    },
    "At the end": {
        "recall all_correct misses": "Name your hand, or just the result",
        "recalls": "Change the order",
        "stop_bus": "Get off the bus",
        "deal_again": "Play again",
        "new_game": "Change games",
        "end_game": "Stop",
    },
    "Putting things right": {
        "change_card": "A card was misheard",
        "missed_card": "A card was missed",
        "drop_card": "A card was never flipped",
        "was_next_card": "A flip was taken for a show",
        "redirect": "The wrong name",
        "change_giver": "The wrong giver",
        "drop_challenge": "Nobody called",
        "drop_give": "Nobody gave it",
        "plus minus set_tally": "Edit the tally",
        "undo redo": "The last move",
    },
    "Asking": {
        "why the_stakes who_drinks": "About a ruling",
        "explain_sideways explain_looking explain_calling": "About a rule",
        "explain_pairs explain_recall explain_bus": "About another",
    },
    "House rules": {
        "set_rows set_hand set_decks": "The cards",
        "rows_double rows_count_up sideways_on sideways_off": "What they are worth",
        "wrong_call_times bluff_times miss_costs": "Penalties",
        "pairs_on splits_on everyone_on": "Gives (or off)",
        "recall_on suits_on bus_on": "The end (or off)",
        "look_for no_time_limit": "Time to look",
        "set_penalty_limit set_night_limit water_every": "Limits and water",
        "family_on family_off": "Family mode",
    },
    "At any time": {
        "which_card next_worth which_row cards_so_far whose_turn": "Where are we?",
        "score recap": "Standings",
        "help repeat explain_rules": "Lost?",
        "pause resume": "Take a break",
        "sit_out rejoin leave": "Come and go",
        "for_points for_sips": "Points or sips",
        "count": "A countdown",
        "introduce remember_voices forget_voices": "Your voices",
        "louder quieter slower faster": "The voice",
        "be_brief be_normal be_chatty": "How much it says",
        "open_mode host_mode push_to_talk": "A noisy room",
    },
}
SAMPLES = {
    "<card>": "seven",
    "<full_card>": "seven of hearts",
    "<players>": "Alice and Carol",
    "<amount>": "two",
    "<split>": "three to Alice and one to Carol",
    "{rank}": "seven",
    "{player}": "Alice",
    "{giver}": "Bob",
    "<hand>": "four ten king",
    "<cards>": "nine",
    "{all}": "all",
    "{old}": "eight",
    "{number}": "two",
    "{count}": "two",
    "{game}": "pyramid",
}


def card() -> str:
    lines = [
        "# What to say",
        "",
        "Made from the grammar by `python -m docs.phrase_card`. Any of it can be typed.",
        "These always work, and the host also [understands other wordings](reading.md).",
    ]
    for title, rows in SECTIONS.items():
        lines += ["", f"| {title} | Say |", "|---|---|"]
        for intents, purpose in rows.items():
            each = 1 if " " in intents else PHRASES_EACH
            phrases = [phrase for intent in intents.split() for phrase in _phrases(intent)[:each]]
            lines.append(f"| {purpose} | {', '.join(f'“{phrase}”' for phrase in phrases)} |")
    lines += [
        "",
        "Typed only: “Dave joins”, “rename Alice to Ali”, “call Alice Ali”, and cards like “7h” or “K”.",
    ]
    return "\n".join(lines) + "\n"


def _phrases(intent: str) -> list[str]:
    """The first and last unmistakable templates, then the everyday ones."""
    command = shipped_commands()["commands"][intent]
    clear, everyday = command.get("clear", []), command.get("sure", []) + command.get("expected", [])
    templates = [*clear[:1], *everyday[:1], *clear[:0:-1], *everyday[1:]]
    return list(dict.fromkeys(map(_plainest, templates)))


def _plainest(template: str) -> str:
    """Without what is optional, and with the first of each choice."""
    pieces = shipped_commands()["pieces"]
    while True:
        text = re.sub(r"\[[^\[\]]*\]\*?", "", template)
        text = re.sub(r"\(([^()|\[\]]*)[^()\[\]]*\)", r"\1", text)
        text = re.sub(r"<(\w+)>|\{\w+\}", lambda m: SAMPLES.get(m[0]) or f"({pieces[m[1]]})", text)
        if text == template:
            return " ".join(text.split())
        template = text


if __name__ == "__main__":
    PAGE.write_text(card(), "utf-8")
