"""A match behind PettingZoo's agent-by-agent interface."""

from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

import pyramidkit as pk
from pyramidkit.encoding import Encoding

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ["ansi", "human"]


def env(
    game: str | pk.Game,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """An environment for a game, or for the installed game of that name.

    Its ``encoding`` is the :class:`~pyramidkit.encoding.Encoding`, and its ``match`` the
    match since the last ``reset``.

    Raises:
        BadInput: for a game that PettingZoo cannot express, with the reason.
    """
    return OrderEnforcingWrapper(Environment(Encoding(game, players, options), render_mode))


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """Seat 0 is the agent ``player_0``. Sealed choices are made one by one, and stay hidden."""

    match: pk.Match

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise pk.BadInput(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.encoding, self.render_mode = encoding, render_mode
        self.metadata = {
            "name": f"{encoding.game.name.replace('-', '_')}_v{encoding.game.version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        # Each agent has its own spaces, since a space holds a random generator.
        self.observation_spaces = {agent: _space(encoding) for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(encoding.action_count) for agent in self.possible_agents
        }
        self._seeds = Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the match of this seed. Without one, the next that the last seed leads to.

        ``options`` is ignored: a game's options may change the spaces, so they go to ``env``.
        """
        encoding = self.encoding
        chosen = int(self._seeds.random() * 2**53) if seed is None else seed
        self.match = pk.new_match(encoding.game, encoding.players, chosen, encoding.options)
        if seed is not None:
            self._seeds = Random(int(seed))
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._follow_match()

    def observe(self, agent: str) -> Observation:
        view = self.match.view(self.possible_agents.index(agent))
        mask = np.zeros(self.encoding.action_count, np.int8)
        mask[self.encoding.numbers(view.legal_actions)] = 1
        numbers = np.frombuffer(self.encoding.observe(view), np.float32)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Make an action. An illegal one raises ``IllegalAction``, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.play({agent: action})

    def play(self, numbers: Mapping[str, int | None]) -> None:
        """Make these agents' actions: all, or none if one is illegal."""
        actions = {}
        for agent, number in numbers.items():
            if number is None:
                raise pk.IllegalAction(
                    f"{agent} is still playing, and needs an action", "unreadable"
                )
            seat = self.possible_agents.index(agent)
            actions[seat] = self.encoding.action(number, self.match.legal_actions(seat))
        for match in [self.match.copy(), self.match] if len(actions) > 1 else [self.match]:
            for seat, action in actions.items():
                match.play(seat, action)
        self._follow_match()

    def render(self) -> str | None:
        """What a spectator sees, as text: returned for ``ansi``, and printed for ``human``."""
        if self.render_mode is None:
            logger.warn("nothing is rendered without a render_mode")
            return None
        text = self.encoding.text(self.match.view(None))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_match(self) -> None:
        agents, outcome = self.agents, self.match.outcome
        self.rewards = dict(zip(agents, self.encoding.rewards(outcome), strict=True))
        self.terminations = dict.fromkeys(agents, outcome is not None)
        self.infos = {agent: {"outcome": outcome.to_dict()} if outcome else {} for agent in agents}
        self._accumulate_rewards()
        if outcome is None:
            self.agent_selection = agents[self.match.active_seats[0]]
        if self.render_mode == "human":
            self.render()


def _space(encoding: Encoding) -> spaces.Dict:
    low, high = np.zeros((2, encoding.size), np.float32)
    for part in encoding.parts.values():
        low[part.span], high[part.span] = part.low, part.high
    mask = spaces.Box(0, 1, (encoding.action_count,), np.int8)
    return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})
