"""Views and events: what players may see. Both are read from the engine's JSON."""

from __future__ import annotations

import dataclasses
import json
from typing import Any

from ._cards import CARDS, Card
from ._enums import Action, EventKind, Outcome, Question


class _Record:
    def to_dict(self) -> dict[str, Any]:
        """Plain dicts, lists, strings and numbers: the same as the C API's JSON."""
        return {name: _plain(value) for name, value in vars(self).items()}

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        self.__init__(**state)  # A pickle of 1.0 lacks the later fields, which get their defaults.


def _plain(value: object) -> object:
    if isinstance(value, _Record):
        return value.to_dict()
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


@dataclasses.dataclass(frozen=True, kw_only=True)
class HandView(_Record):
    """One of a seat's hands. `outcome` is None, and `net` 0, until it is settled.

    `stake` is the seat's own money, with any doubles, and `free_stake` what the house put up.
    """

    cards: list[Card]
    value: int
    soft: bool
    natural: bool
    busted: bool
    doubled: bool
    surrendered: bool
    stake: int
    outcome: Outcome | None
    free_stake: int = 0
    net: int = 0


@dataclasses.dataclass(frozen=True, kw_only=True)
class SideBetView(_Record):
    """A side bet that a seat has placed. Its money moves when the round is settled.

    Once the face-up cards have `decided` it, `line` is the line that pays, or None if it is lost.
    Until then `net` is 0.
    """

    stake: int
    decided: bool
    line: str | None
    net: int


@dataclasses.dataclass(frozen=True, kw_only=True)
class SeatView(_Record):
    """A seat. `net` is 0 until the round is settled; `bankroll` is its owner's, off the table."""

    hands: list[HandView]
    bet: int
    insurance: int
    net: int
    bankroll: int | None
    owner: int = 0
    side_bets: dict[str, SideBetView] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass(frozen=True, kw_only=True)
class DealerView(_Record):
    """The dealer's hand. None stands for a face-down card, which the total leaves out."""

    cards: list[Card | None]
    value: int
    soft: bool
    natural: bool
    busted: bool


@dataclasses.dataclass(frozen=True, kw_only=True)
class View(_Record):
    """Everything that a front end shows, and nothing hidden: safe to send to a player.

    `turn` is (seat, hand) or None. `cards_left` is None for an infinite or a stacked deck.
    """

    step: int
    over: bool
    cancelled: bool
    turn: tuple[int, int] | None
    legal_actions: list[Action]
    dealer: DealerView
    seats: list[SeatView]
    cards_left: int | None
    question: Question | None = None


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Event(_Record):
    """One thing that happened at the table. docs/hosting.md lists the fields of each kind.

    `seat` is None for the dealer, and `card` is None for one dealt face down. `value`, `soft` and
    `natural` describe the face-up cards of the hand that the card joined.
    """

    kind: EventKind
    seat: int | None = None
    hand: int | None = None
    card: Card | None = None
    value: int = 0
    soft: bool = False
    natural: bool = False
    legal_actions: list[Action] = dataclasses.field(default_factory=list)
    action: Action | None = None
    outcome: Outcome | None = None
    amount: int = 0
    bankroll: int | None = None
    cards_left: int | None = None
    owner: int | None = None
    question: Question | None = None
    free_stake: int = 0
    side_bet: str | None = None
    line: str | None = None
    prize: int = 0

    def __repr__(self) -> str:
        blank = vars(Event(kind=self.kind)) | {"kind": None}
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if value != blank[name])
        return f"Event({', '.join(shown)})"


_CARD_BY_TEXT: dict[str | None, Card] = {card: card for card in CARDS}
_CONVERTERS: dict[str, Any] = {
    "kind": EventKind,
    "action": Action,
    "outcome": Outcome,
    "question": Question,
    "side_bets": lambda bets: {name: SideBetView(**bet) for name, bet in bets.items()},
    "card": _CARD_BY_TEXT.get,
    "turn": tuple,
    "cards": lambda cards: [_CARD_BY_TEXT.get(card) for card in cards],
    "legal_actions": lambda actions: [Action(action) for action in actions],
    "dealer": lambda dealer: DealerView(**_typed(dealer)),
    "seats": lambda seats: [SeatView(**_typed(seat)) for seat in seats],
    "hands": lambda hands: [HandView(**_typed(hand)) for hand in hands],
}


def _typed(fields: dict[str, Any]) -> dict[str, Any]:
    for name in fields.keys() & _CONVERTERS.keys():
        if fields[name] is not None:
            fields[name] = _CONVERTERS[name](fields[name])
    return fields


def read_view(text: str) -> View:
    return View(**_typed(json.loads(text)))


def read_events(text: str) -> list[Event]:
    return [Event(**_typed(fields)) for fields in json.loads(text)]
