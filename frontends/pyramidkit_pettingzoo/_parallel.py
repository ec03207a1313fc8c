"""A match behind PettingZoo's interface for agents that act at once."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

import pyramidkit as pk
from pyramidkit.encoding import Encoding

from ._environment import Environment, Observation

ByAgent = dict[str, Any]


def parallel_env(
    game: str | pk.Game,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    render_mode: str | None = None,
) -> ParallelEnv[str, Observation, int | None]:
    """Like :func:`env`, but a step is a whole round of sealed choices.

    An agent that may not act, as in a phase of turns, has an empty mask, and its action is ignored.
    """
    return Parallel(Environment(Encoding(game, players, options), render_mode))


class Parallel(ParallelEnv[str, Observation, int | None]):  # type: ignore[misc]
    def __init__(self, one_by_one: Environment) -> None:
        self._inner = inner = one_by_one
        self.encoding, self.render_mode = inner.encoding, inner.render_mode
        self.metadata = inner.metadata | {"is_parallelizable": True}
        self.possible_agents = inner.possible_agents
        self.observation_spaces, self.action_spaces = inner.observation_spaces, inner.action_spaces
        self.agents: list[str] = []

    @property
    def match(self) -> pk.Match:
        return self._inner.match

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        self._inner.reset(seed, options)
        return self._observations(), self._inner.infos

    def step(
        self, actions: Mapping[str, int | None]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Make the actions. An illegal one raises ``IllegalAction``, and changes nothing."""
        if not self.agents:
            raise pk.IllegalAction("no match is under way; call reset()", "match-over")
        inner = self._inner
        active = [self.possible_agents[seat] for seat in self.match.active_seats]
        inner.play({agent: actions.get(agent) for agent in active})
        truncations = dict(inner.truncations)
        return self._observations(), inner.rewards, inner.terminations, truncations, inner.infos

    def render(self) -> str | None:
        return self._inner.render()

    def _observations(self) -> ByAgent:
        self.agents = [] if self.match.outcome else self.possible_agents[:]
        return {agent: self._inner.observe(agent) for agent in self.possible_agents}
