"""Any board as shapes on a plane. Renderers draw this, and so know no kind of board."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from math import dist, sqrt
from typing import NamedTuple

from ._model import Area, Region, Spot, letter
from ._plane import (
    Bounds,
    Edge,
    Outline,
    Point,
    between,
    circle,
    edges,
    foot,
    hull,
    is_inside,
    toward,
    union,
)

RADIUS = 0.4
"""Of a round place, where the two nearest are 1 apart."""

_HALO = 0.5  # how far a region reaches around a round place
_SPARE = 0.75  # how much of the room around a board is shown
_SEAM = 0.4  # between the places and the edges where a map wraps
_SHORT = 4  # a name that fits at that edge


class Place(NamedTuple):
    spot: Spot
    center: Point
    outline: Outline
    """Empty if it is round."""

    @property
    def shape(self) -> Outline:
        return self.outline or circle(self.center, RADIUS)


class Link(NamedTuple):
    """A line from the center of a place to that of another, or to or from an edge of the map."""

    points: tuple[Point, ...]
    origin: Place | None
    target: Place | None
    one_way: bool
    sign: str = ""
    """What is written at the edge, by which to find the other half."""


class Plan:
    """A board as its reader sits at it, drawn ``stretch`` times as high as it is given."""

    def __init__(self, area: Area, stretch: float = 1) -> None:
        self._wraps = area.wraps and area.turns % 2 == 0
        self.area = area = area.turned()
        self.places = _with_little_room(_spaced([*_places(area, stretch)]))
        self._by_key = {place.spot.key: place for place in self.places}

    @cached_property
    def is_round(self) -> bool:
        return not all(place.outline for place in self.places)

    @cached_property
    def is_ruled(self) -> bool:
        """Whether all its places are rectangles that lie straight."""
        return all(
            each.outline and set(each.outline) == set(Bounds.of(each.outline).corners)
            for each in self.places
        )

    @cached_property
    def bounds(self) -> Bounds:
        corners = (each.outline or circle(each.center, _HALO) for each in self.places)
        return Bounds.of(point for some in corners for point in some).grown(_SEAM * self._wraps, 0)

    @cached_property
    def reach(self) -> float:
        """The radius of the widest circle that each place has room for."""
        if self.is_round:
            return RADIUS
        places = [each for each in self.places if not each.spot.vacant] or self.places
        gaps = (dist(p.center, foot(p.center, edge)) for p in places for edge in edges(p.outline))
        return max(min(gaps), 0.05)

    @cached_property
    def shades(self) -> Sequence[int]:
        """For each place a number from 0 to 2. Those that share an edge differ, if they can."""
        if self.is_ruled:
            return [(each.spot.column + each.spot.row) % 2 for each in self.places]
        return _shades(tuple(each.outline for each in self.places))

    @cached_property
    def headings(self) -> tuple[dict[float, str], dict[float, str]]:
        """Those of the columns by their x, and those of the rows by their y."""
        columns, rows = dict(enumerate(self.area.columns)), dict(enumerate(self.area.rows))
        places = self.places if self.area.layout == "grid" else ()
        return (
            {p.center[0]: columns[p.spot.column] for p in places if p.spot.column in columns},
            {p.center[1]: rows[p.spot.row] for p in places if p.spot.row in rows},
        )

    @cached_property
    def borders(self) -> list[Edge]:
        """Where the places of two owners meet."""
        owners: dict[Edge, set[int | None]] = defaultdict(set)
        if any(place.spot.owner is not None for place in self.places):
            for place in self.places:
                for edge in edges(place.outline):
                    owners[edge].add(place.spot.owner)
        return [edge for edge, sides in owners.items() if len(sides) > 1]

    @cached_property
    def regions(self) -> list[tuple[Region, tuple[Outline, ...]]]:
        found = []
        for region in self.area.regions:
            if own := [self._by_key[key] for key in region.spots if key in self._by_key]:
                found.append((region, self._around(own)))
        return found

    @cached_property
    def links(self) -> list[Link]:
        whole, wrapped = [], []
        for link in self.area.links if self.area.layout == "graph" else ():
            if len(ends := [self._by_key[key] for key in link if key in self._by_key]) == 2:
                one, other = ends
                line = Link((one.center, other.center), one, other, link in self.area.one_way)
                if self._wraps and abs(one.center[0] - other.center[0]) > self.bounds.width / 2:
                    wrapped.append(line)
                elif one is not other:
                    whole.append(line)
        return [self._bent(link) for link in (*whole, *self._halves(wrapped))]

    def called(self, region: Region) -> list[str]:
        """Its name, and its color. Among squares with headings, a color's letter is enough."""
        if region.color and any(self.headings):
            return [letter(region.color)]
        return [region.key, *filter(None, [region.color])]

    def _around(self, own: Sequence[Place]) -> tuple[Outline, ...]:
        if not self.is_round:
            return union(place.outline for place in own)
        halos = tuple(circle(place.center, _HALO) for place in own)
        whole = hull(point for halo in halos for point in halo)
        strangers = (place for place in self.places if place not in own)
        return halos if any(is_inside(place.center, whole) for place in strangers) else (whole,)

    def _halves(self, links: Sequence[Link]) -> Iterator[Link]:
        """Each leaves by one edge and comes back by the other, at a height of its own."""
        left, top, right, bottom = self.bounds

        def height(link: Link) -> float:
            (x1, y1), (x2, y2) = sorted(link.points)
            return y1 + (y2 - y1) * (x1 - left) / (x1 - left + right - x2)

        ends = [place for link in links for place in (link.origin, link.target) if place]
        are_short = all(0 < len(place.spot.label) <= _SHORT for place in ends)
        apart, y = min(0.5, (bottom - top) / (len(links) + 1)), top
        for number, link in enumerate(sorted(links, key=height), 1):
            assert link.origin
            assert link.target
            y = min(max(height(link), y + apart), bottom - apart * (len(links) + 1 - number))
            start, end = link.points
            out, back = (left, right) if start < end else (right, left)
            there, here = (
                place.spot.label if are_short else str(number)
                for place in (link.target, link.origin)
            )
            yield link._replace(points=(start, (out, y)), target=None, sign=there)
            yield link._replace(points=((back, y), end), origin=None, sign=here)

    def _bent(self, link: Link) -> Link:
        """A link goes around a place that it would otherwise seem to end at."""
        start, end = link.points
        near = Bounds.of(link.points).grown(1.5, 1.5)
        others = [
            each.center
            for each in self.places
            if each.center not in link.points and near.nearest(each.center) == each.center
        ]
        middle = between(start, end, 0.5)
        aside = middle[0] + end[1] - start[1], middle[1] + start[0] - end[0]

        def curve(bow: float) -> tuple[Point, ...]:
            pull = toward(middle, aside, 2 * bow)
            shares = (index / 12 for index in range(13))
            return tuple(
                between(between(start, pull, at), between(pull, end, at), at) for at in shares
            )

        def gap(points: Sequence[Point]) -> float:
            if any(self.bounds.grown(0.01, 0.01).nearest(each) != each for each in points):
                return 0
            parts = [*pairwise(points)]
            return min([_HALO, *(dist(at, foot(at, part)) for at in others for part in parts)])

        if not self.is_round or gap(link.points) >= _HALO:
            return link
        bows = (curve(side * bow) for bow in (0.15, 0.3, 0.45, 0.6, 0.9) for side in (1, -1))
        return link._replace(points=max((link.points, *bows), key=gap))


