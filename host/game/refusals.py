from enum import StrEnum, auto


class Reason(StrEnum):
    NO_CARD_UP = auto()
    NO_CARDS_LEFT = auto()
    CARDS_LEFT = auto()
    IN_RECALL = auto()
    DEAL_OVER = auto()
    GAME_OVER = auto()
    GAME_NOT_OVER = auto()
    CHALLENGE_OPEN = auto()
    GIVER_UNKNOWN = auto()
    NO_OPEN_GIVE = auto()
    NO_GIVE_FOR_PLAYER = auto()
    ALREADY_CHALLENGED = auto()
    NO_CHALLENGE = auto()
    NOT_ASKED = auto()
    NOT_IN_RECALL = auto()
    SELF_GIVE = auto()
    ONE_GIVE_EACH = auto()
    MORE_THAN_A_HAND = auto()
    TOO_LITTLE_TO_SPLIT = auto()
    SHOW_COUNT = auto()
    CARD_UNNAMED = auto()
    RECALL_COUNT = auto()
    SUITS_NEEDED = auto()
    NOT_PLAYING = auto()
    ALREADY_SO = auto()
    ALREADY_PLAYING = auto()
    ALL_FOR_POINTS = auto()
    NAME_TAKEN = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    NOTHING_TO_PASS = auto()
    WHO_PASSES = auto()
    ALREADY_UP = auto()
    TOO_MANY_GIVES = auto()
    TOO_MANY_FOR_PLAYER = auto()
    GIVER_GONE = auto()
    ALREADY_RECALLED = auto()
    NOTHING_TO_TAKE = auto()
    OUT_OF_RANGE = auto()
    ALREADY_DEALT = auto()
    NO_NEW_RULES = auto()
    NOTHING_FLIPPED = auto()
    NO_SUCH_CARD = auto()
    NO_GIVE_YET = auto()
    NO_GIVER_NAMED = auto()
    NO_CALL = auto()
    NOTHING_SHOWN = auto()
    NO_SUCH_MOVE = auto()
    DOES_NOT_FIT = auto()
    JOINED_LATER = auto()
    NO_ROOM = auto()
    RECALL_BEGUN = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()


class Refused(Exception):
    """A well-formed command that the rules forbid now. Nothing has changed."""

    def __init__(self, reason: Reason, *, seat: int | None = None, count: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.seat = seat
        self.count = count
