"""The rules of a round, for a host with its own cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _checks, _core
from ._cards import Hand, wrap_hand
from ._enums import ACTION_SETS, Action, Waiting
from ._rules import Rules, core_rules, wrap_rules
from ._views import View, read_view


class Round:
    """A round that draws no card: `waiting` says what it needs, and you supply it.

    It knows only what the players know, so give a face-down card when it is turned over.
    `copy.copy` branches it. A refused call raises `Error` and changes nothing.
    """

    _round: _core.Round = _checks.NOT_INITIALISED
    _rules: _core.Rules = _checks.NOT_INITIALISED
    # The calls since the deal. A pickle replays them, so it cannot hold an illegal state.
    _moves: tuple[tuple[Any, ...], ...] = ()

    def __init__(self, rules: Rules | str | None = None) -> None:
        self._rules = core_rules(rules)
        self._round = _core.Round(self._rules)
        self._moves = ()

    def deal(
        self, bets: int | Iterable[int] = 10, *, bankroll: int | Iterable[int | None] | None = None
    ) -> None:
        """Start a round with one seat's bet, or with a bet for each seat, where 0 sits out."""
        self._round.deal(bets, bankroll)
        self._moves = ()

    def give(self, card: str) -> None:
        """Supply the next face-up card, for the hand in `turn` or else for the dealer."""
        index = _core.parse_card(card)
        self._round.give(index)
        self._moves += (("give", index),)

    def peek(self, natural: bool) -> None:
        """Say whether the dealer's peek found a natural."""
        self._round.peek(_checks.instance(natural, bool, "natural"))
        self._moves += (("peek", natural),)

    def act(self, action: Action | str) -> None:
        """Play the decision of the seat in `turn`."""
        self._round.act(action)
        self._moves += (("act", action),)

    def cancel(self) -> None:
        """Call the round off, and give every stake back."""
        self._round.cancel()
        self._moves += (("cancel",),)

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return wrap_rules(self._rules)

    @property
    def waiting(self) -> Waiting:
        """A card, the answer to the peek, a decision, or nothing."""
        return Waiting(self._round.waiting())

    @property
    def over(self) -> bool:
        """True between rounds, and before the first."""
        return self.waiting is Waiting.NOTHING

    @property
    def turn(self) -> tuple[int, int] | None:
        """The (seat, hand) that the card or decision is for; None for the dealer's."""
        return self._round.turn()

    @property
    def hand(self) -> Hand:
        """A copy of the hand in `turn`, or else of the dealer's face-up cards."""
        return wrap_hand(self._round.hand())

    @property
    def legal_actions(self) -> list[Action]:
        """What may be played now, the passive choice first."""
        return [*ACTION_SETS[self._round.legal_actions()]]

    @property
    def net(self) -> int:
        """What all the seats together gained. 0 until the round is settled."""
        return self._round.net()

    def view(self) -> View:
        """The whole table. Its `step` is 0 and its `cards_left` None."""
        return read_view(self._round.view())

    def __copy__(self) -> Round:
        branch = type(self).__new__(type(self))
        vars(branch).update(vars(self), _round=self._round.copy())
        return branch

    def __deepcopy__(self, memo: dict[int, object]) -> Round:
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_rules": self._rules.text(), "_round": self._round.opening()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rules = core_rules(state["_rules"])
        replayed = _core.Round(rules)
        bets, bankrolls = state["_round"]
        if bets:
            replayed.deal(bets, bankrolls)
        for call, *given in state["_moves"]:
            getattr(replayed, call)(*given)
        vars(self).update(state, _rules=rules, _round=replayed)

    def __repr__(self) -> str:
        return f"<Round {self._rules.text()!r} waiting={self.waiting} turn={self.turn}>"