def _places(area: Area, stretch: float) -> Iterator[Place]:
    spots, across, down = area.spots, 1.0, 1.0
    if area.layout == "graph" and len({(spot.column + spot.row) % 2 for spot in spots}) == 1:
        across, down = 0.5, sqrt(3) / 2  # every other column is used, as for hexagons
    has_centers = all(len(spot.center) == 2 for spot in spots)
    for spot in spots:
        x, y = spot.center if has_centers else (spot.column * across, spot.row * down)
        corners: Sequence[Point] = [*zip(spot.outline[::2], spot.outline[1::2], strict=False)]
        if not has_centers or len(corners) < 3:
            corners = Bounds(x, y, x, y).grown(0.5, 0.5).corners if area.layout == "grid" else ()
        yield Place(spot, (x, y * stretch), tuple((at[0], at[1] * stretch) for at in corners))


def _spaced(places: list[Place]) -> list[Place]:
    """Round places, with the two nearest 1 apart."""
    if any(place.outline for place in places):
        return places
    gaps = (dist(one.center, other.center) for one, other in combinations(places, 2))
    unit = min(filter(None, gaps), default=1)
    return [each._replace(center=between((0, 0), each.center, 1 / unit)) for each in places]


def _with_little_room(places: list[Place]) -> list[Place]:
    """The vacant places around a board are cut short, so that they do not make it small."""
    used = [point for each in places if not each.spot.vacant for point in each.shape]
    if not used:
        return places
    limits = Bounds.of(used).grown(_SPARE, _SPARE)

    def cut(place: Place) -> Place:
        outline = tuple(map(limits.nearest, place.outline))
        bounds = Bounds.of(outline)
        return (
            Place(place.spot, bounds.middle, outline) if bounds.width and bounds.height else place
        )

    return [cut(each) if each.spot.vacant and each.outline else each for each in places]


@lru_cache(maxsize=32)
def _shades(outlines: tuple[Outline, ...]) -> tuple[int, ...]:
    sharing: dict[Edge, list[int]] = defaultdict(list)
    for index, outline in enumerate(outlines):
        for edge in edges(outline):
            sharing[edge].append(index)
    taken: dict[int, set[int]] = {index: set() for index in range(len(outlines))}
    shades = [0] * len(outlines)
    while taken:  # the place with the least choice goes first
        index = max(taken, key=lambda each: len(taken[each]))
        shades[index] = min({0, 1, 2} - taken.pop(index), default=0)
        for other in (each for edge in edges(outlines[index]) for each in sharing[edge]):
            taken.get(other, set()).add(shades[index])
    return tuple(shades)
