"""Lines that follow a pattern, which nobody would write out: hands, slips, and the tails of sentences."""

from collections.abc import Iterator
from random import Random

from pyramid_host.reading.mentions import RANKS
from training.sentences import expanded

from . import hands
from .lines import MISHEARD, TALK, Line, phrase_card, read_lines, written_lines
from .replies import replies
from .runs import runs
from .tables import PLAYERS, STAGES, moment

_EXCUSES = "[it's dark,|I can't read,|it's upside down,|my mistake,|what am I saying,]"
# The stages, a wording with * for its card or name, how that is put right, and the meaning.
_SLIPS = (
    (
        ("start", "card"),
        "(it's a *|next is a *|* of {suit}|the * of {suit}|we've got a *|flip *|next card, *)",
        f"{_EXCUSES} (*|a *|it's a *|that's a *|* of {{suit}}|that's the * of {{suit}})",
        "flip *",
    ),
    (
        ("card",),
        "(* drinks|drink, *|that's for *|I'm giving it to *|this one goes to *)",
        "(*|* drinks|make it *|make that *|it's for *)",
        "* drinks",
    ),
    (("challenge",), "(it's a *|that's a *|I've got a *)", f"{_EXCUSES} (*|a *|it's a *)", "show *"),
)
_NEVER_GIVEN = (
    "((nobody|no one) (gave * anything|picked *|gave * a drink|said *)|* (never got one|wasn't given any)), "
    "(cancel|scrap|undo|remove|delete|forget) (that|that one|it)"
)
_RULES = (
    *(f"{rule} (on|off)" for rule in ("sideways", "pairs", "splits", "recall", "suits", "bus", "everyone")),
    *(f"play (three|four|five|six) {what}" for what in ("rows", "cards")),
    *(f"{what} (two|three|four)" for what in ("wrong call times", "bluff times", "miss costs")),
)
_GIVE = "flip jack ; Bob gives Alice"
# What may have been acted on at a pause: the moment, the words, and their meaning.
_HEADS = (
    ("flip jack", "Carol drinks", "Carol drinks"),
    ("flip jack", "Carol drinks", "Carol drinks"),
    ("flip jack", "Bob gives Carol", "Bob gives Carol"),
    ("flip jack", "(the |a |)seven of hearts", "flip seven"),
    (_GIVE, "bullshit", "bullshit"),
    (_GIVE, "no Carol", "no Carol"),
)
_TURNS_TO_TALK = (
    "(too|so|very|really|quite|way too) (much|fast|slowly|often|little)",
    "(a lot|all day|every night|all the time|at work|at home|on Fridays|in secret|every weekend)",
    "(wine|milk|coffee|tea|cider|gin|anything|that stuff) [for breakfast|with dinner|now]",
    "like (a pro|a child|my dad|a fish|a horse|nobody else)",
    "(is|was|would be|isn't) (rude|lucky|a good film|a joke|over there|my favourite|what he said)",
    "(stories|artists|excuses|work|films|detector) (is|are|was) (a good read|the worst|a great name|on TV)",
    "(yesterday|last week|last time|last night)",
    "(a lift|a hug|a headache|money|lessons|a hard time|the keys|the creeps) [home|all the time]",
    "(the glasses|your keys|the cups|the toilet|the bin) (are|is) (over there|upstairs|in the kitchen)",
)
_MORE_NAMES = "(and|and|oh and|and also|and one for|and um) Carol [too|as well]"
_NO_AFTER_ALL = (
    "(no|nah|actually no|wait no|no wait) [don't|don't do that|not yet|keep going|leave it|carry on]"
)
_STILL_YES = "(go on|do it|please|that's right|why not|we're done|end it|go ahead|obviously)"


def own_lines() -> list[Line]:
    """All that is taught but real people's talk."""
    written = written_lines()
    return [
        *written,
        *runs(written),
        *read_lines(MISHEARD),
        *phrase_card(),
        *replies(Random(0)),
        *made_up(Random(0)),
    ]


def made_up(random: Random) -> list[Line]:
    tails = (line for _ in range(150) for line in _tails(random))
    counts = {
        hands.hand: 2000,
        _slip: 600,
        hands.card_by_its_place: 300,
        _false_give: 200,
        _rules: 250,
        hands.hand_again: 150,
        hands.hand_restarted: 400,
        hands.hand_unasked: 300,
        _name_alone: 80,
        hands.next_card: 1500,
        hands.hoped_for_card: 300,
        hands.hand_read_back: 300,
    }
    return [*tails, *(make(random) for make, count in counts.items() for _ in range(count))]


def _slip(random: Random) -> Line:
    """The wrong card or name, put right in the same breath."""
    stages, said, again, meaning = random.choice(_SLIPS)
    wrong, right = random.sample(PLAYERS if "drinks" in meaning else [r for r in RANKS if r != "jack"], 2)
    text = f"{said.replace('*', wrong)}, {random.choice(hands.SECOND_THOUGHTS)}, {again.replace('*', right)}"
    return Line(expanded(text, [], random), meaning.replace("*", right), stages, source="slips")


def _false_give(random: Random) -> Line:
    """One that never happened, when play has gone on since."""
    nobody, giver, target, other = random.sample(PLAYERS, 4)
    since = random.choice(
        ["", f" ; {target} calls bullshit", f" ; {target} accepts", f" ; {other} gives {giver}"]
    )
    now = moment(f"flip jack ; {nobody} drinks ; {giver} gives {target}{since}")
    text = expanded(_NEVER_GIVEN.replace("*", nobody), [], random)
    return Line(text, f"drop the give to {nobody}", (), now, source="slips")


def _name_alone(random: Random) -> Line:
    """Straight after the flip."""
    dealer, giver, target = random.sample(PLAYERS, 3)
    dealt = moment(random.choice(STAGES["start"]))
    flip = Line(expanded(_SLIPS[0][1].replace("*", "jack"), [], random), "flip jack", (), dealt, dealer)
    return Line(target, f"{giver} gives {target}", (), dealt.after("flip jack"), giver, flip, "games")


def _rules(random: Random) -> Line:
    """Several in one breath."""
    *most, last = rules = [expanded(one, [], random) for one in random.sample(_RULES, random.randint(2, 4))]
    text = f"{', '.join(most)}{random.choice([',', ' and', ', and'])} {last}"
    return Line(text, " ; ".join(rules), ("start",), source="rules")


def _tails(random: Random) -> Iterator[Line]:
    def tail(moves: str, head: str, meant: str, words: str, meaning: str) -> Line:
        head, words = (expanded(template, list(PLAYERS), random) for template in (head, words))
        before, speaker = Line(head, meant, (), moment(moves)), "Alice" if meant == "bullshit" else "Bob"
        return Line(
            words, meaning, (), moment(moves).after(meant), speaker, before._replace(speaker=speaker), "tails"
        )

    for _ in range(3):
        yield tail(*random.choice(_HEADS), random.choice(_TURNS_TO_TALK), "undo")
    moves = random.choice(["flip jack", "play bullshit ; flip jack"])
    if random.random() < 0.5:
        yield tail(moves, "Bob gives Alice", "Bob gives Alice", _MORE_NAMES, "Bob gives Carol")
    else:
        yield tail(moves, "Alice drinks", "Alice drinks", _MORE_NAMES, "Carol drinks")
    words, meaning = random.choice([(_NO_AFTER_ALL, "undo"), (_STILL_YES, TALK)])
    yield tail(
        "flip jack",
        "(yeah|yes|yep|okay)",
        random.choice(["end game", "flip two", "Bob drinks"]),
        words,
        meaning,
    )
