"""A bot that counts points, looks ahead, and calls the clock when that suits it."""

from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Mars, Turn

PATIENCE = 60  # moves, after which it would rather settle a level game than go on


class Tactician(Minimax):
    """Plays for points, and keeps pieces in its zone to take more with."""

    def evaluate(self, mars: Mars, seat: int) -> float:
        army = pk.pips(mars.board[square] for square in mars.board.held_by(seat))
        return (pk.pips(mars.captured[seat]) + 0.2 * army) / 3

    def candidates(self, mars: Mars, seat: int, actions: Sequence[pk.Action]) -> list[pk.Action]:
        scores = mars.scores()
        lead = scores[seat] - scores[1 - seat]
        call = mars.clock is None and (lead > 0 or (lead == 0 and mars.timing.moves >= PATIENCE))
        return [each for each in actions if isinstance(each, Turn) and each.call == call]
