"""Between policies of Casino-v0 and strategy charts."""

from __future__ import annotations

import copy
import functools
import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import _core
from .._cards import Aces, Hand
from .._enums import Action, Waiting
from .._errors import Error
from .._round import Round
from .._rules import Rules, core_rules
from .._strategy import Strategy
from ._adapter import Observation
from ._casino import CASINO_ACTIONS, FIELDS, Casino
from ._classic import RANKS
from ._policies import PolicyReader

_RANKS = "".join(RANKS.values())


class ChartPolicy:
    """A chart's action for an observation, or an array of them for a vector environment's."""

    def __init__(self, chart: Strategy, rules: Rules) -> None:
        if chart.dealer_shows != rules.dealer_shows:
            raise Error(
                f"the chart is for dealer_shows={chart.dealer_shows}, "
                f"but the rules say dealer_shows={rules.dealer_shows}"
            )
        self._chart, self._rules = chart, rules

    def __call__(self, observation: Observation) -> Any:
        action = functools.partial(
            _core.casino_chart_action, self._chart._chart, core_rules(self._rules)
        )
        fields = np.array(observation[: len(FIELDS)], np.int64)
        if fields.shape[:1] != (len(FIELDS),):
            raise Error(f"an observation of Casino-v0 has {len(FIELDS)} numbers")
        if fields.ndim == 1:
            return action(fields.tolist())
        return np.array([action(table) for table in fields.T.tolist()], np.int64)


class Interview:
    """Finds out how a policy plays, by putting decisions from a full shoe to it."""

    def __init__(self, game: Casino, policy: PolicyReader) -> None:
        self._game, self._policy = game, policy
        self._rules = game.rules.replace(min_bet=1, max_bet=10)

    def chart(self) -> Strategy:
        aces = self._rules.aces
        two_cards = _hand_for_each_total(_unpaired(2) + _all_hands(2), aces)
        three_cards = _hand_for_each_total(_unpaired(3) + _all_hands(3), aces)
        return Strategy(
            {
                (row, column): self._pair_code(row[-1] * 2, up)
                if row.startswith("pair")
                else self._total_code(two_cards.get(row), three_cards.get(row), up)
                for column, up in _dealer_cards_by_column(self._rules.dealer_shows).items()
                for row in _core.Strategy.rows()
            }
        )

    def insurance_return(self, chart: Strategy) -> float:
        """What the policy's insurance adds to a round, which a chart leaves out."""
        if self._rules.dealer_shows != 1:
            return 0.0
        gain = 0.0
        for first, second in itertools.product(_RANKS, repeat=2):
            round_ = self._dealt(first + second, "A")
            if round_ and _is_offered(round_, Action.SURRENDER):
                round_.act(chart.action(round_))
            if round_ and _is_offered(round_, Action.INSURE) and self._ask(round_) == "insure":
                deal = f"{first}A{second}"
                natural = self._chance(deal + "T")
                gain += natural - (self._chance(deal) - natural) / 2
        return gain

    def _chance(self, ranks: str) -> float:
        """That a full shoe starts with these cards."""
        counts = dict(zip(_RANKS, self._game.full_shoe().tolist(), strict=True))
        chance = 1.0
        for rank in ranks:
            chance *= counts[rank] / sum(counts.values())
            counts[rank] -= self._rules.decks > 0
        return chance

    def _pair_code(self, pair: str, up: str) -> str:
        choice = self._first_choice(self._dealt(pair, up))
        later = self._after_a_split(pair, up)
        return _code(choice or Action.STAND, self._ask(later) if later else Action.HIT)

    def _total_code(self, two_cards: str | None, three_cards: str | None, up: str) -> str:
        later = self._after_a_hit(three_cards, up) if three_cards else None
        fallback = self._ask(later) if later else None
        if two_cards is None:
            choice = None
        elif two_cards[0] == two_cards[1]:
            # Such a total is a pair on two cards, which has a row of its own while it can split.
            choice = self._first_choice(self._unsplittable(two_cards, up))
            if fallback and choice in (Action.STAND, Action.HIT):
                choice = fallback
        else:
            choice = self._first_choice(self._dealt(two_cards, up))
            if choice is None or fallback is None:  # A natural, or hard 5.
                after_a_split = self._first_choice(self._after_a_split(two_cards[::-1], up))
                choice, fallback = choice or after_a_split, fallback or after_a_split
        return _code(choice or fallback or Action.STAND, fallback or Action.HIT)

    def _first_choice(self, round_: Round | None) -> Action | None:
        if round_ and _is_offered(round_, Action.SURRENDER) and self._ask(round_) == "surrender":
            return Action.SURRENDER
        round_ = _in_play(round_)
        return self._ask(round_) if round_ else None

    def _ask(self, round_: Round) -> Action:
        observation, info = self._game.present(_core.casino_observation(round_._round))
        action = CASINO_ACTIONS[self._policy.action(observation, info["action_mask"])]
        return action if action in round_.legal_actions else round_.legal_actions[0]

    def _dealt(self, hand: str, up: str) -> Round | None:
        """The round after the deal, unless it has no decision."""
        round_ = Round(self._rules)
        round_.deal(10)
        for card in hand[0] + up[:1] + hand[1] + up[1:]:
            round_.give(card)
        return round_ if round_.waiting in (Waiting.DECISION, Waiting.PEEK) else None

    def _after_a_hit(self, hand: str, up: str) -> Round | None:
        return _continued(_in_play(self._dealt(hand, up)), Action.HIT, hand[2])

    def _after_a_split(self, hand: str, up: str) -> Round | None:
        return _continued(_in_play(self._dealt(hand[0] * 2, up)), Action.SPLIT, hand[1])

    def _unsplittable(self, pair: str, up: str) -> Round | None:
        round_ = self._dealt(pair.replace("TT", "TK"), up)
        if (playing := _in_play(copy.copy(round_))) and Action.SPLIT in playing.legal_actions:
            round_ = playing
        while round_ and Action.SPLIT in round_.legal_actions:
            round_ = _continued(round_, Action.SPLIT, pair[0])
        return round_


