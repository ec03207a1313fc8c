"""A bot that collects one size, and spoils the collections that are about to win."""

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Market


def actions_to_win(collection: pk.Bank[pk.Pyramid]) -> int:
    """The fewest actions to three of a size. One swap both adds a pyramid and sheds another."""
    wanted = min(3, max(map(collection.count, collection), default=0))
    return max(3, len(collection)) - wanted


class Collector(Minimax):
    """Likes a collection the better, the fewer actions it is from winning."""

    def evaluate(self, market: Market, seat: int) -> float:
        return -actions_to_win(market.collections[seat])
