"""libblackjack/Casino-v0: one seat at a table with any rules."""

from __future__ import annotations

import numpy as np
from gymnasium import spaces

from .. import _checks, _core
from .._enums import Action
from .._rules import Rules, core_rules, wrap_rules
from .._views import DealerView, HandView, read_view
from ._adapter import Adapter, Info, Observation, Rows, Spaces, checked_flag, saved_episode
from ._single import SingleEnv
from ._vector import NativeVectorEnv

CASINO_ACTIONS = tuple(Action(name) for name in _core.casino_action_names)
"""The actions of Casino-v0, by their numbers."""


# The size of each field of an observation. With aces=eleven, an ace on 21 makes a total of 32.
FIELDS = {
    "total": 33,
    "dealer": 11,
    "soft": 2,
    "pair": 2,
    "can_hit": 2,
    "can_double": 2,
    "can_split": 2,
    "can_surrender": 2,
    "cards": 11,
    "dealer_second": 11,
    "question": 4,
}

# What the engine's numbers hold after the fields.
_LEGAL_BITS, _ILLEGAL, _UNSEEN = range(len(FIELDS), len(FIELDS) + 3)

_MASKS = np.array(
    [
        [bits >> number & 1 for number in range(len(CASINO_ACTIONS))]
        for bits in range(1 << len(CASINO_ACTIONS))
    ],
    np.int8,
)


class Casino(Adapter):
    def __init__(self, rules: Rules | str | None, unseen: bool) -> None:
        self.rules = wrap_rules(core_rules(rules))
        self.unseen = checked_flag(unseen, "unseen")

    def full_shoe(self) -> Rows:
        """The cards of each value. An infinite deck looks like one deck."""
        return np.array([4] * 9 + [16], np.int64) * max(self.rules.decks, 1)

    def spaces(self) -> Spaces:
        fields: list[spaces.Space[object]] = [spaces.Discrete(size) for size in FIELDS.values()]
        if self.unseen:
            fields.append(spaces.Box(0, self.full_shoe(), dtype=np.int64))
        return spaces.Tuple(fields), spaces.Discrete(len(CASINO_ACTIONS))

    def tables(self, count: int) -> _core.CasinoTables:
        return _core.CasinoTables(count, core_rules(self.rules), self.unseen)

    def present(self, fields: tuple[int, ...]) -> tuple[Observation, Info]:
        observation: Observation = fields[:_LEGAL_BITS]
        if self.unseen:
            observation += (np.array(fields[_UNSEEN:], np.int64),)
        mask = _MASKS[fields[_LEGAL_BITS]].copy()
        return observation, {"action_mask": mask, "illegal_action": bool(fields[_ILLEGAL])}

    def present_all(self, rows: Rows) -> tuple[Observation, Info]:
        observations = tuple(rows[:_LEGAL_BITS])
        if self.unseen:
            observations += (rows[_UNSEEN:].T.copy(),)
        masks = _MASKS.take(rows[_LEGAL_BITS], axis=0)
        return observations, {"action_mask": masks, "illegal_action": rows[_ILLEGAL] != 0}

    def describe(self, tables: _core.CasinoTables, index: int) -> str:
        playing = saved_episode(tables, index)[1]
        view = read_view(tables.view(index))
        seat = view.seats[0]
        lines = [f"Dealer: {_hand_text(view.dealer)}"]
        for number, hand in enumerate(seat.hands):
            notes = [_hand_text(hand), "doubled" if hand.doubled else None, hand.outcome]
            if len(seat.hands) > 1 and view.turn == (0, number):
                notes.append("to play")
            lines.append("Player: " + ", ".join(filter(None, notes)))
        if seat.insurance:
            lines.append("Insured")
        if playing:
            legal = view.legal_actions or [Action.STAND]
            choices = (
                f"{n} {action}" for n, action in enumerate(CASINO_ACTIONS) if action in legal
            )
            lines.append("Actions: " + ", ".join(choices))
        else:
            lines.append(f"Reward: {seat.net / seat.bet:g}")
        return "\n".join(lines) + "\n"


def _hand_text(hand: HandView | DealerView) -> str:
    cards = " ".join("?" if card is None else str(card) for card in hand.cards)
    return cards if "?" in cards else f"{cards} ({'soft ' if hand.soft else ''}{hand.value})"


class _Settings:
    _adapter: Adapter

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return _checks.instance(self._adapter, Casino, "the game").rules


class CasinoEnv(_Settings, SingleEnv):
    """One round an episode under any `rules`, from a shoe that lasts, with rewards in bets.

    `CASINO_ACTIONS` numbers the actions, and `info["action_mask"]` marks the legal ones. An illegal
    one is played as `stand`, or at an offer as `decline`. With `unseen`, the observation ends with
    the counts of the cards not yet seen. docs/learning.md lists its fields.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        unseen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Casino(rules, unseen), render_mode)


class CasinoVectorEnv(_Settings, NativeVectorEnv):
    """Up to 131,072 tables of `CasinoEnv`, each with its own shoe."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | None = None,
        *,
        unseen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Casino(rules, unseen), num_envs, render_mode)
