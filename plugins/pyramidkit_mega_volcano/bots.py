"""A bot that looks ahead for captures, since random play says little about so long a game."""

from functools import lru_cache

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Island, points


@lru_cache(maxsize=4096)
def worth(held: tuple[pk.Pyramid, ...]) -> int:
    """Most steps capture nothing, and with white pieces the points are slow to work out."""
    return points(held) + sum(pyramid.color is pk.WHITE for pyramid in held) ** 2


class Collector(Minimax):
    """Plays for points and white pieces, and does not dawdle in a turn."""

    def evaluate(self, island: Island, seat: int) -> float:
        steps = island.steps if seat == island.timing.seat else 0
        return (worth(tuple(island.captured[seat])) - steps / 4) / 5
