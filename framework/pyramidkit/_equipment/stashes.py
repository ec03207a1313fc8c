"""Each player's own pyramids, in a game where color says whose a pyramid is."""

from collections.abc import Iterable

from .._pieces import Color, Pyramid
from .._pieces import trios as trios_of
from .piles import Bank
from .seats import PerSeat


class Stash(Bank[Pyramid]):
    """The pyramids that one player has yet to play."""

    color: Color
    """The color of them all."""

    def take(self, piece: Pyramid | int) -> Pyramid:
        """Take out one such pyramid, or one of this size, and return it."""
        return super().take(Pyramid(self.color, piece) if isinstance(piece, int) else piece)


class Stashes(PerSeat[Stash]):
    """For each seat a color, and a :class:`Stash` that starts with so many ``trios`` of it."""

    _colors: tuple[Color, ...]
    _trios: int

    def __init__(self, *colors: Color, trios: int = 5, label: str = "stash") -> None:
        super().__init__(Stash(label=label))
        self._colors, self._trios = colors, trios

    def owner_of(self, pyramid: Pyramid) -> int:
        """The seat that plays a pyramid's color."""
        return self._colors.index(pyramid.color)

    def prepare(self, players: int) -> None:
        if players > len(self._colors):
            raise ValueError(f"the stashes need a color for each of {players} seats")
        super().prepare(players)
        for stash, color in zip(self, self._colors, strict=False):
            stash.color = color
            stash.add(*trios_of(color) * self._trios)

    def badges(self, seat: int) -> Iterable[str]:
        return (self[seat].color.value,)

    def describe(self) -> str:
        trios = "a trio" if self._trios == 1 else f"{self._trios} trios"
        return f"for each player, {trios} of their own color"
