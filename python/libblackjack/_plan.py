"""What a bet ramp wins and risks, in money."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _checks, _ramps
from ._core import widest_count
from ._errors import Error, warn
from ._rules import Rules

if TYPE_CHECKING:
    from ._results import SimulationResult

_MOST = 1e15
_LEAST = 1e-6


@dataclasses.dataclass(frozen=True, kw_only=True)
class Plan:
    """A ramp and its figures, from `SimulationResult.plan`. Money is for all your spots together.

    Risks are by the diffusion approximation, for bets that are never resized.
    """

    bets: dict[int, float]
    """The money on each spot from each count up; below the lowest, its bet holds."""
    bankroll: float
    risk: float
    """The risk of ruin that was asked for."""
    rounds_per_hour: float
    average_bet: float
    win_per_hour: float
    stderr_per_hour: float
    """Of `win_per_hour`, from the length of the simulation."""
    sd_per_hour: float
    rounds: int
    """That were simulated."""
    shortfall: str | None = None
    """Why the risk is not met, if it is not."""

    @property
    def rounds_needed(self) -> float:
        """The rounds to simulate for an error of a tenth of the win."""
        return rounds_needed(self.rounds, self.win_per_hour, self.stderr_per_hour)

    @property
    def advantage(self) -> float:
        """The win for each unit of money bet."""
        return self.win_per_hour / self.rounds_per_hour / self.average_bet

    @property
    def n0(self) -> float:
        """Rounds until the expected win is one standard deviation; infinite without an edge."""
        if self.win_per_hour <= 0:
            return math.inf
        return self.rounds_per_hour * (self.sd_per_hour / self.win_per_hour) ** 2

    @property
    def score(self) -> float:
        """1,000,000 / n0."""
        return 1e6 / self.n0

    @property
    def risk_of_ruin(self) -> float:
        """The chance of ever losing the bankroll."""
        return math.exp(-2 * max(self.win_per_hour, 0) * self.bankroll / self.sd_per_hour**2)

    def trip_risk(self, bankroll: float, hours: float) -> float:
        """The chance of losing this much at some point within so many hours."""
        return self._trip_risk(_amount(bankroll, "bankroll"), _amount(hours, "hours"))

    def bankroll_for(self, risk: float, hours: float | None = None) -> float:
        """The bankroll that these bets need: for life, infinite without an edge, or for a trip."""
        chance = _risk(risk)
        if hours is None:
            if self.win_per_hour <= 0:
                return math.inf
            return -math.log(chance) * self.sd_per_hour**2 / (2 * self.win_per_hour)
        length = _amount(hours, "hours")
        ample = (abs(self.win_per_hour) * length) + (40 * self.sd_per_hour * math.sqrt(length))
        return _ramps.last_where(lambda money: self._trip_risk(money, length) > chance, 0, ample)

    def _trip_risk(self, money: float, hours: float) -> float:
        """Ending the trip that far down, or having been there and come back."""
        win, spread = self.win_per_hour * hours, self.sd_per_hour * math.sqrt(2 * hours)
        ends_down, mirrored = (money + win) / spread, (money - win) / spread
        if mirrored < 25:
            came_back = math.exp(mirrored**2 - ends_down**2) * math.erfc(mirrored)
        else:  # The first factor would overflow, and erfc(x) is exp(-x²) / (x √π) by now.
            came_back = math.exp(-(ends_down**2)) / (mirrored * math.sqrt(math.pi))
        return min((math.erfc(ends_down) + came_back) / 2, 1)

    def to_dict(self) -> dict[str, Any]:
        """Every figure by its name."""
        derived = ("advantage", "n0", "score", "risk_of_ruin", "rounds_needed")
        return dataclasses.asdict(self) | {name: getattr(self, name) for name in derived}


def make_plan(result: SimulationResult, terms: Terms) -> Plan:
    if not result.by_count:
        raise Error(
            "this result has no counts to bet by: simulate with a count, such as hi-lo"
            if result.rounds
            else "this result has no rounds to plan from"
        )
    counts = _ramps.counts_of(result.by_count)

    def valued(ramp: dict[int, float]) -> Plan:
        sums = _ramps.value_of(counts, ramp)
        if sums.variance <= 0:
            raise Error(
                "the simulation has too few rounds with a bet to plan from: simulate more, "
                "or bet at more counts"
            )
        plan = Plan(
            rounds=result.rounds,
            bets=ramp,
            bankroll=terms.bankroll,
            risk=terms.risk,
            rounds_per_hour=terms.rounds_per_hour,
            average_bet=sums.bet,
            win_per_hour=sums.win * terms.rounds_per_hour,
            stderr_per_hour=math.sqrt(sums.variance / result.rounds) * terms.rounds_per_hour,
            sd_per_hour=math.sqrt(sums.variance * terms.rounds_per_hour),
        )
        return dataclasses.replace(plan, shortfall=_shortfall(plan, own=terms.bets is not None))

    if terms.bets is not None:
        return valued(terms.bets)
    # A hair's margin, so that rounding never puts the ramp just over the risk.
    win_per_variance = -math.log(terms.risk) / (2 * terms.bankroll) * (1 + 1e-9)
    chips = _ramps.best_ramp(counts, terms.chips, win_per_variance * terms.chip)
    plan = valued({count: _plain(round(n * terms.chip, 9)) for count, n in chips.items()})
    if plan.shortfall:
        warn(plan.shortfall)
    return plan


def _shortfall(plan: Plan, *, own: bool) -> str | None:
    if plan.risk_of_ruin <= plan.risk:
        return None
    if plan.win_per_hour <= 0:
        if own:
            return "this ramp does not beat the game"
        return "the game cannot be beaten within these limits: this is the ramp that loses least"
    risk = f"a risk of {100 * plan.risk:.3g}% with a bankroll of {plan.bankroll:,}"
    reached = f"{100 * plan.risk_of_ruin:.3g}%"
    needed = f"needs a bankroll of {math.ceil(plan.bankroll_for(plan.risk)):,}"
    if own:
        return f"this ramp does not meet {risk}: it is at {reached}, and {needed}"
    return f"no ramp meets {risk}: this is the nearest, at {reached}, and it {needed}"


def rounds_needed(rounds: int, figure: float, error: float) -> float:
    """For an error of a tenth of the figure, which is taken to be no smaller than its error."""
    if not 0 < error < math.inf:
        return math.inf if error else rounds
    return math.ceil(rounds * (10 * error / max(abs(figure), error)) ** 2)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Terms:
    """What a plan is asked for. A command checks these before it simulates."""

    bankroll: float
    chip: float
    chips: range
    """How many may be bet on a spot."""
    risk: float
    rounds_per_hour: float
    bets: dict[int, float] | None

    @classmethod
    def checked(
        cls,
        rules: Rules,
        *,
        bankroll: float,
        min_bet: float | None,
        max_bet: float | None,
        chip: float | None,
        risk: float,
        rounds_per_hour: float,
        bets: Mapping[int, float] | None,
    ) -> Terms:
        money = _amount(bankroll, "bankroll")
        step = None if chip is None else _amount(chip, "chip")
        lowest = rules.min_bet if min_bet is None else _amount(min_bet, "min_bet")
        highest = rules.max_bet if max_bet is None else _amount(max_bet, "max_bet")
        if lowest > highest:
            raise Error(f"min_bet is {lowest:,}, which is above the max_bet of {highest:,}")
        own = None if bets is None else _own_bets(bets, lowest, highest)
        step = step or lowest
        fewest = max(math.ceil(round(lowest / step, 9)), 1)
        chips = range(fewest, math.floor(round(min(highest, money) / step, 9)) + 1)
        least = min(filter(None, own.values())) if own else max(lowest, chips.start * step)
        if least > highest:
            raise Error(f"no bet from {lowest:,} to {highest:,} is made of chips of {step:,}")
        if money < least:
            raise Error(f"a bankroll of {money:,} is under the minimum bet of {least:,}")
        return cls(
            bankroll=money,
            chip=step,
            chips=chips,
            risk=_risk(risk),
            rounds_per_hour=_amount(rounds_per_hour, "rounds_per_hour"),
            bets=own,
        )


def _own_bets(bets: Mapping[int, float], lowest: float, highest: float) -> dict[int, float]:
    if not isinstance(bets, Mapping):
        raise _checks.wrong_type("bets", "a mapping from counts to money", bets)
    ramp = {
        _checks.integer(count, "each count in bets"): _plain(_checks.real(bet, "each bet"))
        for count, bet in bets.items()
    }
    for count, bet in ramp.items():
        if abs(count) > widest_count:
            raise Error(
                f"each count in bets must be from {-widest_count} to {widest_count}, not {count}"
            )
        if bet != 0 and not lowest <= bet <= highest:
            raise Error(
                f"the bet of {bet:,} at a count of {count} is outside the table's limits of "
                f"{lowest:,} to {highest:,}: a plan's bets are money, and 0 watches"
            )
    if not any(ramp.values()):
        raise Error("bets has no bet above 0")
    return dict(sorted(ramp.items()))


def _plain(number: float) -> float:
    return int(number) if float(number).is_integer() else number


def _amount(given: object, name: str) -> float:
    amount = _checks.real(given, name)
    if not _LEAST <= amount <= _MOST:
        raise Error(f"{name} must be above 0 (from 1e-6 to 1e15), not {amount:g}")
    return _plain(amount)


def _risk(given: object) -> float:
    risk = _checks.real(given, "risk")
    if not 0 < risk < 1:
        raise Error(f"risk must be above 0 and below 1, such as 0.05 for 5%, not {risk:g}")
    return risk
