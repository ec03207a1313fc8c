"""The row layout: spots from left to right, in as many lines as they need."""

from itertools import pairwise
from math import inf

from .._model import Area, Scene, Spot
from .figures import drawn
from .markup import Box, above, beside, line_of_text, padded, shrunk, wrapped
from .spots import enlargeable, framed, pickable, stack

_SMALLEST = 34  # wrap rather than shrink below this, which a finger can still hit
_MOST_PLACES = 150


def row(scene: Scene, area: Area, room: float, unit: float, tallest: float = inf) -> Box:
    """The row with pyramids ``unit`` high, or smaller if that keeps it to one line."""
    if not area.spots:
        empty = line_of_text("none", 12, room, opacity=0.7, aria_hidden="true")
        return padded(empty, unit, unit * 1.2)
    needed = sum(_contents(scene, spot, unit).width for spot in area.spots)
    picked = any(spot.key or any(each.key for each in spot.stack) for spot in area.spots)
    smallest = min(unit, _SMALLEST if picked else _SMALLEST / 2)
    fitted = max(unit * min(room / needed, 1) - 0.01, smallest)
    return padded(_lines(scene, list(area.spots), room, fitted, tallest=tallest), 0, unit * 1.2)


def field(scene: Scene, area: Area, room: float, unit: float) -> Box:
    """A row that fills the table. In real time it keeps gaps and headroom, and so keeps still."""
    columns = [spot.column for spot in area.spots]
    has_places = columns[-1] < _MOST_PLACES and all(0 <= a < b for a, b in pairwise(columns))
    if not (scene.real_time and has_places):
        return _lines(scene, list(area.spots), room, unit)
    by_column = {spot.column: spot for spot in area.spots}
    places = [by_column.get(column) for column in range(columns[-1] + 1)]
    return _lines(scene, places, room, unit, least=unit * 1.7 + 17, tallest=unit * 2.7)


def _lines(
    scene: Scene,
    spots: list[Spot | None],
    room: float,
    unit: float,
    *,
    least: float = 0,
    tallest: float = inf,
) -> Box:
    """Lines that are at least ``least`` high, with a gap for each None."""
    boxes = (
        framed(scene, spot, shrunk(_contents(scene, spot, unit, tallest), room))
        if spot
        else Box(unit, 0)
        for spot in spots
    )
    lines = (beside([Box(0, least), *line]) for line in wrapped(boxes, room))
    return above(lines, align=0)


def _contents(scene: Scene, spot: Spot, unit: float, tallest: float = inf) -> Box:
    visitors = (pickable(scene, each, drawn(each, unit * 0.8)) for each in spot.visitors)
    pieces = beside([stack(scene, spot.stack, unit, tallest), *visitors], unit * 0.08)
    flat = bool(spot.stack) and all(each.shape in ("swatch", "hidden") for each in spot.stack)
    width = max(pieces.width + unit * 0.12, 0 if flat else unit)
    height = max(pieces.height, 0 if flat else unit) + unit * 0.1
    pieces = padded(pieces._replace(markup=enlargeable(spot, pieces.markup)), width, height, 1)
    if not spot.label:
        return above([pieces, Box(0, unit * 0.1)])
    label = line_of_text(spot.label, 11, max(width, unit * 2), opacity=0.75, aria_hidden="true")
    return above([pieces, label])
