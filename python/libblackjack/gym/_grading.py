"""Exact returns of policies."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.blackjack import BlackjackEnv as GymnasiumsEnv

from .. import _checks, _core
from .._analyzer import Analyzer
from .._errors import Error
from .._strategy import Strategy
from ._adapter import Observation, Rows
from ._casino import Casino
from ._casino_charts import ChartPolicy, NearestChart
from ._classic import Classic
from ._departures import describe_departures
from ._insurance import InsurancePlay
from ._policies import Policy, PolicyReader
from ._probes import PolicyProbe

AnyEnv: TypeAlias = gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]


class NearestChartWarning(UserWarning):
    """The policy plays as no chart does, so its grade is only that of the nearest chart."""


def expected_return(
    env: AnyEnv,
    policy: Policy | Strategy,
    *,
    default: int | None = None,
    probabilities: bool = False,
) -> float:
    """The exact mean reward of an episode of `env` under `policy`.

    `policy` is a callable on observations, a dict, or an array indexed by them. It gives an action,
    or a number for each action: values, of which the highest legal one is played, or with
    `probabilities` the chance of each. `default` is the action where a dict has no entry.

    In the Casino environments the policy is graded as the chart that `to_strategy` makes of it,
    plus whatever its insurance gains, for a round from a full shoe and with the bet that it places
    there. Casino-v1 gives a `NearestChartWarning` if the policy is seen to play otherwise. It may
    also be a `Strategy`, which places the smallest bet.
    """
    game = _game_of(env)
    if isinstance(game, Classic):
        if isinstance(policy, Strategy):
            raise Error("a Strategy is graded in Casino-v0 and Casino-v1, not in Blackjack-v1")
        return _classic_return(game, PolicyReader(policy, game, default), probabilities)
    if probabilities:
        raise Error("a Casino policy is graded as a chart, which has no probabilities")
    if isinstance(policy, Strategy):
        return min(game.bets, default=1) * _chart_return(game, policy)
    probe = PolicyProbe(game, PolicyReader(policy, game, default))
    chart = NearestChart(probe).chart()
    insurance = InsurancePlay(probe, chart)
    grade = probe.bet * (_chart_return(game, chart) + insurance.gain)
    if game.version > 0 and (departures := describe_departures(probe, chart, insurance)):
        message = f"the grade is only that of the nearest chart: {departures}"
        warnings.warn(message, NearestChartWarning, stacklevel=2)
    return grade


def best_return(env: AnyEnv) -> float:
    """The highest `expected_return`: in the Casino environments, the basic strategy chart's."""
    game = _game_of(env)
    if isinstance(game, Classic):
        return expected_return(env, best_policy(env))
    unit_return = _chart_return(game, Strategy.basic(game.rules))
    return max(bet * unit_return for bet in game.bets or [1])


def best_policy(env: AnyEnv) -> Callable[[Observation], Any]:
    """A policy that earns `best_return`. It takes a vector environment's observations too."""
    game = _game_of(env)
    if isinstance(game, Casino):
        chart = Strategy.basic(game.rules)
        choose = max if game.bets and _chart_return(game, chart) > 0 else min
        return ChartPolicy(chart, game, choose(game.bets, default=1))
    actions = np.zeros(Classic.sizes, np.int64)
    for observation, action in _core.classic_best_actions(game.natural, game.sab).items():
        actions[observation] = action
    return functools.partial(_look_up, actions)


def to_strategy(env: AnyEnv, policy: Policy, *, default: int | None = None) -> Strategy:
    """The chart of a Casino policy: each cell is what it does with one such hand."""
    game = _casino_of(env)
    return NearestChart(PolicyProbe(game, PolicyReader(policy, game, default))).chart()


def to_policy(env: AnyEnv, strategy: Strategy) -> Callable[[Observation], Any]:
    """A Casino policy that plays a chart, at the smallest bet.

    It takes a vector environment's observations too.
    """
    chart, game = _checks.instance(strategy, Strategy, "strategy"), _casino_of(env)
    return ChartPolicy(chart, game, min(game.bets, default=1))


def _chart_return(game: Casino, chart: Strategy) -> float:
    """The analyzer's figures are for each seat, and an episode's reward is for them all."""
    return game.seats * Analyzer(game.rules).ev_of(chart)


def _classic_return(game: Classic, policy: PolicyReader, probabilities: bool) -> float:
    @functools.cache
    def hit_chance(observation: Observation) -> float:
        return policy.chance_of_a_hit(observation) if probabilities else policy.action(observation)

    return _core.classic_return(game.natural, game.sab, hit_chance)


def _look_up(actions: Rows, observation: Observation) -> Any:
    found = actions[tuple(np.asarray(field, np.int64) for field in observation)]
    return found if found.ndim else int(found)


def _casino_of(env: AnyEnv) -> Casino:
    game = _game_of(env)
    if not isinstance(game, Casino):
        raise Error("charts are for Casino-v0 and Casino-v1, not for Blackjack-v1")
    return game


def _game_of(env: AnyEnv) -> Classic | Casino:
    inner = getattr(env, "unwrapped", env)
    if isinstance(inner, gymnasium.vector.SyncVectorEnv):
        return _game_of(inner.envs[0])
    if isinstance(inner, gymnasium.vector.AsyncVectorEnv):
        return _game_of(inner.env_fns[0]())
    if isinstance(inner, GymnasiumsEnv):
        return Classic(inner.natural, inner.sab)
    adapter = getattr(inner, "_adapter", None)
    if isinstance(adapter, Classic | Casino):
        return adapter
    raise _checks.wrong_type("env", "a Blackjack-v1, Casino-v0 or Casino-v1 environment", inner)
