"""Coders: each writes one kind of value as a block of numbers of a fixed shape.

No coder writes two values alike, and each way of combining them keeps that true.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import prod
from typing import Any

import attrs

from .._basics.errors import quoted
from .._pieces import Facing, Piece, Pyramid
from ._refusing import Inexpressible

# Up to here, a 32-bit float holds every whole number.
LARGEST = 2**24

Cells = Iterable[tuple[int, float]]
"""Places in the flattened block, with what to add there. The rest stays zero."""


@attrs.frozen
class Coder:
    shape: tuple[int, ...]
    cells: Callable[[Any], Cells]
    low: float = 0
    high: float = 1

    @property
    def size(self) -> int:
        return prod(self.shape)

    def of(self, get: Callable[[Any], Any]) -> "Coder":
        """The same coder, for what ``get`` takes from a value."""
        cells = self.cells
        return attrs.evolve(self, cells=lambda value: cells(get(value)))


def number(low: float = -LARGEST, high: float = LARGEST) -> Coder:
    def cells(value: Any) -> Cells:
        if not (isinstance(value, int | float) and low <= value <= high):
            raise Inexpressible(f"{quoted(value)} is not a number from {low} to {high}")
        return ((0, value),)

    return Coder((1,), cells, low, high)


def one_of(values: Iterable[Any]) -> Coder:
    """A place for each of the values, of which one is 1."""
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}

    def cells(value: Any) -> Cells:
        if value not in places:
            raise Inexpressible(f"{quoted(value)} is not among the values that it declares")
        return ((places[value], 1),)

    return Coder((len(places),), cells)


def optional(coder: Coder) -> Coder:
    """All zeros for None. Anything else is a 1, and then the value."""
    flagged = joined(number(0, 1).of(lambda value: 1), coder)
    return attrs.evolve(flagged, cells=lambda value: () if value is None else flagged.cells(value))


def joined(*coders: Coder) -> Coder:
    """What several coders make of one value, end to end."""
    *starts, size = accumulate((coder.size for coder in coders), initial=0)

    def cells(value: Any) -> Iterator[tuple[int, float]]:
        for start, coder in zip(starts, coders, strict=True):
            for place, amount in coder.cells(value):
                yield start + place, amount

    low, high = min(each.low for each in coders), max(each.high for each in coders)
    return Coder((size,), cells, low, high)


def listed(coder: Coder, most: int) -> Coder:
    """A row for each item of a sequence, and zeros after the last."""
    size = coder.size

    def cells(items: Iterable[Any]) -> Iterator[tuple[int, float]]:
        for row, item in enumerate(items):
            if row == most:
                raise Inexpressible(f"it holds more than the {most} that the game starts with")
            for place, amount in coder.cells(item):
                yield row * size + place, amount

    shape = (most,) if coder.shape == (1,) else (most, *coder.shape)
    return Coder(shape, cells, coder.low, coder.high)


def counted(coder: Coder, most: int) -> Coder:
    """How often each value occurs, given a coder that marks one place for each."""
    return Coder(
        coder.shape, lambda items: (cell for item in items for cell in coder.cells(item)), 0, most
    )


class Box:
    """The pieces of a game: each kind, in a steady order, and how many there are in all."""

    def __init__(self, kinds: Sequence[Piece], count: int, ways: Sequence[Facing]) -> None:
        self.kinds, self.count, self._ways = kinds, count, len(ways)
        self._places = {piece: (kind, 0) for kind, piece in enumerate(kinds)}
        for kind, piece in enumerate(kinds):
            if isinstance(piece, Pyramid):
                self._places |= {piece.turned(way): (kind, n) for n, way in enumerate(ways)}
        self.piece = Coder((len(kinds) + len(ways) - 1,), self._kind_and_way)
        """A 1 for the kind; then for a lying pyramid a 1 for its way."""
        self.sort = Coder((len(kinds), len(ways)), lambda piece: ((self.code(piece), 1),))
        """A single 1, for the kind and the facing together."""

    def code(self, piece: Piece) -> int:
        kind, way = self._place(piece)
        return kind * self._ways + way

    def _kind_and_way(self, piece: Piece) -> Cells:
        kind, way = self._place(piece)
        return ((kind, 1), (len(self.kinds) + way - 1, 1)) if way else ((kind, 1),)

    def _place(self, piece: Piece) -> tuple[int, int]:
        if piece not in self._places:
            advice = "list all the game's pieces in the table's box()"
            raise Inexpressible(
                f"{quoted(str(piece))} is not a piece that it starts with; {advice}"
            )
        return self._places[piece]
