"""Plane geometry, for drawing boards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from math import ceil, cos, dist, hypot, inf, sin, tau
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]
Edge = tuple[Point, Point]
Cell = tuple[int, int]


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Bounds":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Outline:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def grown(self, x: float, y: float) -> "Bounds":
        return Bounds(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


def between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def toward(one: Point, other: Point, distance: float) -> Point:
    return between(one, other, distance / (dist(one, other) or 1))


def foot(point: Point, edge: Edge) -> Point:
    """The point of an edge that is nearest to another."""
    (x, y), (to_x, to_y) = edge
    along = (point[0] - x) * (to_x - x) + (point[1] - y) * (to_y - y)
    return between(*edge, min(max(along / (dist(*edge) ** 2 or 1), 0), 1))


def along(points: Sequence[Point], step: float) -> Iterator[Point]:
    """Points on a path, at most a step apart."""
    for one, other in pairwise(points):
        count = max(ceil(dist(one, other) / step), 1)
        yield from (between(one, other, index / count) for index in range(count))
    yield points[-1]


def circle(center: Point, radius: float) -> Outline:
    turns = (tau * index / 24 for index in range(24))
    return tuple((center[0] + radius * cos(at), center[1] + radius * sin(at)) for at in turns)


def edges(outline: Outline) -> Iterator[Edge]:
    """Each with its ends in order, so that two shapes that share one name it alike."""
    return ((min(ends), max(ends)) for ends in pairwise(outline + outline[:1]))


def is_inside(point: Point, outline: Outline) -> bool:
    x, y = point
    crossings = (
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(outline + outline[:1])
    )
    return sum(crossings) % 2 == 1


def hull(points: Iterable[Point]) -> Outline:
    def half(ordered: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (x1, y1), (x2, y2) = kept[-2:]
                if (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(set(points))
    return (*half(ordered), *half(reversed(ordered)))


def union(outlines: Iterable[Outline]) -> tuple[Outline, ...]:
    """The outlines of what some shapes cover together, where they meet edge to edge."""
    counts = Counter(edge for outline in outlines for edge in edges(outline))
    left, loops = [edge for edge, count in counts.items() if count == 1], []
    while left:
        loop = list(left.pop())
        while onward := next((edge for edge in left if loop[-1] in edge), None):
            left.remove(onward)
            loop.append(onward[onward[0] == loop[-1]])
        loops.append(tuple(loop[:-1]))
    return tuple(loops)


def clearing(size: Cell, near: Point, cost: Mapping[Cell, float], room: Cell, tall: float) -> Cell:
    """The top left cell for a label: near a point, and covering what costs least.

    A cell is ``tall`` times as high as it is wide.
    """
    (width, height), (x, y) = size, near

    def away(cell: Cell) -> float:
        return hypot(cell[0] + width / 2 - x, (cell[1] + height / 2 - y) * tall)

    corners = product(range(max(room[0] - width, 0) + 1), range(max(room[1] - height, 0) + 1))
    best, least = (0, 0), inf
    for left, top in sorted(corners, key=away):
        if (price := away((left, top))) >= least:
            break
        for cell in product(range(left, left + width), range(top, top + height)):
            if (price := price + cost.get(cell, 0)) >= least:
                break
        else:
            best, least = (left, top), price
    return best
