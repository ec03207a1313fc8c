"""A bot that keeps its caps free, since whoever is shut in first takes no more."""

from math import sqrt

from pyramidkit.bots import Minimax
from pyramidkit.pyramids import trio_points

from .game import Field

ROOM = 1.5  # points for a cap with one square in reach; each further one adds less
UNPLACED = 5  # the room of a cap in hand, which is about that of one on an open board


class Gatherer(Minimax):
    """Plays for points, and for room to move."""

    def evaluate(self, field: Field, seat: int) -> float:
        points = trio_points([*field.collections[seat], *field.claimed(seat)])
        reaches = [] if seat in field.passed else map(field.reach, field.capped(seat))
        room = sum(sqrt(len(each)) for each in reaches) + UNPLACED * len(field.caps[seat])
        return (points + ROOM * room) / 8
