"""The row layout: spots from left to right, in as many lines as they need."""

from collections.abc import Sequence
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
    places = _with_gaps(scene, area) if area.length else [*area.spots]
    needed = sum(_contents(scene, spot, unit).width if spot else unit for spot in places)
    picked = any(spot.key or any(each.key for each in spot.stack) for spot in area.spots)
    smallest = min(unit, _SMALLEST if picked else _SMALLEST / 2)
    fitted = max(unit * min(room / needed, 1) - 0.01, smallest)
    return padded(_lines(scene, places, room, fitted, tallest=tallest), 0, unit * 1.2)


def field(scene: Scene, area: Area, room: float, unit: float) -> Box:
    """A row that fills the table. In real time it keeps gaps and headroom, and so keeps still."""
    if not scene.real_time:
        return _lines(scene, [*area.spots], room, unit)
    places = _with_gaps(scene, area)
    return _lines(scene, places, room, unit, least=unit * 1.7 + 17, tallest=unit * 2.7)


def _with_gaps(scene: Scene, area: Area) -> list[Spot | None]:
    """In real time, a None for each place that is empty now."""
    columns = [spot.column for spot in area.spots]
    length = max(columns[-1] + 1, area.length)
    has_places = length <= _MOST_PLACES and all(a < b for a, b in pairwise([-1, *columns]))
    if not (scene.real_time and has_places):
        return [*area.spots]
    by_column = {spot.column: spot for spot in area.spots}
    return [by_column.get(column) for column in range(length)]


def _lines(
    scene: Scene,
    spots: Sequence[Spot | None],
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
    if not (words := spot.label or spot.mark):
        return above([pieces, Box(0, unit * 0.1)])
    label = line_of_text(words, 11, max(width, unit * 2), opacity=0.75, aria_hidden="true")
    return above([pieces, label])
