"""A bot that builds whichever of its goals is nearer, and trades when that is better."""

from collections import Counter
from functools import cache, cached_property

import pyramidkit as pk
from pyramidkit.bots import MCTS

from .game import BOARD, Goal, Trade, Wheel

PATIENCE = 2  # how often it puts up with the same board


@cache
def steps(origin: pk.Square, target: pk.Square) -> int:
    """The fewest steps between two squares. To come back to the same one takes some too."""
    return 1 + min(BOARD.distances(first)[pk.Square(target)] for first in BOARD.neighbors(origin))


def moves_to_win(wheel: Wheel, seat: int) -> int:
    """Roughly how many moves the nearer goal needs, if it is built where its base stands."""
    places = {
        pyramid: (square, above)
        for square in wheel.board
        for above, pyramid in enumerate(reversed(wheel.board.stack(square)))
    }

    def moves_to(goal: Goal) -> int:
        (site, on_base), (middle, on_middle), (top, on_top) = map(places.__getitem__, goal.pictured)
        last = on_top + steps(top, site)
        if (middle, on_middle) == (site, on_base - 1):
            return on_middle + last
        return on_base + on_middle + steps(middle, site) + last

    return min(map(moves_to, wheel.hands[seat]))


class Stacker(MCTS):
    """Counts only its own progress: guesses at the others' goals would drown that in noise."""

    @cached_property
    def boards_met(self) -> Counter[object]:
        return Counter()

    def choose(self, view: pk.View) -> pk.Action:
        if view.seat is None or not view.legal_actions:
            return super().choose(view)
        board = tuple(map(view.table.board.stack, BOARD.squares))
        self.boards_met[board] += 1
        # Two players can undo each other's moves forever, so try another goal.
        if self.boards_met[board] > PATIENCE:
            self.boards_met.clear()
            return self.pick([each for each in view.legal_actions if isinstance(each, Trade)])
        self.seat, self.needed = view.seat, moves_to_win(view.table, view.seat)
        return super().choose(view)

    def evaluate(self, wheel: Wheel, seat: int) -> float:
        return (self.needed - moves_to_win(wheel, seat)) / 2 if seat == self.seat else 0
