"""Fits a board of rectangles: each column and each row is as large as what stands in it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from .._plan import Plan
from .._plane import Bounds, Cell, Edge, edges
from .canvas import Box, Canvas, width_of

_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_BORDERS = " ║═╚║║╔╠═╝═╩╗╣╦╬"  # by the ways that they lead


class _Axis:
    """Where each edge of a place falls, in characters. Some edges have a line of their own."""

    def __init__(
        self, needs: Sequence[tuple[float, float, int]], lines: Collection[float], start: int
    ) -> None:
        stops = sorted({stop for low, high, _ in needs for stop in (low, high)})
        sizes = dict.fromkeys(stops[:-1], 1)
        for low, high, need in sorted(needs, key=lambda each: each[1] - each[0]):
            sizes[low] += max(need - sum(sizes[at] for at in sizes if low <= at < high), 0)
        self.before: dict[float, int] = {}
        self.after: dict[float, int] = {}
        for stop in stops:
            self.before[stop], self.after[stop] = start, start + (stop in lines)
            start = self.after[stop] + sizes.get(stop, 0)
        self.end = start

    def has_line(self, stop: float) -> bool:
        return self.before[stop] < self.after[stop]


class Ruled:
    def __init__(
        self, plan: Plan, sizes: Sequence[Cell], room: Cell, least: Cell, is_ruled: bool
    ) -> None:
        self._plan, self._is_ruled = plan, is_ruled
        self._bounds = [Bounds.of(place.outline) for place in plan.places]
        loops = (loop for _, some in plan.regions for loop in some)
        self._borders: list[Edge] = [
            *plan.borders,
            *(edge for each in loops for edge in edges(each)),
        ]
        columns, rows = plan.headings
        across, down = [], []
        for place, bounds, (width, height) in zip(plan.places, self._bounds, sizes, strict=True):
            wide, high = (1, 1) if place.spot.vacant else least
            wide = max(wide, width, width_of(columns.get(place.center[0], "")) + (not is_ruled))
            across.append((bounds.left, bounds.right, wide))
            down.append((bounds.top, bounds.bottom, max(high, height)))
        walls = {x for (x, _), (to_x, _) in self._borders if x == to_x}
        walls |= {x for each in self._bounds for x in (each.left, each.right) if is_ruled}
        floors = {y for (_, y), (_, to_y) in self._borders if y == to_y}
        self._x = _Axis(
            across, walls, max((width_of(each) + 1 for each in rows.values()), default=0)
        )
        self._y = _Axis(down, floors, bool(columns))
        if self._y.end > room[1] and plan.regions:  # their names and tints still tell them apart
            self._y = _Axis(down, (), bool(columns))
        self.size = self._x.end, self._y.end
        self._squares = [self._box(each) for each in self._bounds]
        self.boxes = [  # what is on a place stands on its floor, but a vacant one has none
            box._replace(height=(box.height + size[1]) // 2) if place.spot.vacant else box
            for place, box, size in zip(plan.places, self._squares, sizes, strict=True)
        ]

    def _box(self, bounds: Bounds) -> Box:
        left, top = self._x.after[bounds.left], self._y.after[bounds.top]
        return Box(
            left, top, self._x.before[bounds.right] - left, self._y.before[bounds.bottom] - top
        )

    def draw(self) -> Canvas:
        canvas, plan = Canvas(self.size), self._plan
        regions = {key: region for region, _ in plan.regions for key in region.spots}
        columns, rows = plan.headings
        for index, ((spot, (x, y), _), box) in enumerate(
            zip(plan.places, self._squares, strict=True)
        ):
            region = regions.get(spot.key or "")
            canvas.tint(box.cells(), spot=index, shade=plan.shades[index], region=region)
            left, top, width, height = box
            if self._is_ruled and not spot.vacant:
                for wall in left - 1, left + width:
                    canvas.tint(Box(wall, top, 1, height).cells(), text="│")
                canvas.tint(Box(left, top + height - 1, width, height > 1).cells(), text="_")
            if heading := columns.get(x):
                canvas.write(left + (width - width_of(heading)) // 2, 0, heading, "heading")
            if heading := rows.get(y):
                margin = min(self._x.before.values()) - 1 - width_of(heading)
                canvas.write(margin, top + (height - 1) // 2, heading, "heading")
        self._draw_borders(canvas)
        return canvas

    def _draw_borders(self, canvas: Canvas) -> None:
        across, down = self._x, self._y
        ways: dict[Cell, int] = defaultdict(int)
        for (x, y), (to_x, to_y) in self._borders:
            if x == to_x:
                cells = [(across.before[x], at) for at in range(down.before[y], down.after[to_y])]
            elif down.has_line(y):
                cells = [(at, down.before[y]) for at in range(across.before[x], across.after[to_x])]
            else:
                continue
            back, onward = (_UP, _DOWN) if x == to_x else (_LEFT, _RIGHT)
            for one, other in pairwise(cells):
                ways[one] |= onward
                ways[other] |= back
            ways[cells[0]] |= onward
        for cell, way in ways.items():
            canvas.write(*cell, _BORDERS[way], "border")
        for region, loops in self._plan.regions:
            y, x = min((y, x) for loop in loops for x, y in loop) if loops else (0, 0)
            if loops and down.has_line(y):
                name = f" {' '.join(self._plan.called(region))} "
                canvas.write(across.after[x] + 1, down.before[y], name, "name", region=region)
