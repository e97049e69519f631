"""The result of a simulation, with no more digits than it supports."""

import math

import libblackjack as bj

from .figures import estimate, percent, rough
from .terminal import Screen

_RAREST_COUNT = 0.001


def show_result(
    screen: Screen,
    result: bj.SimulationResult,
    count: bj.Count | None,
    exact_ev: float | None,
    bankroll: int | None,
) -> None:
    rounds = result.rounds
    if rounds == 0:
        screen.say("No round was finished.")
        return
    seats = f" at {result.seats} seats" * (result.seats > 1)
    rows = [
        ("Rounds", f"{rounds:,}{seats} (seed {result.seeds[0]}, {result.engine} engine)"),
        ("Return", estimate(100 * result.ev, 100 * result.stderr, unit="%")),
    ]
    if exact_ev is not None:
        rows.append(("Exact, off the top", f"{percent(exact_ev)} (the chart alone, fresh shoe)"))
    rows.append(
        ("Win per 100 rounds", f"{estimate(result.win_per_100, 100 * result.stderr)} units")
    )
    if count:
        rows.append(("Average bet", f"{rough(result.average_bet, rounds)} units"))
    rows.append(("Variance", rough(result.variance, rounds)))
    if result.seats > 1:
        rows.append(("Covariance of seats", rough(result.covariance, rounds / 10)))
    played = sum(at.rounds for at in result.by_count.values() if at.bet) if count else rounds
    shares = (result.wins, result.pushes, result.losses)
    if played:
        rows.append(("Win / push / loss", " / ".join(_share(share, played) for share in shares)))
    screen.columns([*rows, *_advantage(result, bankroll)], align="<<", head=False)
    screen.say("\nPer seat and round, of one betting unit; +/- is one standard error.")
    if count:
        _show_counts(screen, result, count)


def count_name(count: bj.Count) -> str:
    return "True count" if count.balanced else "Running count"


def common_counts(result: bj.SimulationResult) -> dict[int, bj.CountResult]:
    """The counts that came up often enough to show, in order."""
    counts = sorted(result.by_count.items())
    return {count: at for count, at in counts if at.frequency >= _RAREST_COUNT}


def _share(share: float, rounds: int) -> str:
    return f"{rough(100 * share, share * rounds)}%"


def _advantage(result: bj.SimulationResult, bankroll: int | None) -> list[tuple[str, str]]:
    """N0, SCORE and the risk of ruin, which mean something only with an edge."""
    ruin = f"Risk of ruin, {bankroll or 0:,} units"
    if not result.ev > 2 * result.stderr > 0:
        losing = result.ev < -2 * result.stderr < 0
        why = "none: the house has the edge" if losing else "unknown: no edge is clear of the error"
        risk = "100%" if losing else "unknown"
        return [("N0 and SCORE", why), *([(ruin, risk)] if bankroll else [])]
    doubt = result.stderr / result.ev
    rows = [
        ("N0", f"{estimate(result.n0, 2 * doubt * result.n0, signed=False)} rounds"),
        ("SCORE", estimate(result.score, 2 * doubt * result.score, signed=False)),
    ]
    if bankroll:
        chance = result.risk_of_ruin(bankroll)
        # The logarithm of the risk is proportional to the return.
        error = doubt * chance * -math.log(chance) if chance > 1e-6 else 0
        shown = estimate(100 * chance, 100 * error, unit="%", signed=False)
        rows.append((ruin, shown if error else "under 0.0001%"))
    return rows


def _show_counts(screen: Screen, result: bj.SimulationResult, count: bj.Count) -> None:
    common = common_counts(result)
    rows = [
        (
            f"{value:+}" if value else "0",
            _share(at.frequency, result.rounds // 10),  # The rounds of a shoe share their counts.
            str(at.bet),
            estimate(100 * at.ev, 100 * at.stderr, unit="%"),
        )
        for value, at in common.items()
    ]
    screen.say()
    header = (count_name(count), "Frequency", "Bet", "Return per unit bet")
    screen.columns([header, *rows], align=">>>>", head=True)
    if len(common) < len(result.by_count):
        screen.say(f"\nCounts rarer than {_RAREST_COUNT:.1%} are left out; --json has them all.")
