"""The buttons that play the game, for the table and for phones."""

from functools import partial

from ..game import commands as c
from ..game.cards import BLANK
from ..game.challenges import cost_of_bluff, cost_of_wrong_call
from ..game.state import OpenGive, Presence
from ..game.tally import quote
from ..language.arithmetic import limit_note
from .buttons import asking_first, menu, offer, pad, tap
from .colours import colour
from .snapshot import Json, Snapshot


def answers(now: Snapshot) -> list[Json]:
    """To a question of the host's, or of the game's."""
    buttons = []
    for number, command in enumerate(now.question.answers if now.question else (c.Yes(), c.No()), start=1):
        label = now.spelled_out(command)
        key = label[0] if isinstance(command, c.Yes | c.No) else str(number)
        tone = "plain" if command == c.No() else "gold"
        buttons += offer(now, label[0].upper() + label[1:], command, tone=tone, key=key)
    return buttons


def flip(now: Snapshot) -> list[Json]:
    if c.Flip not in now.expected:
        return []
    sheet = {"title": now.words("flip_title"), "pad": pad(c.Flip(BLANK), 1, "optional")}
    about = f"flip {len(now.state.turned_up)}"
    return [{"id": about, "label": now.words("flip"), "key": "f", "tone": "gold", **sheet}]


def give(now: Snapshot, giver: int | None) -> list[Json]:
    """With no giver, the sheet lets one be named."""
    state, words = now.state, now.words
    if not (most := _most_targets(now, giver)):
        return []
    way = "split" if state.rules.split else "pair" if state.rules.pairs else None
    players = [
        {
            "seat": seat,
            "label": now.name(seat),
            "colour": colour(seat),
            "disabled": giver is None and not now.allows(c.Give((seat,))),
        }
        for seat in state.playing
        if seat != giver
    ]
    picker = {
        "tap": tap(c.Give((), giver)),
        "players": players,
        "givers": [
            {"seat": seat, "label": now.name(seat), "most": _most_targets(now, seat)}
            for seat in (state.playing if giver is None else ())
        ],
        "most": most,
        "several": way and words(way),
        "repeats": way == "pair",
        "worth": state.slot.worth if way == "split" else None,
        "hint": words(f"{way or 'one_give'}_hint" if giver is None else f"{way or 'one_give'}_next"),
        "next": words(f"{way or 'one_give'}_next"),
    }
    sheet = {"title": words("give_title", amount=words.amount(state.slot.worth)), "give": picker}
    # A phone's sheet closes once its give has counted, even if no answer ever says so.
    given = sum(claim.cards for claim in state.claims if giver is not None and claim.giver == giver)
    return [
        {
            "id": f"give {len(state.flipped)} {given}",
            "label": words("give"),
            "key": "g",
            "tone": "sky",
            **sheet,
        }
    ]


def _most_targets(now: Snapshot, giver: int | None) -> int:
    """How many this giver may still name in one go."""
    state = now.state
    candidates = [seat for seat in state.playing if seat != giver]
    targets: list[int] = []
    for seat in candidates * (1 if state.rules.split else state.rules.hand):
        if now.allows(c.Give((*targets, seat), giver)):
            targets.append(seat)
        elif giver is not None:
            break  # only an unnamed giver can be refused one player and allowed another
    return len(targets)


def show(now: Snapshot, giver: int | None = None, give: int | None = None) -> list[Json]:
    """Settles the challenge to this giver or give, or else the one that was called first."""
    state, words, claim = now.state, now.words, now.state.settling(giver, give).called_claim
    if claim is None or c.Show not in now.expected:
        return []
    if claim is state.called_claim:
        giver = give = None
    left = claim.cards - len(claim.turned)
    cards = pad(c.Show((), giver, give), left, "none", claimed=state.flipped[-1].rank)
    name = words.script.line("the_giver") if claim.giver is None else now.name(claim.giver)
    sheet = {"id": f"show {claim.id} {left}", "title": words("show_title", name=name), "pad": cards}
    return [
        *offer(now, words("proved"), c.Proved(giver, give), key="p", tone="mint"),
        *offer(now, words("busted"), c.Busted(giver, give), key="x", tone="pink"),
        {"label": words("show"), "key": "s", "tone": "plain", **sheet},
    ]


