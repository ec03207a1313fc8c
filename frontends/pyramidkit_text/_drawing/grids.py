"""A grid with no headings: a plain table of pieces."""

from collections.abc import Iterable, Sequence

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Spot

from .blocks import Block, beside, width_of
from .figures import Pen, Zoom, chip, tagged
from .rows import draw_row, guest

_LONG = 4  # a table of more rows lies on its side, if there is room


def draw_grid(area: Area, pen: Pen, width: int) -> Block:
    if not area.spots:
        return [Text("-", "dim")]
    if area.owner is not None:  # most places would be empty
        spots = tuple(spot for spot in area.spots if spot.stack or spot.visitors or spot.key)
        return draw_row(attrs.evolve(area, spots=spots), pen, width)
    places = {(spot.column, spot.row): spot for spot in area.spots}
    columns, ranks = (range(max(place[axis] for place in places) + 1) for axis in (0, 1))
    rows = [[places.get((column, rank), Spot()) for column in columns] for rank in ranks]
    small = attrs.evolve(pen, zoom=min(pen.zoom, Zoom.SMALL))
    if len(rows) > _LONG and width_of(turned := _table(zip(*rows, strict=True), small)) <= width:
        return turned
    return _table(rows, small)


def _table(rows: Iterable[Sequence[Spot]], pen: Pen) -> Block:
    def cell(spot: Spot) -> Text:
        pieces = [
            *(chip(each, pen) for each in spot.stack),
            *(guest(v, pen) for v in spot.visitors),
        ]
        text = Text.assemble(*pieces or [Text("·", "dim")], (pen.flag(spot.key), "bold"))
        return tagged(text, spot.key)

    return beside([list(map(cell, column)) for column in zip(*rows, strict=True)], gap=1)
