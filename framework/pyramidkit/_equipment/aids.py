"""Things that lie beside the board to remind the players of something."""

from collections.abc import Iterable
from typing import Any

from .._pieces import SIZES, Color, Pyramid
from ..scene import Area, Figure, Spot
from .component import Component


class FlipCard(Component):
    """A card with two sides, of which one is face up."""

    def __init__(self, front: str, back: str, *, label: str = "") -> None:
        self.label = label
        self.sides = (front, back)
        self.face = front
        """The side that is up."""

    def turn_over(self) -> None:
        """Show the other side."""
        front, back = self.sides
        self.face = back if self.face == front else front

    def data(self) -> Any:
        return self.face

    def draw(self) -> Iterable[Area]:
        figure = Figure("card", f"card showing {self.face}", self.face)
        yield Area(self.name, self.label, "row", (Spot((figure,)),), self.owner)

    def describe(self) -> str:
        return "a card with the sides {} and {}".format(*self.sides)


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
