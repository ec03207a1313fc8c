"""Boards of hexagons, and round ones."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from math import cos, dist, pi, sin, sqrt, tan
from string import ascii_lowercase
from typing import Any, TypeVar

from .._basics.mistakes import mistake_here
from .._pieces import Piece
from .board import Board
from .geometry import Geometry, Look, Point, Square, named

P = TypeVar("P", bound=Piece)

HEXAGONAL = frozenset({(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)})
CLOCKWISE, COUNTERCLOCKWISE = (1, 0), (-1, 0)


class Hexes(Board[P]):
    """A hexagon of hexagons, with so many along each side.

    Rows have letters from ``a`` at the bottom, and places in a row numbers from the left. The
    directions are ``HEXAGONAL``: (1, 0) is to the right, and (0, 1) up and to the right.
    """

    def __init__(self, side: int, **details: Any) -> None:
        if side not in range(2, 14):
            raise mistake_here("a board of hexagons has 2 to 13 along each side")
        super().__init__(_hexagons(side), **details)

    def describe(self) -> str:
        return f"a board of {len(self._geometry.looks)} hexagons"


class Ring(Board[P]):
    """A ring of so many places, numbered clockwise from 1 at the top.

    The directions are ``CLOCKWISE`` and ``COUNTERCLOCKWISE``.
    """

    def __init__(self, count: int, **details: Any) -> None:
        if count not in range(3, 61):
            raise mistake_here("a ring has 3 to 60 places")
        super().__init__(_ring(count), **details)

    def describe(self) -> str:
        return f"a ring of {len(self._geometry.looks)} places"

    def _rows_of_places(self) -> Sequence[Sequence[Square]]:
        return [list(self._geometry.looks)]


class Wheel(Board[P]):
    """A wheel of wedges, numbered clockwise from 0 at the top, each cut into four triangles.

    In wedge 0, ``h0`` is at the hub, ``p0`` is the point of the star, and ``a0`` and ``b0`` are
    on the rim. Neighbors share a side. A layout has a row for each of the four letters.
    """

    def __init__(self, wedges: int = 10, **details: Any) -> None:
        if wedges not in range(5, 13):
            raise mistake_here("a wheel has 5 to 12 wedges")
        super().__init__(_wheel(wedges), **details)

    def describe(self) -> str:
        return f"a wheel of {len(self._geometry.looks)} triangles"

    def _rows_of_places(self) -> Sequence[Sequence[Square]]:
        return [list(row) for _, row in groupby(self._geometry.looks, key=lambda place: place[0])]


@cache
def _hexagons(side: int) -> Geometry:
    reach, looks, cells = side - 1, {}, {}
    for up in range(reach, -side, -1):
        row = [right for right in range(-reach, side) if abs(right + up) <= reach]
        for number, right in enumerate(row, 1):
            x, y = right + up / 2, -up * sqrt(3) / 2
            corners = (_toward(corner / 6, 1 / sqrt(3)) for corner in range(6))
            place = named(f"{ascii_lowercase[up + reach]}{number}")
            outline = [(x + dx, y + dy) for dx, dy in corners]
            looks[place] = Look(2 * (right + reach) + up, reach - up, (x, y), outline)
            cells[place] = right, up
    return Geometry(looks, cells, HEXAGONAL)


@cache
def _ring(count: int) -> Geometry:
    radius = max(count / (2 * pi), 0.9) + 0.15
    shapes = {}
    for index in range(count):
        turns = [(index + part / 4 - 0.5) / count for part in range(5)]
        outer = [_toward(each, radius + 0.5) for each in turns]
        inner = [_toward(each, radius - 0.5) for each in reversed(turns)]
        shapes[named(str(index + 1))] = _toward(index / count, radius), outer + inner
    cells = {place: (index, 0) for index, place in enumerate(shapes)}
    directions = frozenset({CLOCKWISE, COUNTERCLOCKWISE})
    return Geometry(looks_at(shapes), cells, directions, around=count)


@cache
def _wheel(wedges: int) -> Geometry:
    radius = 1.7 / tan(pi / wedges)
    triangles: dict[Square, list[Point]] = {}
    for letter in "hpab":
        for wedge in range(wedges):
            left, right = (_toward((wedge + half) / wedges, radius) for half in (-0.5, 0.5))
            rim, hub = _between(left, right), (0.0, 0.0)
            on_left, on_right = _between(hub, left), _between(hub, right)
            triangles[named(f"{letter}{wedge}")] = {
                "h": [hub, on_left, on_right],
                "p": [on_left, rim, on_right],
                "a": [on_left, left, rim],
                "b": [on_right, rim, right],
            }[letter]
    corners = {
        p: {(round(x, 5) + 0.0, round(y, 5) + 0.0) for x, y in t} for p, t in triangles.items()
    }
    links = {p: [o for o in corners if len(corners[p] & corners[o]) == 2] for p in corners}
    return Geometry(looks_at({p: (_incenter(t), t) for p, t in triangles.items()}), links=links)


def looks_at(shapes: Mapping[Square, tuple[Point, Sequence[Point]]]) -> dict[Square, Look]:
    """Each place's look, with a column and a row for readers that know no positions."""
    left, top = (min(center[axis] for center, _ in shapes.values()) for axis in (0, 1))
    return {
        place: Look(round(2 * (x - left)), round(y - top), (x, y), outline)
        for place, ((x, y), outline) in shapes.items()
    }


def _toward(turn: float, distance: float) -> Point:
    """The point so far from the middle, at this share of a turn clockwise from the top."""
    return distance * sin(2 * pi * turn), -distance * cos(2 * pi * turn)


def _between(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _incenter(corners: Sequence[Point]) -> Point:
    """Where a triangle has the most room."""
    sides = [dist(corners[index - 1], corners[index - 2]) for index in range(3)]

    def mean(values: Iterable[float]) -> float:
        return sum(side * each for side, each in zip(sides, values, strict=True)) / sum(sides)

    return mean(x for x, _ in corners), mean(y for _, y in corners)
