"""Exact returns of policies."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.blackjack import BlackjackEnv as GymnasiumsEnv

from .. import _checks, _core
from ._adapter import Observation
from ._classic import Classic
from ._policies import Policy, PolicyReader
from ._single import SingleEnv
from ._vector import NativeVectorEnv

AnyEnv: TypeAlias = gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]


def expected_return(
    env: AnyEnv, policy: Policy, *, default: int | None = None, probabilities: bool = False
) -> float:
    """The exact mean reward of an episode of `env` under `policy`.

    `policy` is a callable on observations, a dict, or an array indexed by them. It gives an action,
    or a number for each action: values, of which the highest is played, or with `probabilities`
    the chance of each. `default` is the action where a dict has no entry.
    """
    game = _game_of(env)
    reader = PolicyReader(policy, game, default)

    @functools.cache
    def hit_chance(observation: Observation) -> float:
        return reader.probability(observation, 1) if probabilities else reader.action(observation)

    return _core.classic_return(game.natural, game.sab, hit_chance)


def best_return(env: AnyEnv) -> float:
    """The exact mean reward of an episode under `best_policy`."""
    return expected_return(env, best_policy(env))


def best_policy(env: AnyEnv) -> Callable[[Observation], Any]:
    """The best action for an observation, or an array of them for a vector environment's."""
    game = _game_of(env)
    actions = np.zeros(Classic.sizes, np.int64)
    for observation, action in _core.classic_best_actions(game.natural, game.sab).items():
        actions[observation] = action
    return functools.partial(_look_up, actions)


def _look_up(actions: Any, observation: Observation) -> Any:
    return actions[tuple(np.asarray(field, np.int64) for field in observation)]


def _game_of(env: AnyEnv) -> Classic:
    inner = getattr(env, "unwrapped", env)
    if isinstance(inner, gymnasium.vector.SyncVectorEnv):
        return _game_of(inner.envs[0])
    if isinstance(inner, gymnasium.vector.AsyncVectorEnv):
        return _game_of(inner.env_fns[0]())
    if isinstance(inner, GymnasiumsEnv):
        return Classic(inner.natural, inner.sab)
    if isinstance(inner, SingleEnv | NativeVectorEnv) and isinstance(inner._adapter, Classic):
        return inner._adapter
    raise _checks.wrong_type("env", "a Blackjack-v1 or Casino-v0 environment", inner)
