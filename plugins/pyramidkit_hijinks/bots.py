"""A bot that weighs the rolls to come, and goes for a line or a flood, whichever is nearer."""

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Field


class Prankster(Minimax):
    """Likes a position the better, the fewer moves it is from either way to win."""

    def evaluate(self, field: Field, seat: int) -> float:
        home, far = field.home_stacks(seat), field.home_stacks(1 - seat)
        to_flood = 9 - sum(map(len, far))
        to_line = min(to_line_up(size, home) for size in pk.SIZES)
        return -min(to_line, to_flood) / 2


def to_line_up(size: int, home: list[tuple[pk.Pyramid, ...]]) -> int:
    """The squares that still need a pyramid of this size, and the pyramids that are in the way."""
    placed = sum(any(pyramid.size == size for pyramid in stack) for stack in home)
    return (3 - placed) + (sum(map(len, home)) - placed)
