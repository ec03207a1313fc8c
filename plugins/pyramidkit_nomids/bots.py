"""A bot that sheds pyramids, collects colors to liquidate, and burdens whoever leads."""

from collections import Counter
from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Market, Pick

# What so many pyramids of one color weigh: a pair is close to going back to the bank.
BURDEN = {1: 1.0, 2: 1.3, 3: 0.2}


class Shedder(Minimax):
    """Likes a collection the better, the less there is in it to get rid of."""

    def evaluate(self, market: Market, seat: int) -> float:
        colors = Counter(pyramid.color for pyramid in market.collections[seat])
        return -sum(BURDEN[count] for count in colors.values()) / 2

    def candidates(
        self, market: Market, seat: int, actions: Sequence[pk.Action]
    ) -> Sequence[pk.Action]:
        """The hundreds of starting collections are much alike."""
        return [self.pick(actions)] if isinstance(actions[0], Pick) else actions
