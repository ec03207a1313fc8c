"""The shape of a board: which places there are, where they lie, and which lead to which."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress, repeat
from typing import NamedTuple, NewType

import attrs

from .._basics.memo import Memo

Square = NewType("Square", str)
"""A place is its name. On a grid that is as in chess: ``a1`` is at the bottom left."""

Direction = tuple[int, int]
"""So many files to the right, and so many ranks up."""
Cell = tuple[int, int]
Point = tuple[float, float]

ORTHOGONAL = frozenset({(0, 1), (1, 0), (0, -1), (-1, 0)})
DIAGONAL = frozenset({(1, 1), (1, -1), (-1, -1), (-1, 1)})


class Look(NamedTuple):
    """Where and how a place is drawn. The rest is as in :class:`pyramidkit.scene.Spot`."""

    column: int
    row: int
    center: Point | None = None
    outline: Sequence[Point] = ()


@attrs.frozen(eq=False, slots=False)
class Geometry:
    """It never changes, so boards and their copies share it, and movement rules keep tables."""

    looks: Mapping[Square, Look]
    """Every place, blocked ones too, in the order in which one reads the board."""
    cells: Mapping[Square, Cell] = attrs.field(factory=dict)
    """Each place's coordinates, on a board that has straight lines."""
    directions: frozenset[Direction] = frozenset()
    """The steps that lead to neighbors."""
    links: Mapping[Square, Sequence[Square]] | None = None
    """The ways out of each place, if they are not just those steps."""
    regions: Mapping[str, Sequence[Square]] = attrs.field(factory=dict)
    around: int = 0
    """On a ring, after how many steps to the right one is back."""
    blocked: frozenset[Square] = frozenset()

    @cached_property
    def places(self) -> tuple[Square, ...]:
        return tuple(place for place in self.looks if place not in self.blocked)

    @cached_property
    def order(self) -> dict[str, int]:
        return {place: index for index, place in enumerate(self.places)}

    @cached_property
    def bits(self) -> dict[str, int]:
        """A bit for each place, so that any set of them is one number, and quick to look up."""
        numbered = enumerate(self.looks)
        return {place: 1 << index for index, place in numbered if place not in self.blocked}

    @cached_property
    def every_bit(self) -> int:
        return sum(self.bits.values())

    @cached_property
    def at(self) -> dict[Cell, Square]:
        return {cell: place for place, cell in self.cells.items() if place not in self.blocked}

    @cached_property
    def exits(self) -> dict[str, tuple[Square, ...]]:
        if self.links is None:
            return {place: self.next_to(place, self.directions) for place in self.places}
        ways = {place: self.links.get(place, ()) for place in self.places}
        return {place: tuple(to for to in ways[place] if to in ways) for place in ways}

    @cached_property
    def touching(self) -> dict[str, tuple[Square, ...]]:
        """The neighbors, whichever way a link leads."""
        found = {place: dict.fromkeys(exits) for place, exits in self.exits.items()}
        for place in self.places:
            for other in self.exits[place]:
                found[other][place] = None
        return {place: tuple(others) for place, others in found.items()}

    @cached_property
    def _next_to(self) -> dict[tuple[str, frozenset[Direction]], tuple[Square, ...]]:
        return {}

    @cached_property
    def _all_next_to(self) -> dict[frozenset[Direction], dict[str, tuple[Square, ...]]]:
        return {}

    @cached_property
    def _rays(self) -> dict[tuple[str, int, int], tuple[Square, ...]]:
        return {}

    @cached_property
    def _sets(self) -> Memo[tuple[Square, ...]]:
        return Memo(2_000)

    def bits_of(self, places: Iterable[str]) -> int:
        """Some different places as one number. Any that is not in play counts for nothing."""
        return sum(map(self.bits.get, places, repeat(0)))

    def places_in(self, bits: int) -> tuple[Square, ...]:
        if (found := self._sets.get(bits)) is None:
            digits = f"{bits:b}"[::-1].encode().replace(b"0", b"\0")
            found = self._sets.keep(bits, tuple(compress(self.looks, digits)))
        return found

    def step(self, place: str, direction: Direction) -> Square | None:
        if not self.cells:
            raise ValueError("this board has links, but no directions")
        x, y = self.cells[Square(place)]
        x += direction[0]
        return self.at.get((x % self.around if self.around else x, y + direction[1]))

    def next_to(self, place: str, directions: Iterable[Direction]) -> tuple[Square, ...]:
        if (key := (place, frozenset(directions))) not in self._next_to:
            steps = (self.step(place, each) for each in sorted(key[1]))
            self._next_to[key] = tuple(dict.fromkeys(each for each in steps if each))
        return self._next_to[key]

    def all_next_to(self, directions: frozenset[Direction]) -> dict[str, tuple[Square, ...]]:
        if directions not in self._all_next_to:
            self._all_next_to[directions] = {at: self.next_to(at, directions) for at in self.cells}
        return self._all_next_to[directions]

    def ray(self, origin: str, direction: Direction) -> tuple[Square, ...]:
        right, up = direction
        if (ray := self._rays.get((origin, right, up))) is None:
            places = [Square(origin)]
            while (place := self.step(places[-1], direction)) and place != origin:
                places.append(place)
            ray = self._rays[origin, right, up] = tuple(places[1:])
        return ray


@lru_cache(maxsize=256)
def with_blocked(geometry: Geometry, blocked: frozenset[Square]) -> Geometry:
    return attrs.evolve(geometry, blocked=blocked)


@lru_cache(maxsize=256)
def lines(geometry: Geometry, length: int) -> tuple[tuple[Square, ...], ...]:
    is_square = geometry.directions == ORTHOGONAL
    forward = [each for each in sorted(geometry.directions, reverse=True) if each > (0, 0)]
    runs = (
        (place, *geometry.ray(place, direction)[: length - 1])
        for place in geometry.places
        for direction in (((1, 0), (0, 1), (1, 1), (1, -1)) if is_square else forward)
    )
    return tuple(dict.fromkeys(run for run in runs if len(run) == length))


def named(text: str) -> Square:
    return Square(sys.intern(text))


def square_around(x: float, y: float, side: float = 1) -> tuple[Point, ...]:
    half = side / 2
    return (x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)


@lru_cache(maxsize=4096)
def holds_line(geometry: Geometry, length: int, bits: int) -> bool:
    return any(map(set(geometry.places_in(bits)).issuperset, lines(geometry, length)))
