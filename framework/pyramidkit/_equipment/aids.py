"""Things that lie beside the board to remind the players of something."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from .._basics.errors import either
from .._pieces import SIZES, Color, Facing, Pyramid
from ..scene import Area, Emblem, Figure, Spot
from .component import Component

Lines = Mapping[str, Mapping[Color, Collection[tuple[int, int]]]]


class FlipCard(Component):
    """A card with two sides, of which one is face up.

    With ``lines``, each side pictures the directions that it gives to some colors.
    """

    def __init__(
        self, front: str, back: str, *, label: str = "", lines: Lines | None = None
    ) -> None:
        self.label, self.sides = label, (front, back)
        self._lines = {
            side: tuple((color, tuple(sorted(ways))) for color, ways in some.items())
            for side, some in (lines or {}).items()
        }
        self.face = front
        """The side that is up."""

    def turn_over(self) -> None:
        """Show the other side."""
        front, back = self.sides
        self.face = back if self.face == front else front

    def data(self) -> Any:
        return self.face

    def draw(self) -> Iterable[Area]:
        yield Area(self.name, self.label, "row", (Spot((self._figure(self.face),)),), self.owner)

    def describe(self) -> str:
        return "a card with the sides {} and {}".format(*self.sides)

    def _figure(self, side: str) -> Figure:
        return _card(side, self._lines.get(side, ()))


@lru_cache(maxsize=64)
def _card(side: str, lines: tuple[tuple[Color, tuple[tuple[int, int], ...]], ...]) -> Figure:
    emblems = tuple(
        Emblem(2, color.value, tuple(Facing.toward(each).value for each in ways))
        for color, ways in lines
    )
    words = "".join(f"; {each.color} goes {either(each.ways)}" for each in emblems)
    return Figure("card", f"card showing {side}{words}", side, emblems=emblems)


class ColorStrip(Component):
    """Puts pyramids in an order: by color, and within a color from small to large.

    If it is ``aside``, it is left out of pictures.
    """

    def __init__(self, *colors: Color, label: str = "", aside: bool = False) -> None:
        self.label, self.shown = label, self.shown and not aside
        self.colors = colors

    def rank(self, pyramid: Pyramid) -> int:
        """A pyramid's place in the order, from 0."""
        return self.colors.index(pyramid.color) * len(SIZES) + pyramid.size - 1

    def data(self) -> Any:
        return self.colors

    def draw(self) -> Iterable[Area]:
        swatches = (Figure("swatch", each.value, each.letter, each.value) for each in self.colors)
        yield Area(self.name, self.label, "row", tuple(Spot((each,)) for each in swatches))

    def describe(self) -> str:
        return f"a strip that orders the colors: {', '.join(self.colors)}"
