"""When each kind of command may be given. Each check returns why not, or None."""

from .refusals import Reason
from .state import Phase, State

_PAST_THE_PYRAMID = {
    Phase.RECALL: Reason.IN_RECALL,
    Phase.BUS: Reason.ON_THE_BUS,
    Phase.DEAL_OVER: Reason.DEAL_OVER,
    Phase.GAME_OVER: Reason.GAME_OVER,
}


def any_time(_: State) -> Reason | None:
    return None


def card_up(state: State) -> Reason | None:
    return None if state.phase is Phase.CARD_UP else _PAST_THE_PYRAMID.get(state.phase, Reason.NO_CARD_UP)


def card_settled(state: State) -> Reason | None:
    return card_up(state) or _waiting_for(state)


def ready_to_flip(state: State) -> Reason | None:
    if state.phase is Phase.BUS:
        return None
    blocked = _PAST_THE_PYRAMID.get(state.phase) or _waiting_for(state)
    return blocked or (None if state.cards_left else Reason.NO_CARDS_LEFT)


def give_open(state: State) -> Reason | None:
    if state.unanswered:
        return None
    return Reason.ALREADY_CHALLENGED if state.challenges else Reason.NO_OPEN_GIVE


def challenge_open(state: State) -> Reason | None:
    if state.debt:
        return Reason.GIVER_UNKNOWN
    return None if state.challenges else Reason.NO_CHALLENGE


def outcome_wanted(state: State) -> Reason | None:
    return None if state.unsettled and not state.debt else challenge_open(state)


def giver_asked(state: State) -> Reason | None:
    return None if state.debt else Reason.NOT_ASKED


def flip_doubted(state: State) -> Reason | None:
    return None if state.doubted else Reason.NOT_ASKED


def recalling(state: State) -> Reason | None:
    return None if state.phase is Phase.RECALL else Reason.NOT_IN_RECALL


def riding(state: State) -> Reason | None:
    return None if state.phase is Phase.BUS else Reason.NO_BUS


def deal_finished(state: State) -> Reason | None:
    if state.phase in (Phase.DEAL_OVER, Phase.GAME_OVER):
        return None
    if state.cards_left:
        return Reason.CARDS_LEFT
    if state.phase is Phase.BUS:
        return Reason.ON_THE_BUS
    if state.rules.recall:
        return Reason.GAME_NOT_OVER
    return _waiting_for(state) or (Reason.BUS_TO_COME if state.rules.bus else None)


def between_games(state: State) -> Reason | None:
    return None if state.phase in (Phase.DEALING, Phase.DEAL_OVER, Phase.GAME_OVER) else Reason.GAME_NOT_OVER


def game_on(state: State) -> Reason | None:
    return Reason.GAME_OVER if state.phase is Phase.GAME_OVER else None


def before_first_flip(state: State) -> Reason | None:
    return Reason.ALREADY_DEALT if between_games(state) else None


def any_flipped(state: State) -> Reason | None:
    return None if state.flipped else Reason.NOTHING_FLIPPED


def anyone_gave(state: State) -> Reason | None:
    return None if state.anyone_gave else Reason.NO_GIVE_YET


def giver_named(state: State) -> Reason | None:
    return None if any(claim.giver is not None for claim in state.claims) else Reason.NO_GIVER_NAMED


def card_called(state: State) -> Reason | None:
    return None if state.challenges or state.unsettled or not card_shown(state) else Reason.NO_CALL


def card_shown(state: State) -> Reason | None:
    return None if any(claim.shown or claim.turned for claim in state.claims) else Reason.NOTHING_SHOWN


def _waiting_for(state: State) -> Reason | None:
    if state.debt:
        return Reason.GIVER_UNKNOWN
    return Reason.CHALLENGE_OPEN if state.challenges else None
