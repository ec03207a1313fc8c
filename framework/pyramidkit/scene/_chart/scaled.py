"""Fits a board of any shapes, by scaling it until nothing on its places collides."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, floor

from .._model import Region, letter
from .._plan import Link, Plan
from .._plane import Bounds, Cell, Outline, Point, along, clearing, edges, is_inside
from .canvas import Box, Canvas, width_of

_TALL = 2  # a character is about twice as high as it is wide
_GROWTH = 1, 1.15, 1.4, 2, 3, 5


class Scaled:
    def __init__(self, plan: Plan, sizes: Sequence[Cell], room: Cell, least: Cell) -> None:
        self._plan, self._sizes, self._least = plan, sizes, least
        bounds = plan.bounds
        most = max(room[0] - 1, 1) / bounds.width, max(room[1] - 1, 1) / bounds.height
        gaps, across = (2, 1.0), 2 * plan.reach  # for the outlines
        if plan.is_round:  # for the links; and its edge is no line, so the places may touch it
            gaps, across = (8, 2.5), 1
            most = most[0], max(room[1] - least[1], 1) / max(bounds.height - 1, 0.1)
        high = (least[1] + gaps[1]) / across
        wide = max((min(least[0], 6) + gaps[0]) / across, min(high, most[1]) * _TALL)
        xs, ys = zip(*(place.center for place in plan.places), strict=True)
        self._steps = _step(xs), _step(ys)
        # Crowded places first get all the room that there is, and then more than that.
        attempts = [(min(wide, most[0]), min(high, most[1])), (most[0], min(high, most[1]))]
        attempts += [(most[0] * growth, most[1] * growth) for growth in _GROWTH]
        for scales in attempts:
            self._scale(*map(_even, scales, self._steps, most))
            if not self._is_crowded():
                break

    def _scale(self, across: float, down: float) -> None:
        plan, self._scales = self._plan, (across, down)
        # One center is put in the middle of its place's characters. On an even board, all then are.
        x, y = plan.places[0].center
        is_odd = plan.is_round or self._least[1] % 2
        self._origin = x - 0.501 / across, y - (0.52 if is_odd else 0.001) / down
        boxes = [
            self._box(p.center, size) for p, size in zip(plan.places, self._sizes, strict=True)
        ]
        corners = [self._at(each) for each in plan.bounds.grown(-0.02, -0.02).corners]
        if plan.is_round:
            corners = [(x, boxes[0].top) for x, _ in corners]
            corners += [self._at(each) for link in plan.links for each in link.points[1:-1]]
        corners += [cell for box in boxes for cell in box.cells()]
        left, top, right, bottom = map(floor, Bounds.of(corners))
        self._origin = self._origin[0] + left / across, self._origin[1] + top / down
        self.boxes = [box._replace(left=box.left - left, top=box.top - top) for box in boxes]
        self.size = right - left + 1, bottom - top + 1

    def _at(self, point: Point) -> Point:
        (x, y), (across, down) = self._origin, self._scales
        return (point[0] - x) * across, (point[1] - y) * down

    def _box(self, center: Point, size: Cell) -> Box:
        (x, y), (width, height) = self._at(center), size
        return Box(floor(x - width / 2 + 0.49), floor(y - height / 2 + 0.49), width, height)

    def _is_crowded(self) -> bool:
        cells = [cell for box in self.boxes for cell in box._replace(width=box.width + 1).cells()]
        pitch = self._steps[1] * self._scales[1]  # even rows need a line between them
        return len(set(cells)) < len(cells) or 0 < pitch < max(h for _, h in self._sizes) + 0.5

    def _inside(self, outline: Outline) -> list[Cell]:
        shape = tuple(map(self._at, outline))
        left, top, right, bottom = Bounds.of(shape)
        cells = Box(floor(left), floor(top), ceil(right - left) + 1, ceil(bottom - top) + 1).cells()
        return [(x, y) for x, y in cells if is_inside((x + 0.5, y + 0.5), shape)]

    def draw(self) -> Canvas:
        canvas, plan = Canvas(self.size), self._plan
        for region, loops in plan.regions:
            canvas.tint((cell for loop in loops for cell in self._inside(loop)), region=region)
        for edge in {edge: None for place in plan.places for edge in edges(place.outline)}:
            canvas.line([*map(self._at, edge)])
        for link in plan.links:
            canvas.line([*map(self._at, link.points)])
        for index, (place, box) in enumerate(zip(plan.places, self.boxes, strict=True)):
            cells = self._inside(place.outline) if place.outline else box.cells()
            canvas.tint(cells, spot=index, shade=plan.shades[index])
            canvas.erase(box.cells())
        taken = {cell for box in self.boxes for cell in box.cells()}
        for link in plan.links:
            self._ends(canvas, link, taken)
        for region, loops in plan.regions:
            self._name(canvas, region, (at for loop in loops for at in loop), taken)
        return canvas

    def _is_free(self, box: Box, taken: set[Cell]) -> bool:
        left, top, width, height = box
        is_inside = min(left, top, self.size[0] - left - width, self.size[1] - top - height) >= 0
        return is_inside and taken.isdisjoint(Box(left - 1, top, width + 2, height).cells())

    def _ends(self, canvas: Canvas, link: Link, taken: set[Cell]) -> None:
        points = [*map(self._at, link.points)]
        if link.sign:
            x, y = points[0] if link.target else points[-1]
            width = width_of(link.sign)
            edge = Box(0 if x < self.size[0] / 2 else self.size[0] - width, floor(y), width, 1)
            near = (edge._replace(top=edge.top + down) for down in (0, 1, -1))
            for box in [each for each in near if self._is_free(each, taken)][:1]:
                canvas.write(box.left, box.top, link.sign, "heading")
                taken.update(box.cells())
        if link.one_way:
            path = ((floor(x), floor(y)) for x, y in along(points, 0.25))
            (x, y), (to_x, to_y) = points[-2:]
            for cell in [each for each in path if each not in taken][-1:]:
                canvas.arrowhead(cell, to_x - x, to_y - y)
                taken.add(cell)

    def _name(
        self, canvas: Canvas, region: Region, shape: Iterable[Point], taken: set[Cell]
    ) -> None:
        lines = (f"{region.key}({letter(region.color)})" if region.color else region.key).split(" ")
        size = max(map(width_of, lines)), len(lines)
        cost = Counter(dict.fromkeys(canvas.dots, 3))
        cost.update(cell for cell, run in canvas.cells.items() if run.region != region)
        cost.update({(x + dx, y): 99 for x, y in taken for dx in (-1, 0, 1)})
        near = Bounds.of(map(self._at, shape)).middle
        box = Box(*clearing(size, near, cost, self.size, _TALL), *size)
        if self._is_free(box, taken):
            for top, line in enumerate(lines, box.top):
                left = box.left + (box.width - width_of(line)) // 2
                canvas.write(left, top, line, "name", region=region, spot=None)
            taken.update(box.cells())


def _step(positions: Iterable[float]) -> float:
    """How far apart positions are, if they are evenly spaced, and else 0."""
    gaps = [high - low for low, high in pairwise(sorted(set(positions))) if high - low > 0.01]
    return sum(gaps) / len(gaps) if gaps and max(gaps) - min(gaps) < 0.01 else 0


def _even(scale: float, step: float, most: float) -> float:
    """Near a scale, one at which each step is a whole number of characters."""
    if not step:
        return scale
    return max(min(round(scale * step), floor(max(most, scale) * step + 0.1)), 1) / step
