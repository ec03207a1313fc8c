"""A bot that looks ahead for captures, since random play says little about so long a game."""

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Island, points


class Collector(Minimax):
    """Plays for points and white pieces, and does not dawdle in a turn."""

    def evaluate(self, island: Island, seat: int) -> float:
        held = island.captured[seat]
        whites = sum(pyramid.color is pk.WHITE for pyramid in held)
        steps = island.steps if seat == island.timing.seat else 0
        return (points(held) + whites**2 - steps / 4) / 5
