"""libblackjack/Casino-v1 and Casino-v0, each single and as a vector."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

import numpy as np
import numpy.typing as npt

from .. import _checks
from .._rules import Rules
from ._adapter import Adapter, no_episode
from ._casino import Casino
from ._single import SingleEnv
from ._vector import NativeVectorEnv


class _Settings:
    _adapter: Adapter

    @property
    def _casino(self) -> Casino:
        return _checks.instance(self._adapter, Casino, "the game")

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._casino.rules

    @property
    def bets(self) -> tuple[int, ...]:
        """The bets to choose from, if an episode begins with that choice."""
        return self._casino.bets

    @property
    def observation_names(self) -> tuple[str, ...]:
        """The name of each item of an observation."""
        return (*self._casino.fields, *(["unseen"] if self._casino.unseen else []))

    @property
    def action_names(self) -> tuple[str, ...]:
        """The name of each action, by its number."""
        return self._casino.actions


class _Single(_Settings, SingleEnv):
    def action_masks(self) -> npt.NDArray[np.bool_]:
        """Whether each action is legal now, as sb3-contrib's `MaskablePPO` asks."""
        fields = self._tables.observe(0)
        if fields is None:
            raise no_episode()
        return np.asarray(self._adapter.present(fields)[1]["action_mask"], np.bool_)


class _Vector(_Settings, NativeVectorEnv):
    def action_masks(self) -> npt.NDArray[np.bool_]:
        """Whether each action is legal now, with a row for each table."""
        return np.asarray(self._adapter.present_all(self._observe())[1]["action_mask"], np.bool_)


class CasinoV1Env(_Single):
    """One round an episode under any `rules`, from a shoe that lasts, with rewards in bets.

    `action_names` numbers the actions, and `info["action_mask"]` marks the legal ones. An illegal
    one is played as the first that is legal. With `bets`, an episode begins with the choice of one.
    With `unseen`, the observation ends with the counts of the cards not yet seen.
    docs/learning.md explains the `observation_names`.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        unseen: bool = False,
        bets: Iterable[int] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Casino(1, rules, unseen, bets), render_mode)


class CasinoV1VectorEnv(_Vector):
    """Up to 131,072 tables of `CasinoV1Env`, each with its own shoe."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | None = None,
        *,
        unseen: bool = False,
        bets: Iterable[int] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Casino(1, rules, unseen, bets), num_envs, render_mode)


class CasinoEnv(_Single):
    """Casino-v0, whose observation shows only the hand in play. Prefer `CasinoV1Env`."""

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        unseen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(_casino_v0(rules, unseen), render_mode)


class CasinoVectorEnv(_Vector):
    """Up to 131,072 tables of `CasinoEnv`. Prefer `CasinoV1VectorEnv`."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | None = None,
        *,
        unseen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(_casino_v0(rules, unseen), num_envs, render_mode)


def _casino_v0(rules: Rules | str | None, unseen: bool) -> Casino:
    warnings.warn(
        "Casino-v0 does not show the other hands after a split, so a method that bootstraps "
        "learns wrong values: use libblackjack/Casino-v1",
        DeprecationWarning,
        stacklevel=3,
    )
    return Casino(0, rules, unseen)
