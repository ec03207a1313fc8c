"""What a player is told of a state, in the form of OpenSpiel's observers."""

from typing import Any

import numpy as np

from pyramidkit.encoding import Encoding

from ._state import State


class Sight:
    """The table as it is now: a tensor with named parts, and text."""

    def __init__(self, encoding: Encoding, spectator: bool) -> None:
        self._encoding, self._spectator = encoding, spectator
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = {
            name: self.tensor[part.span].reshape(part.shape)
            for name, part in encoding.parts.items()
        }

    def set_from(self, state: State, player: int) -> None:
        course = state.course
        if course.dealt:
            view = course.match.view(None if self._spectator else player)
            self.tensor[:] = np.frombuffer(self._encoding.observe(view), np.float32)
        else:
            self.tensor.fill(0)

    def string_from(self, state: State, player: int) -> str:
        return state.course.text(None if self._spectator else player)


class Memory:
    """All that a player has seen so far. It has no fixed size, so there is no tensor."""

    def __init__(self, spectator: bool) -> None:
        self._spectator = spectator
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: State, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: State, player: int) -> str:
        return state.recall(None if self._spectator else player)
