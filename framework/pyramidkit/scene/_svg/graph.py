"""A graph with no positions: a plate for each spot, row by row, and lines between linked ones."""

import textwrap
from itertools import groupby
from math import ceil
from typing import NamedTuple

from .._model import Area, Figure, Scene, Spot
from .figures import drawn
from .markup import Box, above, beside, flowed, line_of_text, padded, shrunk, tag
from .palette import INK, MAT
from .spots import frame, in_words, name_of, pickable, stack

_ACROSS, _DOWN = 8, 28  # between plates
_MARGIN = 10  # where the links run that pass a line of plates
_MOST_LINKS = 10  # more are a tangle, so each plate names its neighbors instead


class _Place(NamedTuple):
    line: int
    x: float
    top: float
    bottom: float


def graph(scene: Scene, area: Area, room: float, unit: float) -> Box:
    markup, y, inner, edge = "", 0.0, room - 2 * _MARGIN, room / 2
    places: dict[str | None, _Place] = {}
    is_tangled = len(area.links) > _MOST_LINKS
    down = _ACROSS if is_tangled else _DOWN
    for number, spots in enumerate(_lines(area, int(max(inner / (unit * 2.1), 1)))):
        share = (inner + _ACROSS) / len(spots) - _ACROSS
        insides = [_inside(scene, spot, share, unit) for spot in spots]
        if is_tangled:
            notes = [_leads_to(scene, area, spot, share) for spot in spots]
            insides = [above(pair) for pair in zip(insides, notes, strict=True)]
        height = max(box.height for box in insides) + 8
        pairs = zip(spots, insides, strict=True)
        plates = [
            _plate(scene, area, spot, padded(box, box.width + 8, height, align=0.3))
            for spot, box in pairs
        ]
        gap = (inner - sum(box.width for box in plates)) / len(plates)
        x = _MARGIN + gap / 2
        edge = min(edge, x - _MARGIN * 0.7)
        for spot, box in zip(spots, plates, strict=True):
            markup += box.at(x, y)
            places[spot.key] = _Place(number, x + box.width / 2, y, y + height)
            x += box.width + gap
        y += height + down
    lines = () if is_tangled else area.links
    ends = (sorted(places[key] for key in link if key in places) for link in lines)
    if path := "".join(
        _link(pair[0], pair[1], edge, room - edge) for pair in ends if len(pair) == 2
    ):
        links = tag("path", d=path, fill="none", stroke=INK, stroke_opacity=0.4, stroke_width=1.5)
        markup = links + markup
    return Box(room, max(y - down / 2, unit * 2), markup)


def _lines(area: Area, most: int) -> list[list[Spot]]:
    """A row stays on one line if it can, since its spots would otherwise look like a chain."""
    lines = []
    for _, level in groupby(sorted(area.spots, key=lambda s: s.row), key=lambda s: s.row):
        spots = list(level)
        each = ceil(len(spots) / ceil(len(spots) / most))
        lines += [spots[start : start + each] for start in range(0, len(spots), each)]
    return lines


def _link(upper: _Place, lower: _Place, left: float, right: float) -> str:
    start = f"M{upper.x:.0f} {upper.bottom:.0f}"
    if upper.line == lower.line:
        dip = upper.bottom + _DOWN
        return f"{start}Q{(upper.x + lower.x) / 2:.0f} {dip:.0f} {lower.x:.0f} {lower.bottom:.0f}"
    if lower.line == upper.line + 1:
        return f"{start}L{lower.x:.0f} {lower.top:.0f}"
    side = left if upper.x + lower.x < left + right else right
    out, back = upper.bottom + _DOWN / 2, lower.top - _DOWN / 2
    return f"{start}L{side:.0f} {out:.0f}V{back:.0f}L{lower.x:.0f} {lower.top:.0f}"


def _neighbors(area: Area, spot: Spot) -> list[Spot]:
    linked = {key for link in area.links if spot.key in link for key in link} - {spot.key}
    return [each for each in area.spots if each.key in linked]


def _leads_to(scene: Scene, area: Area, spot: Spot, room: float) -> Box:
    words = "\u2194 " + ", ".join(_name(scene, each) for each in _neighbors(area, spot))
    lines = textwrap.wrap(words, max(int(room / 6), 8))
    return above(
        line_of_text(each, 10, room - 8, opacity=0.8, aria_hidden="true") for each in lines
    )


def _name(scene: Scene, spot: Spot) -> str:
    owner = "" if spot.owner is None else name_of(scene, spot.owner)
    label = "" if spot.label.casefold() == f"seat{spot.owner}" else spot.label  # mere notation
    return " · ".join(dict.fromkeys(filter(None, (label, owner))))


def _inside(scene: Scene, spot: Spot, room: float, unit: float) -> Box:
    words = _name(scene, spot)
    name = line_of_text(words, 12, min(room - 8, 220), font_weight=600, aria_hidden="true")
    return shrunk(above([name, _pieces(scene, spot, room - 10, unit)]), room - 8)


def _plate(scene: Scene, area: Area, spot: Spot, box: Box) -> Box:
    plate = tag(
        "rect",
        class_="pk-mat",
        width=box.width,
        height=box.height,
        rx=9,
        fill=MAT,
        stroke=INK,
        stroke_opacity=0.25 if spot.owner is None else 0.7,
        stroke_width=1 if spot.owner is None else 2,
    )
    names = ", ".join(each.label for each in _neighbors(area, spot))
    label = in_words(scene, spot) + (names and f"; linked to {names}")
    plate += frame(scene, spot.key, label, box.width, box.height)
    return Box(box.width, box.height, plate + box.markup)


def _pieces(scene: Scene, spot: Spot, room: float, unit: float) -> Box:
    """The stack between the visitors from either side: in a line if it fits, or else a column."""

    def visitor(figure: Figure) -> Box:
        return pickable(scene, figure, padded(drawn(figure, unit), unit * 0.72, unit), 1.5)

    far = [visitor(each) for each in spot.visitors if each.facing in ("south", "west")]
    near = [visitor(each) for each in spot.visitors if each.facing not in ("south", "west")]
    middle = stack(scene, spot.stack, unit)
    across = max(middle.width, middle.height) + unit * 0.3
    halo = tag("circle", cx=across / 2, cy=across / 2, r=across / 2, fill_opacity=0.1)
    middle = Box(across, across, halo + padded(middle, across, across, align=0.2).markup)
    line = beside([*far, middle, *near], 1, align=0.5)
    if line.width <= room:
        return line
    return above([flowed(far, room), middle, flowed(near, room)], 2)
