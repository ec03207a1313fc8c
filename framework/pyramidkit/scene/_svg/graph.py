"""The graph layout: a plate for each spot, row by row, with lines between the linked ones."""

from itertools import groupby

from .._model import Area, Figure, Scene, Spot
from .figures import drawn
from .markup import Box, above, beside, flowed, line_of_text, padded, shrunk, tag, wrapped
from .palette import INK, LIGHT
from .spots import framed, name_of, pickable, stack

_ACROSS, _DOWN = 10, 26  # between plates


def graph(scene: Scene, area: Area, room: float, unit: float) -> Box:
    markup, y = "", 0.0
    places: dict[str | None, tuple[float, float, float]] = {}  # the middle, top and bottom
    for _, level in groupby(sorted(area.spots, key=lambda s: s.row), key=lambda s: s.row):
        spots = list(level)
        keys = (spot.key for spot in spots)
        for line in wrapped((_plate(scene, spot, room, unit) for spot in spots), room, _ACROSS):
            spare = room - sum(box.width for box in line)
            gap = min(spare / max(len(line) - 1, 1), max(spare / (len(line) + 1), _ACROSS))
            x, height = (spare - gap * (len(line) - 1)) / 2, max(box.height for box in line)
            for box in line:
                top = y + (height - box.height) / 2
                markup += box.at(x, top)
                places[next(keys)] = (x + box.width / 2, top, top + box.height)
                x += box.width + gap
            y += height + _DOWN
    path = "".join(
        _link(places[link[0]], places[link[1]])
        for link in area.links
        if len(link) == 2 and link[0] in places and link[1] in places
    )
    links = tag("path", d=path, fill="none", stroke=INK, stroke_opacity=0.35, stroke_width=1.5)
    return Box(room, max(y - _DOWN, unit * 2), (links if path else "") + markup)


def _link(one: tuple[float, float, float], other: tuple[float, float, float]) -> str:
    (x1, _, y1), (x2, y2, bottom) = sorted((one, other), key=lambda place: place[1])
    if y2 < y1:  # on one line: hang below it
        dip = max(y1, bottom) + _DOWN * 0.7
        return f"M{x1:.0f} {y1:.0f}C{x1:.0f} {dip:.0f} {x2:.0f} {dip:.0f} {x2:.0f} {bottom:.0f}"
    middle = (y1 + y2) / 2
    return f"M{x1:.0f} {y1:.0f}C{x1:.0f} {middle:.0f} {x2:.0f} {middle:.0f} {x2:.0f} {y2:.0f}"


def _plate(scene: Scene, spot: Spot, room: float, unit: float) -> Box:
    """The stack in the middle, with each visitor on its own right hand, as it would drive."""

    def fleet(figures: list[Figure], share: float) -> list[Box]:
        boxes = [
            pickable(scene, each, padded(drawn(each, unit), unit * 0.7, unit), 2)
            for each in figures
        ]
        return [flowed(boxes, max((room - unit * 2) * share, unit))] if boxes else []

    left = [each for each in spot.visitors if each.facing in ("south", "west")]
    right = [each for each in spot.visitors if each.facing not in ("south", "west")]
    share = len(left) / max(len(spot.visitors), 1)
    middle = stack(scene, spot.stack, unit)
    across = max(middle.width, middle.height) + unit * 0.3
    halo = tag("circle", cx=across / 2, cy=across / 2, r=across / 2, fill_opacity=0.1)
    middle = Box(across, across, halo + padded(middle, across, across, align=0.25).markup)
    pieces = beside([*fleet(left, share), middle, *fleet(right, 1 - share)], 3, align=0.5)
    owner = "" if spot.owner is None else name_of(scene, spot.owner)
    words = " · ".join(dict.fromkeys(filter(None, (spot.label, owner))))
    name = line_of_text(words, 12, min(room - 16, 220), font_weight=600, aria_hidden="true")
    inside = shrunk(above([name, pieces]), room - 14)
    box = framed(scene, spot, padded(inside, inside.width + 14, inside.height + 10, align=0.35))
    plate = tag(
        "rect",
        class_="pk-mat",
        width=box.width,
        height=box.height,
        rx=9,
        fill=LIGHT,
        stroke=INK,
        stroke_opacity=0.25 if spot.owner is None else 0.7,
        stroke_width=1 if spot.owner is None else 2,
    )
    return Box(box.width, box.height, plate + box.markup)
