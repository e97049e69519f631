"""Simulation, on this machine's threads or on any executor."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from . import _checks, _core
from ._count import Count, IndexPlay, Indices, Tags, index_plays
from ._errors import Error
from ._game import Game, wrap_game
from ._results import SimulationResult, wrap_result
from ._rules import Rules, core_rules, wrap_rules
from ._strategy import Strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# Enough jobs to keep a cluster busy, each short enough that an interrupted run loses little.
_JOBS_IN_A_WAVE = 32
_MOST_BLOCKS_IN_A_JOB = 128
_MOST_JOBS_WAITING = 1024


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during `simulate`. `result` has the rounds that were finished."""

    def __init__(self, result: SimulationResult) -> None:
        super().__init__(result)
        self.result = result


def simulate(
    rules: Rules | str | None = None,
    rounds: int = 10_000_000,
    *,
    seed: int | None = None,
    threads: int | None = None,
    seats: int = 1,
    strategy: Strategy | Callable[[Game], str] | None = None,
    count: Count | Tags | None = None,
    bets: Mapping[int, int] | None = None,
    indices: Indices | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> SimulationResult:
    """Play at least `rounds` rounds of the table (up to 10**13), in whole shoes, without the GIL.

    A `seed` gives the same result for any `threads`, `executor` and instruction set. `strategy` is
    a chart, basic strategy by default, or a function from a `Game` to its action. With a `count`,
    `bets` maps a count to the units bet from there up (0 watches), and `indices` takes a name,
    `IndexPlay`s, or a list of these. `progress` is called now and then with the rounds so far.

    Ctrl-C raises `Interrupted`, a `KeyboardInterrupt` that holds what was finished.
    """
    if not (strategy is None or isinstance(strategy, Strategy) or callable(strategy)):
        raise _checks.wrong_type("strategy", "a Strategy or a function of the game", strategy)
    if not (bets is None or isinstance(bets, Mapping)):
        raise _checks.wrong_type("bets", "a mapping from counts to units", bets)
    if bets is not None and not bets:
        raise Error("bets is empty: map at least one count to its bet")
    if not (executor is None or hasattr(executor, "submit")):
        raise _checks.wrong_type("executor", "a concurrent.futures executor", executor)
    if not (progress is None or callable(progress)):
        raise _checks.wrong_type("progress", "a function of the rounds so far", progress)
    checked = wrap_rules(core_rules(rules))
    plan = _Plan(
        rules=checked,
        rounds=rounds,
        seed=seed,
        threads=threads,
        seats=seats,
        strategy=Strategy.basic(checked) if strategy is None else strategy,
        count=count if count is None or isinstance(count, Count) else Count(count),
        bets=dict(bets or {}),
        indices=[] if indices is None else index_plays(indices),
    )
    run = plan.start()
    try:
        if executor is None:
            run.play_all(progress)
        else:
            # Each worker must use the seed that was picked here, and only the threads it is given.
            seed = run.result().figures()["seeds"][0]
            shared = dataclasses.replace(plan, seed=seed, threads=threads or 1)
            _play_on(executor, shared, run, progress)
    except KeyboardInterrupt:
        raise Interrupted(wrap_result(run.result())) from None
    return wrap_result(run.result())


@dataclasses.dataclass(frozen=True, kw_only=True)
class _Plan:
    """The arguments of a run, in a form that pickles."""

    rules: Rules
    rounds: int
    seed: int | None
    threads: int | None
    seats: int
    strategy: Any
    count: Count | None
    bets: dict[int, int]
    indices: list[IndexPlay]

    def start(self) -> _core.Run:
        charted = isinstance(self.strategy, Strategy)
        return _core.Run(
            self.rules._rules,
            self.rounds,
            self.seed,
            self.threads,
            self.seats,
            self.strategy._chart if charted else None,
            None if charted else self._choose,
            None if self.count is None else self.count._count,
            self.bets,
            [(play.hand, play.up, play.action, play.index) for play in self.indices],
        )

    def _choose(self, game: _core.Game) -> str:
        action: str = self.strategy(wrap_game(game))
        return action


def _play_job(plan: _Plan, first_block: int, shoes: int) -> list[int]:
    return plan.start().play(first_block, shoes)


def _play_on(
    executor: Executor, plan: _Plan, run: _core.Run, progress: Callable[[int], object] | None
) -> None:
    waiting: collections.deque[Future[list[int]]] = collections.deque()

    def collect(leaving: int) -> None:
        while len(waiting) > leaving:
            rounds = run.add(waiting[0].result())
            waiting.popleft()
            if progress is not None:
                progress(rounds)

    try:
        while (wave := run.next_wave())[1] > 0:
            first_block, shoes, per_block = wave
            blocks = min(1 + shoes // per_block // _JOBS_IN_A_WAVE, _MOST_BLOCKS_IN_A_JOB)
            for done in range(0, shoes, blocks * per_block):
                job = (first_block + done // per_block, min(blocks * per_block, shoes - done))
                waiting.append(executor.submit(_play_job, plan, *job))
                collect(leaving=_MOST_JOBS_WAITING)
            collect(leaving=0)
    finally:
        for future in waiting:
            future.cancel()
