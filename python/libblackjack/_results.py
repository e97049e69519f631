"""What a simulation found."""

from __future__ import annotations

import contextlib
import dataclasses
import math
import warnings
from typing import Any, ClassVar, Literal

from . import _checks, _core
from ._errors import Error

_FORMAT = 1


@dataclasses.dataclass(frozen=True, kw_only=True)
class CountResult:
    """The rounds that began at one count. `ev` and `stderr` are per unit bet, whatever was bet."""

    rounds: int
    frequency: float
    bet: int
    ev: float
    stderr: float


@dataclasses.dataclass(frozen=True, init=False, repr=False, eq=False)
class SimulationResult:
    """Figures per seat and round, in betting units; a round that is watched counts as 0.

    `simulate` makes these. Results of one set-up add with `+` or `sum`, and they pickle.
    """

    rounds: int
    """Rounds of the table, whatever the seats."""
    seats: int
    engine: Literal["tuned", "general"]
    seeds: list[int]
    """One for each run that was added in."""
    ev: float
    stderr: float
    """Of `ev`. It allows for seats, and rounds of one shoe, being correlated."""
    variance: float
    covariance: float
    """Between two seats in a round; 0 with one seat."""
    average_bet: float
    wins: float
    """With `pushes` and `losses`: shares of the rounds with a bet, by the seat's net."""
    pushes: float
    losses: float
    win_per_100: float
    n0: float
    """Rounds until the expected win is one standard deviation; infinite without an edge."""
    score: float
    """1,000,000 / n0."""
    by_count: dict[int, CountResult]
    """By the count at the bet; empty without a count."""

    _result: ClassVar[_core.Result] = _checks.NOT_INITIALISED

    def __init__(self, state: tuple[Any, ...]) -> None:
        """Restore a result from the integer sums that its pickle holds."""
        result = _restore(state)
        figures = result.figures()
        by_count = {count: CountResult(**at) for count, at in figures["by_count"].items()}
        vars(self).update(figures, by_count=by_count, _result=result)

    def risk_of_ruin(self, bankroll: float) -> float:
        """The chance of ever losing so many units, by the diffusion approximation."""
        units = _checks.real(bankroll, "bankroll")
        if not 0 <= units < math.inf:
            raise Error(f"bankroll must be 0 or more units, not {units}")
        return self._result.risk_of_ruin(units)

    def to_dict(self) -> dict[str, Any]:
        """Every figure by its name, with `by_count` as plain dicts."""
        return self._result.figures()

    def __add__(self, other: SimulationResult) -> SimulationResult:
        if not isinstance(other, SimulationResult):
            return NotImplemented
        both = wrap_result(self._result.plus(other._result))
        if set(self.seeds) & set(other.seeds):
            message = "both results come from one seed, so they repeat the same rounds"
            warnings.warn(message, stacklevel=2)
        return both

    def __radd__(self, other: int) -> SimulationResult:
        return self if other == 0 else NotImplemented  # sum() starts from 0.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SimulationResult):
            return NotImplemented
        return self._result.state() == other._result.state()

    def __reduce__(self) -> tuple[Any, ...]:
        return SimulationResult, ((_FORMAT, *self._result.state()),)

    def __repr__(self) -> str:
        places = 1 - math.floor(math.log10(self.stderr)) if 0 < self.stderr < 10 else 0
        ev = f"{self.ev:+.{places}f} +/- {self.stderr:.{places}f}"
        return f"<SimulationResult ev={ev} rounds={self.rounds} engine={self.engine}>"


def _restore(state: object) -> _core.Result:
    if isinstance(state, tuple) and state and type(state[0]) is int:
        version, *sums = state
        if version > _FORMAT:
            raise Error(f"the result has format {version}, from a newer version of libblackjack")
        if version == _FORMAT and all(type(part) in (str, int, bool, list) for part in sums):
            with contextlib.suppress(TypeError):
                return _core.Result(*sums)
    raise TypeError("a SimulationResult comes from simulate(), or from the pickle of one")


def wrap_result(result: _core.Result) -> SimulationResult:
    return SimulationResult((_FORMAT, *result.state()))
