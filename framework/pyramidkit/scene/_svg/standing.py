"""What stands on one place of a board. However much it is, a pyramid keeps its width."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import attrs

from .._model import Figure, Scene, Spot, folded
from .cards import laid
from .figures import count_badge, drawn, finished, token
from .markup import Box, moved, shrunk
from .pyramids import BAND, LEGIBLE, height_of, pyramid, slab
from .spots import enlargeable, figure_frame, name_of, pickable

_UNIT = 0.82  # a large pyramid, for a place of 1
# Visitors keep to the top and the side of a square, and leave a pyramid's letter and pips in sight.
_CORNERS = ((1, 0), (0, 0), (1, 1), (1, 0.58), (0, 0.53), (0.4, 0), (0, 1), (0.5, 1))


class Room(NamedTuple):
    width: float
    height: float
    has_tokens: bool = True
    """Whether visitors are badges over the stack. If not, they stand side by side."""


def underlay(spot: Spot, room: Room) -> str:
    """The card that the pieces stand on, if there is one. The place's frame goes over it."""
    if not _has_card(spot, room):
        return ""
    face = laid(spot.stack[0], room.width * 0.9, room.height * 0.92)
    return finished(spot.stack[0], face, room.width).at(room.width * 0.05, room.height * 0.04)


def standing(scene: Scene, spot: Spot, room: Room) -> str:
    width, height, stack = room.width, room.height, spot.stack
    if has_card := _has_card(spot, room):
        width, height, stack = width * 0.86, height * 0.64, stack[1:]
    markup = _stack(scene, folded(stack), width, height) if stack else ""
    if room.has_tokens:
        markup = moved(markup, -width * 0.13 * (len(spot.visitors) > 2), 0)
        markup += _tokens(scene, spot.visitors, width)
    elif spot.visitors:
        markup += _side_by_side(scene, spot.visitors, width, height)
    if has_card:
        markup = moved(markup, (room.width - width) / 2, room.height * 0.31)
    return enlargeable(spot, markup)


def _has_card(spot: Spot, room: Room) -> bool:
    cards = (each.shape == "card" and not (each.emblems or each.key) for each in spot.stack[:1])
    return any(cards) and not room.has_tokens


def _stack(scene: Scene, figures: Sequence[Figure], width: float, height: float) -> str:
    unit = min(width, height) * _UNIT
    if len(figures) > 1:
        return _sliced(scene, figures, unit, width, height)
    (figure,) = figures
    if figure.facing != "upright":
        box = pickable(scene, figure, drawn(figure, unit * 1.08))
        return box.at((width - box.width) / 2, (height - box.height) / 2)
    box = pickable(scene, figure, shrunk(drawn(figure, unit), width * 0.94, height * 0.9))
    top = min(height * 0.9 - box.height, (height - box.height) * 0.72)
    return box.at((width - box.width) / 2, top)


def _sliced(
    scene: Scene, figures: Sequence[Figure], unit: float, width: float, height: float
) -> str:
    """A slice of each piece, and as much of the top one as there is room for."""
    *covered, top = figures
    tallest = height * 0.92
    band = min(max(unit * BAND, LEGIBLE), tallest / (len(figures) + 0.9))
    rest = tallest - band * len(covered)
    if rest < unit * 0.4:
        band = rest = tallest / len(figures)
        cap = finished(top, slab(top, unit, band), unit)
    elif top.shape == "pyramid" and top.facing == "upright":
        cap = finished(top, pyramid(top, unit, squashed=min(rest, height_of(top, unit))), unit)
    else:
        cap = shrunk(drawn(top, unit), width * 0.94, rest)
    boxes = [*(finished(each, slab(each, unit, band), unit) for each in covered), cap]
    markup, y = "", height * 0.95
    for figure, box in zip(figures, boxes, strict=True):
        y -= box.height
        markup += moved(figure_frame(scene, figure, width * 0.9, box.height), width * 0.05, y)
        markup += box.at((width - box.width) / 2, y)
    if band < LEGIBLE:
        markup += count_badge(len(figures), width - 9, 9, 9)
    return markup


def _tokens(scene: Scene, visitors: Sequence[Figure], side: float) -> str:
    """The reader's own come first, and stay large in a crowd."""
    markup, is_crowd = "", len(visitors) > 2
    for index, visitor in enumerate(sorted(visitors, key=lambda each: each.owner != scene.seat)):
        is_yours = visitor.owner is not None and visitor.owner == scene.seat
        size = side * (0.31 if is_crowd and not is_yours else 0.5 if len(visitors) == 1 else 0.42)
        badge = token(visitor, size, _sign(scene, visitor), is_yours)
        across, down = _CORNERS[index % len(_CORNERS)]
        free = side - size - 4
        box = pickable(scene, visitor, shrunk(badge, size, size))
        markup = box.at(2 + free * across, 2 + free * down) + markup
    return markup


def _sign(scene: Scene, visitor: Figure) -> str:
    """The owner's initial, or a number if another player shares it."""
    if visitor.owner is None:
        return visitor.text[:1]
    initial = name_of(scene, visitor.owner)[:1].upper()
    is_own = [each.name[:1].upper() for each in scene.players].count(initial) == 1
    return initial if is_own and initial.isalpha() else str(visitor.owner + 1)


def _side_by_side(scene: Scene, figures: Sequence[Figure], width: float, height: float) -> str:
    """In one row or two. In a crowd, those that are alike are counted, and the rest overlap."""
    unit = min(width * 0.64, height * 0.9)
    if len(figures) > 4:
        counts = Counter(figures)
        figures = [attrs.evolve(each, count=each.count * counts[each]) for each in counts]
    boxes = [pickable(scene, each, shrunk(drawn(each, unit), width, height)) for each in figures]
    in_front = len(boxes)
    if sum(box.width for box in boxes) > width * 1.1:
        in_front = ceil(len(boxes) / 2)
        boxes.sort(key=lambda box: box.height)
    back, front = boxes[in_front:], boxes[:in_front]
    floor = min(height * 0.96, (height + unit) / 2 + unit * 0.4 * bool(back))
    return _in_a_row(back, width, floor - unit * 0.42) + _in_a_row(front, width, floor)


def _in_a_row(boxes: Sequence[Box], width: float, floor: float) -> str:
    spare = width - sum(box.width for box in boxes)
    gap = min(spare / max(len(boxes) - 1, 1), 2)
    markup, x = "", (spare - gap * (len(boxes) - 1)) / 2
    for box in boxes:
        markup += box.at(x, floor - box.height)
        x += box.width + gap
    return markup
