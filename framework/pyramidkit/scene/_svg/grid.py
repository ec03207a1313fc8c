"""The grid layout: a checkered board if it has headings, or else a plain tray."""

from collections import defaultdict

import attrs

from .._model import Area, Scene, Spot
from .figures import token
from .markup import Box, above, flowed, line_of_text, moved, number, padded, shrunk, tag, text
from .palette import INK
from .spots import framed, name_of, pickable, stack

_HEADING = 15
_DEEP = 4  # a tray of more rows is turned
_NARROWEST, _WIDEST = 28, 56  # a place in a tray
# Visitors keep to the top and the side of a square, and leave a pyramid's letter and pips in sight.
_PLACES = ((1, 0), (0, 0), (0.5, 0), (1, 0.53), (1, 1), (0, 0.53), (0, 1), (0.5, 1))


def is_board(area: Area) -> bool:
    return bool(area.columns or area.rows)


def tray(scene: Scene, area: Area, room: float, side: float) -> Box:
    """A grid that only sorts things. To save height it is turned, or its rows go side by side."""
    spots, depth = area.spots, max([1, *(spot.row + 1 for spot in area.spots)])
    if is_turned := _DEEP < depth <= room / _NARROWEST:
        spots = tuple(attrs.evolve(spot, column=spot.row, row=spot.column) for spot in spots)
    columns = max([1, *(spot.column + 1 for spot in spots)])
    side = min(side, room / columns, _WIDEST)
    rows: dict[int, str] = defaultdict(str)
    for spot in spots:
        rows[spot.row] += _square(scene, spot, side).at(spot.column * side, 0)
        if not spot.stack:
            x = (spot.column + 0.5) * side
            rows[spot.row] += tag("circle", cx=x, cy=side * 0.6, r=2.5, fill_opacity=0.2)
    boxes = [Box(columns * side, side, rows[row]) for row in sorted(rows)]
    return above(boxes) if is_turned else flowed(boxes, room, side / 8)


def grid(scene: Scene, area: Area, room: float, largest: float) -> Box:
    """The grid with squares as large as the room allows, up to ``largest``."""
    columns = max([len(area.columns), 1, *(spot.column + 1 for spot in area.spots)])
    rows = max([len(area.rows), 1, *(spot.row + 1 for spot in area.spots)])
    left = _HEADING if area.rows else 0
    side = min((room - left) / columns, largest, max(largest * 8 / rows, 40))
    markup = _squares(area, side) + _boundaries(area, side) if is_board(area) else ""
    for spot in sorted(area.spots, key=lambda spot: (spot.row, spot.column)):
        markup += _square(scene, spot, side).at(spot.column * side, spot.row * side)
    headings = [
        *(text(w, (n + 0.5) * side, rows * side + 10, 11) for n, w in enumerate(area.columns)),
        *(text(w, -9, (n + 0.5) * side, 11) for n, w in enumerate(area.rows)),
    ]
    if headings:
        markup += tag("g", "".join(headings), opacity=0.7, aria_hidden="true")
    height = rows * side + (_HEADING + 2 if area.columns else 0)
    board = Box(left + columns * side, height, moved(markup, left, 0))
    top, bottom = (_owners(scene, area, row, board.width, left) for row in (0, rows - 1))
    return above([top, board, bottom], 2)


def _square(scene: Scene, spot: Spot, side: float) -> Box:
    pieces = shrunk(stack(scene, spot.stack, side * 0.82), side * 0.94, side * 0.9)
    aside = side * 0.13 if len(spot.visitors) > 3 else 0
    markup = pieces.at(
        (side - pieces.width) / 2 - aside,
        min(side * 0.9 - pieces.height, (side - pieces.height) * 0.72),
    )
    size = side * {1: 0.46, 2: 0.4}.get(len(spot.visitors), 0.29)
    for index, visitor in enumerate(spot.visitors):
        box = pickable(scene, visitor, shrunk(token(visitor, size), size, size))
        across, down = _PLACES[index % len(_PLACES)]
        free = side - size - 4
        markup += box.at(2 + free * across, 2 + free * down)
    return framed(scene, spot, Box(side, side, markup))


def _squares(area: Area, side: float) -> str:
    def shade(parity: int, opacity: float) -> str:
        step = number(side)
        path = "".join(
            f"M{number(spot.column * side)} {number(spot.row * side)}h{step}v{step}h-{step}Z"
            for spot in area.spots
            if (spot.column + spot.row) % 2 == parity
        )
        return tag("path", d=path, fill_opacity=opacity)

    return shade(0, 0.04) + shade(1, 0.12)


def _boundaries(area: Area, side: float) -> str:
    """A bold line wherever the squares of two owners meet."""
    owners = {(spot.column, spot.row): spot.owner for spot in area.spots}
    path = ""
    for (column, row), owner in owners.items():
        corner = f"M{number(column * side)} {number(row * side)}"
        if owners.get((column, row - 1), owner) != owner:
            path += f"{corner}h{number(side)}"
        if owners.get((column - 1, row), owner) != owner:
            path += f"{corner}v{number(side)}"
    return path and tag("path", class_="pk-boundary", d=path, stroke=INK, stroke_width=4)


def _owners(scene: Scene, area: Area, row: int, width: float, left: float) -> Box:
    """The names of those whose squares lie along this edge, each beside its squares."""
    edge = [spot for spot in area.spots if spot.row == row]
    markup, side = "", (width - left) / max(len(edge), 1)
    for owner in dict.fromkeys(spot.owner for spot in edge):
        if owner is not None:
            own = [spot.column for spot in edge if spot.owner == owner]
            words = "Your side" if owner == scene.seat else name_of(scene, owner)
            name = line_of_text(words, 13, len(own) * side, font_weight=600)
            markup += padded(name, len(own) * side, 0).at(left + min(own) * side, 0)
    return Box(width, 20 if markup else 0, markup)
