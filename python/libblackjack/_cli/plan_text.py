"""A plan, as a card to take to the table."""

import itertools
import math
from typing import NamedTuple

import libblackjack as bj
from libblackjack._ramps import bets_at

from .figures import estimate
from .setup_text import count_name, signed
from .simulation_text import edge_rows, risk_text, say_rounds_needed, share_text, whose_risk
from .terminal import Screen


class Trip(NamedTuple):
    bankroll: float
    hours: float


def show_plan(screen: Screen, plan: bj.Plan, result: bj.SimulationResult, trip: Trip) -> None:
    if plan.shortfall:
        said = plan.shortfall + ", as far as so short a run tells" * _is_unsure(plan)
        screen.say((f"{said[0].upper()}{said[1:]}.\n", "bold yellow"))
    _show_ramp(screen, plan, result)
    win, error = plan.win_per_hour, plan.stderr_per_hour
    staked = plan.average_bet * plan.rounds_per_hour / 100
    asked = f"{100 * plan.risk:.3g}%"
    for_trip = f"{_money(trip.bankroll)} over {trip.hours:,g} hours"
    rows = [
        ("Win per hour", f"{estimate(win, error)} ({plan.rounds_per_hour:,g} rounds an hour)"),
        ("Deviation per hour", _money(plan.sd_per_hour)),
        ("Average bet", _money(plan.average_bet)),
        ("Advantage", f"{estimate(win / staked, error / staked, unit='%')} of the money bet"),
        *edge_rows(win, error, plan.n0, plan.score),
        (
            f"Risk of ruin, {_money(plan.bankroll)}",
            risk_text(win, error, plan.risk_of_ruin) + whose_risk(result),
        ),
        (f"Bankroll for a risk of {asked}", _bankroll_needed(plan)),
        (f"Trip risk, {for_trip}", _chance(plan.trip_risk(*trip))),
        (f"Trip bankroll for {asked}", _money(plan.bankroll_for(plan.risk, trip.hours))),
    ]
    screen.columns(rows, align="<<", head=False)
    source = f"{result.rounds:,} rounds (seed {', '.join(map(str, result.seeds))})"
    screen.say(f"\nFrom {source}; +/- is one standard error.")
    say_rounds_needed(screen, plan.rounds, plan.rounds_needed, "win")


def _show_ramp(screen: Screen, plan: bj.Plan, result: bj.SimulationResult) -> None:
    counts = sorted(result.by_count)
    bets = dict(zip(counts, bets_at(plan.bets, counts), strict=True))
    rows = [(count_name(result), "Bet", "Frequency", "Advantage")]
    steps = itertools.groupby(counts, lambda count: (bets[count], result.by_count[count].spots))
    for (bet, spots), step in steps:
        values = list(step)
        figures = [result.by_count[count] for count in values]
        share = sum(at.frequency for at in figures)
        ev = sum(at.frequency * at.ev for at in figures) / share
        error = math.hypot(*(at.frequency * at.stderr for at in figures if at.rounds > 1)) / share
        rows.append(
            (
                _range_text(values, counts),
                f"{spots} x " * (spots > 1) + f"{bet:,}" if bet else "watch",
                share_text(share, result.rounds // 10),
                estimate(100 * ev, 100 * error, unit="%"),
            )
        )
    screen.columns(rows, align="<>>>", head=True)
    screen.say()


def _range_text(values: list[int], counts: list[int]) -> str:
    first, last = signed(values[0]), signed(values[-1])
    if values[0] == counts[0]:
        return "any" if values == counts else f"{last} or less"
    if values[-1] == counts[-1]:
        return f"{first} or more"
    return first if first == last else f"{first} to {last}"


def _is_unsure(plan: bj.Plan) -> bool:
    """Whether the run leaves it open that the ramp wins, or that it loses."""
    return abs(plan.win_per_hour) <= 2 * plan.stderr_per_hour


def _bankroll_needed(plan: bj.Plan) -> str:
    if _is_unsure(plan):
        return "unknown"
    if plan.win_per_hour < 0:
        return "none is enough"
    needed = plan.bankroll_for(plan.risk)
    return estimate(needed, needed * plan.stderr_per_hour / plan.win_per_hour, signed=False)


def _chance(share: float) -> str:
    return "under 0.01%" if share < 1e-4 else f"{float(f'{100 * share:.2g}'):g}%"


def _money(amount: float) -> str:
    return f"{amount:,.{0 if amount >= 100 or amount == int(amount) else 2}f}"
