"""Made-up lines of the recall: whole hands, their parts, and what only sounds like one."""

from random import Random

from pyramid_host.reading.mentions import RANKS, plural
from training.sentences import expanded

from .lines import TALK, Line
from .tables import LAST_CARD, PLAYERS, STAGES, moment

_CARDS = ["{}"] * 12 + ["a {}"] * 3 + ["the {}", "then {}", "um {}", "and a {}", "{} of clubs"]
_OPENERS = ["", "", "", "I've got ", "Mine are ", "It's ", "Right, ", "I think ", "So that's ", "There's "]
_PAIRS = ["two", "two", "then two", "a pair of"]
SECOND_THOUGHTS = ["no wait", "no", "sorry", "I mean", "no hang on", "actually", "no sorry", "oh no wait"]
_PLACES = ("(first|left)", "second", "third", "(last|fourth|end)")
_PUT_RIGHT = (
    "(the # is a *|not the #, a *|I (swapped|changed|replaced) the #, [it's a] *|the @ [one] is a *"
    "|* instead of the #|the # went, it's a * now)"
)
_ONLY_ONE = (
    "(the @ [one] is a *|there's a * (in|at|on) the @ [place]|I've got a * (in|at|on) the @ [spot]), "
    "(that's all I (know|remember|have)|no idea about the rest|the others are gone|and nothing else)"
)
_BY_PLACE = "([and] [the] @ [one|card] (is|was) a *|[and] [the] @ [one], *|[and] a * (in|for) the @ [spot])"
_HIT = (
    "*, (good|lovely|yes|thank you|beauty|there we go|as promised|that's fine)|there's (the|my) *|* is right"
)
_READ_BACK = (
    "((so|so that's|you said|she said|she's saying|you're going with|lock in) *"
    "|*, (is it|you're sure|final answer|you reckon|she says|apparently|let's find out)"
    "|*, (okay|right|fine), (let's see|turn them|over they go|I'm opening them|now show us))"
)
_SAID_AGAIN = (
    "(*, (that's it|that's my answer|final answer|I'm sticking with that|I said|I'm sure|or so I hope)"
    "|(I said|like I said|once more|again|I'm still saying|I'm sticking with) *|*, *, [right|okay])"
)
_HOPE = (
    "((come on|please|go on|give me a|we need a|I need a|let it be a|show me a|it'd better be a) *"
    "|* (for|to) (the win|glory|a kebab|a clean sweep|the taxi|finish), (come on|please|go on)"
    "|(just the|only the|one) * (to go|left|to find)|*, [*,] please|* or I'm (finished|drinking))"
)


def hand(random: Random) -> Line:
    cards = random.choices([*RANKS] * 3 + ["blank"], k=random.choice([2, 2, 3, 3, 4, 4, 4, 4, 4, 5, 5, 6]))
    blank = ["blank", "no idea", "something"]
    said = [random.choice(blank if card == "blank" else _CARDS).format(card) for card in cards]
    if random.random() < 0.1 and cards[at := random.randrange(len(cards) - 1)] != "blank":
        cards[at + 1] = cards[at]
        said[at : at + 2] = [f"{random.choice(_PAIRS)} {plural(cards[at])}"]
    if random.random() < 0.15:
        said.insert(random.randrange(len(said)), f"{random.choice(RANKS)}, {random.choice(SECOND_THOUGHTS)}")
    now = moment(random.choice(STAGES["naming"] + STAGES["turning"]))
    if now.scene.state.remembered and len(cards) <= 4 and random.random() < 0.7:
        named = [card if random.random() < 0.7 else random.choice(RANKS) for card in cards]
        now = moment(f"{STAGES['naming'][0]} ; {' '.join([*named, *random.choices(RANKS, k=4)][:4])}")
    return Line(random.choice(_OPENERS) + ", ".join(said), " ".join(cards), (), now, "Alice", source="hands")


def card_by_its_place(random: Random) -> Line:
    """The one card that they remember, or one that they put right afterwards."""
    *cards, other = random.sample(RANKS, 5)
    at, now = random.randrange(4), moment(random.choice(STAGES["naming"]))
    if random.random() < 0.5:
        text = _PUT_RIGHT.replace("*", other).replace("#", cards[at]).replace("@", _PLACES[at])
        text = f"{', '.join(cards)}, {random.choice(SECOND_THOUGHTS)}, {text}"
    else:
        text, cards = _ONLY_ONE.replace("*", other).replace("@", _PLACES[at]), ["blank"] * 4
    cards[at] = other
    return Line(expanded(text, [], random), " ".join(cards), (), now, "Alice", source="hands")


