"""`blackjack simulate`."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import libblackjack as bj

from . import options
from .counting import read_bets, read_indices, read_tags
from .plot import check_plot, write_plot
from .simulation_text import show_result
from .terminal import Screen, print_json


@click.command()
@options.rules_words_or_option
@click.option(
    "--rounds",
    type=options.whole_number(1, 10**13),
    default="1e7",
    show_default=True,
    help="Rounds of the table, such as 500k or 2.5B.",
)
@options.seed_option
@click.option("--threads", type=options.whole_number(1), help="[default: one for each core]")
@click.option(
    "--seats", type=options.whole_number(1, 7), default="1", show_default=True, help="1 to 7."
)
@options.strategy_option
@click.option(
    "--count",
    "tags",
    type=options.read_with("system", read_tags),
    help=f"{', '.join(bj.Count.systems)}, or ten tags for A, 2 to 9 and T.",
)
@click.option(
    "--rounding",
    type=click.Choice(["floor", "truncate"], case_sensitive=False),
    help="Of the true count.  [default: floor]",
)
@click.option(
    "--deck-estimate",
    type=click.Choice(["exact", "half"], case_sensitive=False),
    help="Of the decks left, for the true count.  [default: exact]",
)
@click.option(
    "--bets",
    type=options.read_with("count:units,...", read_bets),
    help="The bet from each count up, such as 0:1,2:4,4:12. A bet of 0 watches.",
)
@click.option(
    "--indices",
    type=options.read_with("plays", read_indices, or_file=True),
    multiple=True,
    help="illustrious-18, fab-4, a play such as 'hard 16,T,stand,0', or a file. May be repeated.",
)
@click.option(
    "--bankroll", type=options.whole_number(1), help="A seat's units, for the risk of ruin."
)
@click.option("--plot", type=options.FILE, metavar="FILE", help="Draw a .png, .svg or .pdf file.")
@options.json_option
def simulate(
    rules: bj.Rules | None,
    rounds: int,
    seed: int | None,
    threads: int | None,
    seats: int,
    strategy: Path | None,
    tags: str | list[float] | None,
    bets: dict[int, int] | None,
    indices: tuple[list[bj.IndexPlay], ...],
    bankroll: int | None,
    plot: Path | None,
    as_json: bool,
    **true_count: Any,
) -> None:
    """Simulate many rounds, with flat bets or counting cards.

    Ctrl-C stops, and prints the result so far.
    """
    rules = rules or bj.Rules()
    true_count = {name: value for name, value in true_count.items() if value}
    if tags is None and (bets or indices or true_count):
        raise click.UsageError(
            "--bets, --indices, --rounding and --deck-estimate need a count: add --count hi-lo"
        )
    count = None if tags is None else bj.Count(tags, **true_count)
    chart = options.load_strategy(strategy, rules) if strategy else bj.Strategy.basic(rules)
    if plot:
        check_plot(plot)
    exact_ev = _exact_ev(rules, chart, bets)

    interrupted = False
    try:
        with _progress_bar(rounds) as progress:
            result = bj.simulate(
                rules,
                rounds,
                seed=seed,
                threads=threads,
                seats=seats,
                strategy=chart,
                count=count,
                bets=bets,
                indices=indices or None,
                progress=progress,
            )
    except bj.Interrupted as stop:
        result, interrupted = stop.result, True

    try:
        if as_json:
            extras = {"exact_ev": exact_ev, "interrupted": interrupted}
            risk = {"risk_of_ruin": result.risk_of_ruin(bankroll)} if bankroll else {}
            print_json({"rules": str(rules)} | result.to_dict() | extras | risk)
        else:
            screen = Screen()
            if interrupted:
                screen.say(("\nInterrupted: this is the result so far.", "bold yellow"))
            screen.heading(rules, whole_shoes=True)
            show_result(screen, result, count, exact_ev, bankroll)
    finally:  # The reader of the output, such as `head`, may have left.
        if plot and result.rounds:
            write_plot(plot, result, rules, count, bankroll)
    if interrupted:
        raise KeyboardInterrupt


def _exact_ev(rules: bj.Rules, chart: bj.Strategy, bets: dict[int, int] | None) -> float | None:
    """The chart's return off the top, if the bets are flat and the analyzer takes the rules."""
    units = set(bets.values()) if bets else {1}
    if len(units) > 1:
        return None
    try:
        return units.pop() * bj.Analyzer(rules).ev_of(chart)
    except bj.Error:
        return None


@contextlib.contextmanager
def _progress_bar(rounds: int) -> Iterator[Callable[[int], None] | None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.progress import Progress  # Here, since it slows the start of every command.

    with Progress(console=Screen(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Simulating", total=rounds)
        yield lambda done: bar.update(task, completed=done)