def _code(choice: Action, fallback: Action) -> str:
    """The cell for a first choice, and for what is played where that is not allowed."""
    if (choice, fallback) == (Action.SURRENDER, Action.SPLIT):
        return "Rp"
    if choice in (Action.DOUBLE, Action.SURRENDER):
        return ("D" if choice == Action.DOUBLE else "R") + ("s" if fallback == "stand" else "h")
    return {Action.STAND: "S", Action.HIT: "H", Action.SPLIT: "P"}[choice]


def _is_offered(round_: Round, action: Action) -> bool:
    return round_.legal_actions == [Action.DECLINE, action]


def _in_play(round_: Round | None) -> Round | None:
    """The round past the offers and the peek, unless the hand then has no decision."""
    if round_ is None:
        return None
    while Action.DECLINE in round_.legal_actions:
        round_.act(Action.DECLINE)
    if round_.waiting is Waiting.PEEK:
        round_.peek(False)
    return round_ if round_.legal_actions else None


def _continued(round_: Round | None, action: Action, card: str) -> Round | None:
    if round_ is None or action not in round_.legal_actions:
        return None
    round_.act(action)
    round_.give(card)
    return round_ if round_.legal_actions else None


def _all_hands(size: int) -> list[str]:
    return ["".join(cards) for cards in itertools.combinations_with_replacement(_RANKS, size)]


def _unpaired(size: int) -> list[str]:
    return ["".join(cards) for cards in itertools.combinations(_RANKS, size)]


def _hand_for_each_total(hands: Iterable[str], aces: Aces) -> dict[str, str]:
    found: dict[str, str] = {}
    for cards in hands:
        hand = Hand(" ".join(cards), aces=aces)
        found.setdefault(f"{'soft' if hand.soft else 'hard'} {hand.value}", cards)
    return found


def _dealer_cards_by_column(dealer_shows: int) -> dict[str, str]:
    if dealer_shows == 2:
        return _hand_for_each_total(_all_hands(2), "flexible")
    return {rank: rank for rank in _RANKS} if dealer_shows == 1 else {"any": ""}
