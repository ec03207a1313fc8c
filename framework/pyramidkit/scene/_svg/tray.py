"""A grid with no headings, which only sorts things."""

from collections import defaultdict

import attrs

from .._model import Area, Scene
from .markup import Box, above, flowed, tag
from .spots import framed
from .standing import Room, standing

_DEEP = 4  # a tray of more rows is turned
_NARROWEST, _WIDEST = 28, 56


def tray(scene: Scene, area: Area, room: float, side: float) -> Box:
    """To save height it is turned, or its rows go side by side."""
    spots, depth = area.spots, max([1, *(spot.row + 1 for spot in area.spots)])
    if is_turned := _DEEP < depth <= room / _NARROWEST:
        spots = tuple(attrs.evolve(spot, column=spot.row, row=spot.column) for spot in spots)
    columns = max([1, *(spot.column + 1 for spot in spots)])
    side = min(side, room / columns, _WIDEST)
    rows: dict[int, str] = defaultdict(str)
    for spot in spots:
        square = Box(side, side, standing(scene, spot, Room(side, side)))
        rows[spot.row] += framed(scene, spot, square).at(spot.column * side, 0)
        if not spot.stack:
            x = (spot.column + 0.5) * side
            rows[spot.row] += tag("circle", cx=x, cy=side * 0.6, r=2.5, fill_opacity=0.2)
    boxes = [Box(columns * side, side, rows[row]) for row in sorted(rows)]
    return above(boxes) if is_turned else flowed(boxes, room, side / 8)
