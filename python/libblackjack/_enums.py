"""The library's string enums."""

import enum

from . import _core


class _StringEnum(str, enum.Enum):
    __str__ = str.__str__
    __format__ = str.__format__  # type: ignore[assignment]
    __hash__ = str.__hash__

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Action(_StringEnum):
    """What a seat can answer. Wherever one is taken, its text is taken too."""

    STAND = "stand"
    DECLINE = "decline"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even_money"
    SWITCH = "switch"


class Question(_StringEnum):
    """What a seat is asked."""

    PLAY = "play"
    INSURANCE = "insurance"
    EVEN_MONEY = "even_money"
    EARLY_SURRENDER = "early_surrender"
    SWITCH = "switch"


class Outcome(_StringEnum):
    """How a hand ended."""

    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BUST = "bust"
    NATURAL = "natural"
    SURRENDER = "surrender"
    CHARLIE = "charlie"
    EVEN_MONEY = "even_money"
    BONUS = "bonus"


class EventKind(_StringEnum):
    """What an `Event` reports. Later releases may add kinds: pass over one you don't know."""

    SHUFFLE = "shuffle"
    BURN = "burn"
    BET = "bet"
    CARD = "card"
    OFFER = "offer"
    ACTION = "action"
    MOVE = "move"
    PEEK = "peek"
    REVEAL = "reveal"
    PAYMENT = "payment"
    INSURANCE_PAYMENT = "insurance_payment"
    REFUND = "refund"
    CANCEL = "cancel"
    END = "end"
    SIDE_BET = "side_bet"
    SIDE_BET_RESULT = "side_bet_result"
    SIDE_BET_PAYMENT = "side_bet_payment"
    SWITCH = "switch"


class Waiting(_StringEnum):
    """What a `Round` needs next."""

    NOTHING = "nothing"
    CARD = "card"
    PEEK = "peek"
    DECISION = "decision"


# In the engine's order, and then every set of them by its bits.
ACTIONS = [Action(name) for name in _core.action_names]
ACTION_SETS = [
    tuple(action for bit, action in enumerate(ACTIONS) if bits >> bit & 1)
    for bits in range(1 << len(ACTIONS))
]