def recall(now: Snapshot) -> list[Json]:
    """No key here is a rank's, so that a hand which is typed too soon scores nothing."""
    state, words, hand = now.state, now.words, now.state.rules.hand
    if c.Recall not in now.expected:
        return []
    seat, step = state.recall_queue[0], "turn_over" if state.remembered else "name_cards"
    suits = state.rules.recall_suits
    cards = pad(c.Recall(()), hand, "needed" if suits else "none", hand=True, blanks=not state.remembered)
    sheet = {"id": f"{step} {seat}", "title": words(f"{step}_title", name=now.name(seat)), "pad": cards}
    counts = [b for n in range(1, hand + 1) for b in offer(now, words("wrong", count=n), c.Misses(n))]
    return [
        {"label": words(step), "key": "c", "tone": "gold", **sheet},
        *offer(now, words("all_correct"), c.Misses(0), key="e", tone="mint"),
        *menu(f"misses {seat}", words("some_wrong"), words("some_wrong_title"), counts, key="w", tone="pink"),
    ]


def open_give(now: Snapshot, opened: OpenGive, *, can_settle: bool = False) -> Json:
    state, words, name = now.state, now.words, now.name(opened.seat)
    giver, owed = state.claims[opened.claim].giver, quote(state, opened)
    this = {"seat": opened.seat, "give": opened.id}
    buttons = offer(now, words("drink" if owed.sips else "take_it"), c.Accept(**this), key="d", tone="mint")
    buttons += offer(now, words("call"), c.Challenge(**this), key="b", tone="pink")
    buttons += offer(now, words("pass"), c.Pass(**this)) if owed.sips else []
    if can_settle and opened.challenged and len(state.challenges) > 1:
        buttons += show(now, giver, opened.id if giver is None else None)
    calls = {one.seat: one.sips for one in state.gives if one.claim == opened.claim and one.challenged}
    call = cost_of_wrong_call(state, opened.sips)
    bluff = cost_of_bluff(state, (calls | {opened.seat: opened.sips}).values())
    stakes = words("stakes", call=call, bluff=bluff) + limit_note(words.script, max(call, bluff), state)
    source = _unnamed_source(now, opened) if giver is None else words("from", name=now.name(giver))
    return {
        "id": f"answer {opened.id} {opened.seat} {len(state.flipped)}",
        "name": name,
        "colour": colour(opened.seat),
        "amount": opened.sips,
        "from": source,
        "called": opened.challenged,
        "hint": stakes,
        "title": " ".join(filter(None, (words("open_give", name=name, amount=opened.sips), source))),
        "menu": buttons,
    }


def _unnamed_source(now: Snapshot, opened: OpenGive) -> str:
    """Gives to one player that nobody has owned up to are told apart by their order on this card."""
    unnamed = [
        index
        for index, claim in enumerate(now.state.claims)
        if claim.giver is None and opened.seat in claim.targets
    ]
    return now.words("nth_give", number=unnamed.index(opened.claim) + 1) if len(unnamed) > 1 else ""


def own_choices(now: Snapshot, seat: int) -> list[Json]:
    """What players may decide for themselves."""
    player, words = now.state.players[seat], now.words
    offered = partial(offer, now)
    buttons = offered(words("come_back"), c.Rejoin(seat), tone="mint")
    if not any(opened.seat == seat for opened in now.state.unanswered):
        buttons += offered(words("pass_last", amount=words.amount(player.last_sips)), c.Pass(seat))
    buttons += offered(words("for_points"), c.ForPoints(seat))
    buttons += offered(words("for_sips"), c.ForSips(seat))
    if player.presence is Presence.PLAYING:
        buttons += asking_first(now, "sit_out", c.SitOut(seat))
    return buttons
