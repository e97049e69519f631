"""Exact returns of policies."""

from __future__ import annotations

import functools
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
from ._casino_charts import ChartPolicy, Interview
from ._classic import Classic
from ._policies import Policy, PolicyReader

AnyEnv: TypeAlias = gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]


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

    In Casino-v0 the policy is graded as the chart that `to_strategy` makes of it, plus whatever
    its insurance gains, for a round from a full shoe. It may also be a `Strategy`.
    """
    game = _game_of(env)
    if isinstance(game, Classic):
        if isinstance(policy, Strategy):
            raise Error("a Strategy is graded in Casino-v0, not in Blackjack-v1")
        return _classic_return(game, PolicyReader(policy, game, default), probabilities)
    if probabilities:
        raise Error("Casino-v0 grades a policy as a chart, which has no probabilities")
    if isinstance(policy, Strategy):
        return Analyzer(game.rules).ev_of(policy)
    interview = Interview(game, PolicyReader(policy, game, default))
    chart = interview.chart()
    return Analyzer(game.rules).ev_of(chart) + interview.insurance_return(chart)


def best_return(env: AnyEnv) -> float:
    """The highest `expected_return`: in Casino-v0, that of the basic strategy chart."""
    game = _game_of(env)
    best = Strategy.basic(game.rules) if isinstance(game, Casino) else best_policy(env)
    return expected_return(env, best)


def best_policy(env: AnyEnv) -> Callable[[Observation], Any]:
    """A policy that earns `best_return`. It takes a vector environment's observations too."""
    game = _game_of(env)
    if isinstance(game, Casino):
        return ChartPolicy(Strategy.basic(game.rules), game.rules)
    actions = np.zeros(Classic.sizes, np.int64)
    for observation, action in _core.classic_best_actions(game.natural, game.sab).items():
        actions[observation] = action
    return functools.partial(_look_up, actions)


def to_strategy(env: AnyEnv, policy: Policy, *, default: int | None = None) -> Strategy:
    """The chart of a Casino-v0 policy: each cell is what it does with one such hand."""
    game = _casino_of(env)
    return Interview(game, PolicyReader(policy, game, default)).chart()


def to_policy(env: AnyEnv, strategy: Strategy) -> Callable[[Observation], Any]:
    """A Casino-v0 policy that plays a chart. It takes a vector environment's observations too."""
    return ChartPolicy(_checks.instance(strategy, Strategy, "strategy"), _casino_of(env).rules)


def _classic_return(game: Classic, policy: PolicyReader, probabilities: bool) -> float:
    @functools.cache
    def hit_chance(observation: Observation) -> float:
        return policy.probability(observation, 1) if probabilities else policy.action(observation)

    return _core.classic_return(game.natural, game.sab, hit_chance)


def _look_up(actions: Rows, observation: Observation) -> Any:
    found = actions[tuple(np.asarray(field, np.int64) for field in observation)]
    return found if found.ndim else int(found)


def _casino_of(env: AnyEnv) -> Casino:
    game = _game_of(env)
    if not isinstance(game, Casino):
        raise Error("charts are for Casino-v0, not for Blackjack-v1")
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
    raise _checks.wrong_type("env", "a Blackjack-v1 or Casino-v0 environment", inner)
