"""The row layout: spots from left to right, in as many lines as they need."""

from .._model import Area, Scene, Spot
from .figures import drawn
from .markup import Box, above, beside, line_of_text, padded, shrunk, wrapped
from .spots import framed, pickable, stack

_SMALLEST = 34  # wrap rather than shrink below this, which a finger can still hit


def row(scene: Scene, area: Area, room: float, unit: float) -> Box:
    """The row with pyramids ``unit`` high, or smaller if that keeps it to one line."""
    if not area.spots:
        return padded(line_of_text("none", 12, room, opacity=0.7), unit, unit * 1.2)
    boxes = [_contents(scene, spot, unit) for spot in area.spots]
    if (needed := sum(box.width for box in boxes)) > room:
        unit = max(unit * room / needed - 0.01, min(unit, _SMALLEST))
        boxes = [_contents(scene, spot, unit) for spot in area.spots]
    spots = iter(area.spots)
    lines = []
    for line in wrapped((shrunk(box, room) for box in boxes), room):
        height = max(box.height for box in line)
        line = [framed(scene, next(spots), padded(box, 0, height, align=1)) for box in line]
        lines.append(beside(line))
    return above(lines, align=0)


def _contents(scene: Scene, spot: Spot, unit: float) -> Box:
    visitors = (pickable(scene, each, drawn(each, unit * 0.8)) for each in spot.visitors)
    pieces = beside([stack(scene, spot.stack, unit), *visitors], unit * 0.08)
    flat = bool(spot.stack) and all(each.shape in ("swatch", "hidden") for each in spot.stack)
    least = 0 if flat else unit
    width = max(pieces.width + unit * 0.12, least)
    pieces = padded(pieces, width, max(pieces.height, least) + unit * 0.1, align=1)
    if not spot.label:
        return above([pieces, Box(0, unit * 0.1)])
    label = line_of_text(spot.label, 11, max(width, unit * 2), opacity=0.75, aria_hidden="true")
    return above([pieces, label])
