"""The names and marks of a board's places, and its headings."""

from math import dist

from .._plan import RADIUS, Place
from .._plane import Point, toward
from .ground import Sheet
from .markup import Box, above, line_of_text, tag, text_width
from .palette import MAT

HEADING = 11


def place_name(sheet: Sheet, place: Place) -> str:
    """Its name and its mark: in the middle if it is empty, and else out of the way."""
    spot, (x, y) = place.spot, sheet.at(place.center)
    name = "" if any(sheet.plan.headings) else spot.label
    mark, across = spot.mark or spot.color or "", 2 * sheet.plan.reach * sheet.scale
    is_clear = not (spot.stack or spot.visitors or spot.blocked)
    is_sign = is_clear and not name and len(mark) == 1
    size = across * 0.5 if is_sign else min(max(across * 0.24, 9), 13)
    if not place.outline and not (is_clear and not mark and text_width(name, size) < across):
        inside = _fitted(mark, (x, y - across * 0.1), size, across * 0.9, 1) if is_clear else ""
        words = name if is_clear else " ".join(filter(None, (name, mark)))
        return inside + _pill(sheet, place, words, size * 0.92)
    if is_clear:
        lines = above(
            line_of_text(words, size, across * 0.95, font_weight=weight, opacity=opacity)
            for words, weight, opacity in (
                (name, None if place.outline else 600, 0.6 if place.outline else None),
                (mark, 600, None),
            )
            if words
        )
        return lines.at(x - lines.width / 2, y - lines.height / 2)
    # The sharpest corner has room that the pieces leave.
    corner = max(map(sheet.at, place.outline), key=lambda at: (round(dist(at, (x, y))), -sum(at)))
    size = max(size * 0.7, 8)
    if sheet.plan.is_ruled:
        box = (
            _plated(mark, size, across - 4)
            if mark
            else line_of_text(name, size, across, opacity=0.7)
        )
        return box.at(corner[0] + 2, corner[1] + 1)
    at = toward((x, y), corner, min(across * 0.8, dist((x, y), corner) - size * 0.9))
    return _fitted(mark or name, at, size, across, 0.7)


def _fitted(words: str, at: Point, size: float, room: float, opacity: float) -> str:
    box = line_of_text(words, size, room, opacity=opacity)
    return box.at(at[0] - box.width / 2, at[1] - box.height / 2)


def _pill(sheet: Sheet, place: Place, words: str, size: float) -> str:
    """A round place's name, across its foot. It is as wide as its neighbors let it be."""
    x, y = place.center
    level = (
        p.center[0] for p in sheet.plan.places if p is not place and abs(p.center[1] - y) < 0.9
    )
    room = max(min([2, *(abs(each - x) for each in level)]), 1) * sheet.scale
    box = _plated(words, size, min(room, sheet.width))
    x, y = sheet.at((x, y + RADIUS))
    left = min(max(x - box.width / 2, 0), sheet.width - box.width)
    return box.at(left, min(y - size * 0.62, sheet.height - box.height))


def _plated(words: str, size: float, room: float) -> Box:
    box = line_of_text(words, size, room - 5, font_weight=600)
    width, height = box.width + 5, box.height - size * 0.25
    plate = tag("rect", class_="pk-mat", width=width, height=height, rx=size * 0.6, fill=MAT)
    return Box(width, height, words and plate + box.at(2.5, -size * 0.125))


def headings(sheet: Sheet, left: float) -> str:
    columns, rows = sheet.plan.headings
    return "".join(
        _fitted(words, (sheet.at((x, 0))[0], sheet.height + 10), HEADING, sheet.scale, 0.7)
        for x, words in columns.items()
    ) + "".join(
        _fitted(words, (-left / 2 - 1, sheet.at((0, y))[1]), HEADING, left, 0.7)
        for y, words in rows.items()
    )
