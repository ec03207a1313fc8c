"""A bot that weighs the rolls to come, and steers its trio toward the House."""

from functools import cache
from itertools import combinations

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Yard

Places = tuple[tuple[pk.Pyramid, ...], ...]


@cache
def traits(places: Places) -> frozenset[object]:
    """How each pyramid is turned, and how it lies to each other one."""
    sizes = [[each.size for each in place] for place in places]
    turned = [(each.size, each.facing) for place in places for each in place]
    order = [each for place in sizes for each in place]
    stacked = {pair for place in sizes for pair in combinations(place, 2)}
    before = list(combinations(order, 2))
    together = [(frozenset(pair), pair in stacked) for pair in before]
    return frozenset([*turned, *before, *together])


class Builder(Minimax):
    """Likes a trio the better, the more it has in common with the House."""

    def evaluate(self, yard: Yard, seat: int) -> float:
        return len(traits(yard.trios[seat].places) & traits(yard.house.places)) / 6
