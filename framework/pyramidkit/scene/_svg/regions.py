"""The names of a board's regions, each where it hides the least."""

from collections import Counter
from functools import lru_cache
from itertools import product

from .._model import Region
from .._plane import Bounds, Cell, Outline, Point, along, clearing, is_inside
from .ground import Sheet
from .markup import Box, above, line_of_text, tag
from .palette import paint

_GRAIN = 6  # pixels in a cell of the search


def names(sheet: Sheet) -> str:
    plan = sheet.plan
    size = min(max(sheet.scale * 0.2, 9.5), 13)
    plates = [_plate(region, size, sheet) for region, _ in plan.regions]
    shapes = [tuple(map(sheet.at, some[0])) for _, some in plan.regions if some]
    if not plan.is_round:  # a tab at the top, between two places and so clear of their arrows
        tops = [sorted(shape, key=lambda at: (round(at[1]), at[0]))[1] for shape in shapes]
        corners = [(x - box.width / 2, y) for (x, y), box in zip(tops, plates, strict=False)]
        if any(plan.headings):  # a mere letter, which is better where four squares meet
            middles = zip((Bounds.of(shape).middle for shape in shapes), plates, strict=False)
            corners = [(x - box.width / 2, y - box.height / 2) for (x, y), box in middles]
    elif plates:
        corners = _clearings(
            tuple(zip(((box.width, box.height) for box in plates), shapes, strict=True)),
            tuple(sheet.at(place.center) for place in plan.places),
            tuple(tuple(map(sheet.at, link.points)) for link in plan.links),
            (sheet.width, sheet.height),
            sheet.scale / 2,
        )
    else:
        return ""
    return "".join(box.at(*at) for box, at in zip(plates, corners, strict=False))


def _plate(region: Region, size: float, sheet: Sheet) -> Box:
    """A color is named too, for those who cannot tell it."""
    colors, is_tab = paint(region.color), not sheet.plan.is_round
    ink = colors.print if region.color or is_tab else None
    room = sheet.scale * 0.7 if is_tab else max(sheet.scale * 1.5, 56)
    words, *under = sheet.plan.called(region)
    name = line_of_text(words, size, room, font_weight=700, fill=ink)
    color = [line_of_text(each, size * 0.78, room, fill=ink) for each in under]
    box = above([name, *color], -size * 0.5)
    box = Box(box.width + 5, box.height - size * 0.25, box.at(2.5, -size * 0.15))
    plate = tag("rect", width=box.width, height=box.height, rx=4, fill=colors.face) if ink else ""
    return box._replace(markup=plate + box.markup)


@lru_cache(maxsize=32)
def _clearings(
    labels: tuple[tuple[Point, Outline], ...],
    places: Outline,
    links: tuple[Outline, ...],
    room: Point,
    radius: float,
) -> list[Point]:
    """Where to put labels of some sizes, each for the region of some shape."""
    cost: Counter[Cell] = Counter()
    for x, y in places:
        cost.update(dict.fromkeys(_cells(Bounds(x, y, x, y).grown(radius * 0.8, radius * 0.9)), 9))
    for link in links:
        cost.update({_cell(point): 2 for point in along(link, _GRAIN / 2)})
        for x, y in (end for end in (link[0], link[-1]) if end not in places):  # it has a sign
            cost.update(dict.fromkeys(_cells(Bounds(x, y, x, y).grown(24, 12)), 9))
    lands = [
        {
            at
            for at in _cells(Bounds.of(shape))
            if is_inside((at[0] * _GRAIN, at[1] * _GRAIN), shape)
        }
        for _, shape in labels
    ]
    found = []
    for ((width, height), shape), own in zip(labels, lands, strict=True):
        abroad = Counter(cell for land in lands if land is not own for cell in land)
        size = _cell((width + _GRAIN - 1, height + _GRAIN - 1))
        prices = {cell: price * 0.6 for cell, price in (cost + abroad).items()}
        x, y = clearing(size, _cell(Bounds.of(shape).middle), prices, _cell(room), 1)
        cost.update(dict.fromkeys(product(range(x, x + size[0]), range(y, y + size[1])), 9))
        found.append(
            ((x + size[0] / 2) * _GRAIN - width / 2, (y + size[1] / 2) * _GRAIN - height / 2)
        )
    return found


def _cell(point: Point) -> Cell:
    return int(point[0] / _GRAIN), int(point[1] / _GRAIN)


def _cells(bounds: Bounds) -> list[Cell]:
    (left, top), (right, bottom) = _cell(bounds[:2]), _cell(bounds[2:])
    return [*product(range(left, right + 1), range(top, bottom + 1))]
