"""Where a policy plays otherwise than the chart that it is graded as."""

from __future__ import annotations

from .._strategy import Strategy
from ._adapter import Observation
from ._casino import CASINO_V1_ACTIONS
from ._casino_charts import ChartPolicy
from ._insurance import InsurancePlay
from ._probes import PolicyProbe
from ._single import SingleEnv

_STEPS = 20_000
_INSURANCE = [CASINO_V1_ACTIONS.index(name) for name in ("insure", "even_money")]


def describe_departures(probe: PolicyProbe, chart: Strategy, insurance: InsurancePlay) -> str:
    """Lets the policy play, always the same shoes. Empty if it kept to what was graded."""
    game, policy = probe.game, probe.policy
    charted = ChartPolicy(chart, game, probe.bet)

    def judge(observation: Observation, mask: list[int]) -> tuple[int, bool]:
        """The action, and whether the grade allows for it."""
        if sum(mask) == 1 or not policy.covers(observation):
            return charted(observation), True
        action = policy.played(observation, mask)
        if any(mask[number] for number in _INSURANCE):
            return action, insurance.allows(observation, action)
        return action, action == charted(observation)

    env = SingleEnv(game, None)
    observation, info = env.reset(seed=0)
    judged: dict[Observation, tuple[int, bool]] = {}
    departures: list[tuple[Observation, int]] = []
    for _ in range(_STEPS):
        key = (*observation[:-1], *observation[-1].tolist()) if game.unseen else observation
        if key not in judged:
            judged[key] = judge(observation, info["action_mask"].tolist())
        action, is_graded = judged[key]
        if not is_graded:
            departures.append((observation, action))
        observation, _, ended, _, info = env.step(action)
        if ended:
            observation, info = env.reset()
    if not departures:
        return ""
    observation, action = departures[0]
    shown = zip(game.fields, observation, strict=False)
    return (
        f"the policy departed from it in {len(departures):,} of {_STEPS:,} steps, first with "
        f"'{game.actions[action]}' at " + ", ".join(f"{name}={n}" for name, n in shown if n)
    )
