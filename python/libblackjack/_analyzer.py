"""Exact analysis."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Mapping, Set
from typing import Any

from . import _checks, _core
from ._cards import Hand, card_indices
from ._enums import Action
from ._errors import Error
from ._game import Game
from ._rules import Rules, core_rules, wrap_rules
from ._strategy import Strategy, Up, up_indices


@dataclasses.dataclass(frozen=True, kw_only=True)
class SideBetPrice:
    """One unit on a side bet. A negative `ev` is a house edge."""

    ev: float
    variance: float
    lines: dict[str, float]
    """Each line of the pay table, with the chance that it is the one that a view shows."""


class Analyzer:
    """Exact figures for one seat and one round, per unit bet and without insurance.

    `shoe` gives the counts of A, 2 to 9 and T before the deal, in place of the rules' full shoe.
    It works on demand, without the GIL, and keeps what it found. docs/analysis.md has the
    conventions, and the few cases that raise `Error` because they cannot be exact.
    """

    _analyzer: _core.Analyzer = _checks.NOT_INITIALISED
    _rules: _core.Rules = _checks.NOT_INITIALISED
    _shoe: tuple[int, ...] | None = None

    def __init__(
        self, rules: Rules | str | None = None, *, shoe: Iterable[int] | None = None
    ) -> None:
        checked, counts = core_rules(rules), None if shoe is None else _ten_counts(shoe)
        self._analyzer = _core.Analyzer(checked, counts)
        self._rules, self._shoe = checked, counts

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return wrap_rules(self._rules)

    @property
    def ev(self) -> float:
        """The return of a round with the best play for each hand's cards. Negative is a loss."""
        return self._analyzer.ev()

    def ev_of(self, strategy: Strategy) -> float:
        """The return of a round that is played by a chart."""
        return self._analyzer.ev_of(_checks.instance(strategy, Strategy, "strategy")._chart)

    def values(self, hand: Hand | str | Iterable[str], up: Up = None) -> dict[Action, float]:
        """The value of each legal action against the dealer's face-up cards, after any peek.

        A hand in text that leaves out a suit is of mixed colours.
        """
        return _by_action(self._values(hand, up)[0])

    def best(self, hand: Hand | str | Iterable[str], up: Up = None) -> Action:
        """The action with the highest value."""
        return Action(self._values(hand, up)[1])

    def dealer(self, up: Up = None) -> dict[int | str, float]:
        """The chance of each final total, "natural" and "bust", before any peek."""
        totals, natural, bust = self._analyzer.dealer(up_indices(up))
        return dict([*totals.items(), ("natural", natural), ("bust", bust)])

    def effects_of_removal(self) -> dict[str, float]:
        """What taking out one card adds to `ev`, for each of A, 2 to 9 and T that the shoe has."""
        effects = zip("A23456789T", self._analyzer.effects_of_removal(), strict=True)
        return {card: effect for card, effect in effects if effect is not None}

    def side_bet(self, name: str, *, seen: str | Iterable[str] = ()) -> SideBetPrice:
        """The price of one of the rules' side bets, a built-in one, or "name/cards/pay table".

        It is for a round that is dealt once the cards `seen` have left the shoe.
        """
        ev, variance, chances = self._analyzer.side_bet(name, card_indices(seen, "seen"))
        lines: dict[str, float] = {}
        for line, chance in chances:
            lines.setdefault(line, chance)  # A line that is there twice never pays the second time.
        return SideBetPrice(ev=ev, variance=variance, lines=lines)

    def _values(self, hand: Hand | str | Iterable[str], up: Up) -> tuple[dict[str, float], str]:
        if isinstance(hand, Hand):
            return self._analyzer.values(card_indices(hand), hand.from_split, up_indices(up))
        if isinstance(hand, Iterable) and not isinstance(hand, str):
            hand = list(itertools.islice(hand, _core.max_stacked_cards + 1))
        card_indices(hand, "hand")  # Refuses what is not cards.
        text = hand if isinstance(hand, str) else " ".join(hand)
        return self._analyzer.values_of_text(text, up_indices(up))

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), shoe=self._shoe), (self.rules,)

    def __repr__(self) -> str:
        shoe = "" if self._shoe is None else f", shoe={list(self._shoe)}"
        return f"Analyzer({self._rules.text()!r}{shoe})"


class Advice(dict[Action, float]):
    """The value of each legal action, per unit bet, as a dict with three attributes."""

    best: Action
    """The action with the highest value."""
    exact: bool
    """False where an approximation was needed."""
    note: str
    """Where it is not exact, why."""

    def __init__(
        self, values: Mapping[Action, float], *, best: Action, exact: bool = True, note: str = ""
    ) -> None:
        super().__init__(values)
        self.best, self.exact, self.note = best, exact, note

    def __repr__(self) -> str:
        return f"Advice({dict(self)}, best={self.best!r}, exact={self.exact}, note={self.note!r})"


def advise(game: Game) -> Advice:
    """Value the decision at hand from the cards seen since the shuffle, and nothing hidden.

    It answers for every rule set and every state of the shoe; `exact` and `note` say when it had
    to approximate. Raises `IllegalAction` if no decision is at hand.
    """
    (values, best), exact, note = _core.advise(_checks.instance(game, Game, "game")._game)
    return Advice(_by_action(values), best=Action(best), exact=exact, note=note)


def _by_action(values: dict[str, float]) -> dict[Action, float]:
    return {Action(name): value for name, value in values.items()}


def _ten_counts(shoe: object) -> tuple[int, ...]:
    if not isinstance(shoe, Iterable) or isinstance(shoe, str | bytes | Mapping | Set):
        raise _checks.wrong_type("shoe", "a list of the counts of A, 2 to 9 and T", shoe)
    counts = tuple(_checks.integer(n, "each count in shoe") for n in itertools.islice(shoe, 11))
    if len(counts) != 10:
        raise Error("shoe must have ten counts, for A, 2 to 9 and T")
    return counts