def hand_unasked(random: Random) -> Line:
    """Nobody has closed the last card."""
    cards = random.choices(RANKS, k=4)
    opener = random.choice([*_OPENERS, "I think I have ", "I'll go first, ", "Okay, my cards are "])
    text = opener + ", ".join(random.choice(_CARDS).format(card) for card in cards)
    now = moment(LAST_CARD + random.choice(["", "", " ; Bob gives Carol", " ; Carol drinks ; cheers"]))
    return Line(text, " ".join(cards), (), now, "Alice", source="hands")


def hand_restarted(random: Random) -> Line:
    """From its first card, in the same breath."""
    cards = random.choices(RANKS, k=4)
    begun = random.choice(
        [[*cards[: random.randint(1, 3)], random.choice(RANKS)], [cards[0], cards[2], cards[1]], cards[1::-1]]
    )
    text = f"{', '.join(begun)}, {random.choice([*SECOND_THOUGHTS, 'start again'])}, {', '.join(cards)}"
    now = moment(random.choice(STAGES["naming"][:4]))
    return Line(random.choice(_OPENERS) + text, " ".join(cards), (), now, "Alice", source="hands")


def hand_again(random: Random) -> Line:
    """Named once more, before it is turned over."""
    cards, now = random.choices(RANKS, k=4), moment(STAGES["turning"][0])
    text = f"{', '.join(random.sample(SECOND_THOUGHTS, random.choice([1, 1, 2])))}, {', '.join(cards)}"
    return Line(text, f"undo ; {' '.join(cards)}", (), now, "Alice", source="hands")


def next_card(random: Random) -> Line:
    """Of a hand that is named or turned card by card. Three hands in ten hold a rank twice."""
    cards, count = random.choices(RANKS, k=4), random.choice([1, 2, 3, 3])
    card = cards[count] = random.choice(cards[:count]) if random.random() < 0.4 else cards[count]
    is_turning = random.random() < 0.5
    named = [one if random.random() < 0.65 else random.choice(RANKS) for one in cards]
    speaker = "Bob" if is_turning and random.random() < 0.25 else "Alice"
    last = _part(cards, count, named * is_turning, speaker, random)
    wordings = ["*", "*", random.choice(_CARDS).format("*"), _BY_PLACE.replace("@", _PLACES[count])]
    wordings += [f"({_HIT})"] * (is_turning and named[count] == card)
    text = expanded(random.choice(wordings).replace("*", card), [], random)
    return Line(text, card, (), last.moment.after(last.meaning), speaker, last, "parts")


def hoped_for_card(random: Random) -> Line:
    named = random.choices(RANKS, k=4)
    last = _part(named, count := random.choice([1, 2, 3, 3]), named, random.choice(PLAYERS[:2]), random)
    text, now = expanded(_HOPE.replace("*", named[count]), [], random), last.moment.after(last.meaning)
    return Line(text, TALK, (), now, random.choice(["Alice", *PLAYERS]), last, "parts")


def hand_read_back(random: Random) -> Line:
    """Which is not yet its turning over."""
    last = _part(cards := random.choices(RANKS, k=4), 4, [], "Alice", random)
    wording, speaker = random.choice([(_READ_BACK, "Bob"), (_SAID_AGAIN, "Alice")])
    text = expanded(wording.replace("*", ", ".join(cards)), [], random)
    return Line(text, TALK, (), last.moment.after(last.meaning), speaker, last, "parts")


def _part(cards: list[str], count: int, named: list[str], speaker: str, random: Random) -> Line:
    """The line that ends with the first `count` cards."""
    first = random.choice([0, random.randrange(count)])
    moves = (STAGES["naming"][0], " ".join(named), " ".join(cards[:first]))
    text = ", ".join(random.choice(_CARDS).format(card) for card in cards[first:count])
    return Line(text, " ".join(cards[first:count]), (), moment(" ; ".join(filter(None, moves))), speaker)
