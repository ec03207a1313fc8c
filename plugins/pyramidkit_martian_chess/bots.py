"""A bot that counts points, looks ahead, and calls the clock when that suits it."""

from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import Mars, Turn

PATIENCE = 60  # moves, after which it would rather settle a level game than go on


class Tactician(Minimax):
    """Plays for points, and keeps pieces in its zone to take more with."""

    seat: int | None = None

    def choose(self, view: pk.View) -> pk.Action:
        self.seat = view.seat
        return super().choose(view)

    def evaluate(self, mars: Mars, seat: int) -> float:
        is_level = len(set(mars.scores())) == 1
        urge = pressure(mars, seat) if is_level and seat == self.seat else 0
        if is_level and mars.clock is not None:
            return urge / 15  # little better than the draw that it is, or it would outshine a trap
        army = pk.pips(mars.board[square] for square in mars.board.held_by(seat))
        return (pk.pips(mars.captured[seat]) + 0.2 * army + urge) / 3

    def candidates(self, mars: Mars, seat: int, actions: Sequence[pk.Action]) -> list[pk.Action]:
        scores = mars.scores()
        lead = scores[seat] - scores[1 - seat]
        call = mars.clock is None and (lead > 0 or (lead == 0 and mars.timing.moves >= PATIENCE))
        return [each for each in actions if isinstance(each, Turn) and each.call == call]


def pressure(mars: Mars, seat: int) -> float:
    """Open lines over the canal, and prey on them. Only a capture holds off the clock."""
    reach = (target for origin in mars.own(seat) for target in mars.reach(origin))
    across = [target for target in reach if mars.board.owner_of(target) != seat]
    return min(0.9, sum(0.3 if target in mars.board else 0.04 for target in across))
