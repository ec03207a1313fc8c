"""A grid whose stacks erupt."""

from itertools import takewhile

from .._pieces import BLACK, SMALL, Color, Pyramid
from .geometry import Square
from .grid import Grid

_CAP = Pyramid(BLACK, SMALL)


class Volcanoes(Grid[Pyramid]):
    """Stacks of pyramids, some under a small black cap. One erupts when its cap steps off it."""

    def cap(self, *colors: Color) -> None:
        """Put a cap on each stack that has one of these colors on top."""
        for square in [each for each in self if self[each].color in colors]:
            self.put(square, _CAP)

    def caps(self) -> list[Square]:
        """The squares with a cap."""
        return self.squares_of(_CAP)

    def flow(self, origin: str, target: str) -> list[Square]:
        """Where the pieces under a cap will land, from the top one down, if it makes this step.

        They go over the cap, one to a square, as far as the edge or another cap.
        """
        beyond = self.ray(target, self.direction(origin, target))
        room = takewhile(lambda square: self.get(square) is not _CAP, beyond)
        return list(room)[: len(self.stack(origin)) - 1]

    def erupt(self, origin: str, target: str) -> dict[Square, Pyramid]:
        """Move a cap, and let its stack flow. Takes off and gives what lands on its own size."""
        flow, captured = self.flow(origin, target), {}
        self.move(origin, target)
        for square in flow:
            lava = self.take(origin)
            if square in self and self[square].size == lava.size:
                captured[square] = lava
            else:
                self.put(square, lava)
        return captured
