"""Pyramids, seen from the front and a little from the right. ``unit`` is a large one's height."""

from math import cos, inf, radians, sin

from .._model import WAYS, Emblem, Figure, letter
from .._plane import Bounds
from .markup import Box, number, outline, tag, text
from .palette import DARK, INK, paint

_HEIGHTS = {1: 0.6, 2: 0.8, 3: 1.0}
_SLIMNESS = 0.8  # the base over the height; stouter than the real ones, to hold a letter
_SIGNS = dict(zip(WAYS, "↑↗→↘↓↙←↖", strict=True))

BAND = 0.27
"""How much of a pyramid shows below the next one in a stack, in units."""
LEGIBLE = 7
"""The lowest slice of a pyramid that has room for its letter, in pixels."""


def height_of(figure: Figure, unit: float) -> float:
    return unit * _HEIGHTS.get(figure.size or 3, 1)


def pyramid(figure: Figure, unit: float, shown: float = inf, squashed: float = inf) -> Box:
    """A pyramid with its pips and its color's letter, set in as much of it as is ``shown``."""
    width = height_of(figure, unit) * _SLIMNESS
    height = min(height_of(figure, unit), squashed)
    if figure.facing in WAYS:
        return _lying(figure, unit, width * 0.88, height)
    colors = paint(figure.color)
    tip, left = (width / 2, 0), (0, height)
    corner, right = (width * 0.82, height), (width, height * 0.9)
    markup = _body(figure, outline(tip, left, corner, right), outline(tip, corner, right), unit)
    if shown >= height:
        size = min(height * 0.38, unit * 0.3)
        markup += _pips(figure, width * 0.42, height - unit * 0.075, unit)
        markup += _letter(figure, width * 0.45, height - unit * 0.15 - size * 0.42, size)
    elif shown >= unit * BAND:
        markup += _pips(figure, width * 0.3, height - unit * 0.11, unit * 0.85)
        markup += _letter(figure, width * 0.66, height - unit * 0.125, unit * 0.23)
    return Box(width, height, tag("g", markup, fill=colors.print))


def slab(figure: Figure, unit: float, height: float) -> Box:
    """The foot of a piece in a stack, with all that tells it apart on one line."""
    width, slope = height_of(figure, unit) * _SLIMNESS, min(height, unit * BAND) * 0.3
    corners = (slope, 0), (0, height), (width, height), (width - slope, 0)
    side = (width * 0.86 - slope, 0), (width * 0.86, height), *corners[2:]
    markup = _body(figure, outline(*corners), outline(*side), unit)
    size = min(height * 0.95, unit * 0.23)
    if height >= LEGIBLE and figure.shape == "pyramid":
        words = figure.text[:1] + _SIGNS.get(figure.facing, "")
        markup += _pips(figure, width * 0.33, height / 2, unit * 0.85)
        markup += text(words, width * 0.63, height / 2, size, font_weight=700)
    elif height >= LEGIBLE:
        size = min(size, width / max(len(figure.text), 1) / 0.7)
        markup += text(figure.text, width / 2, height / 2, size, font_weight=700)
    return Box(width, height, tag("g", markup, fill=paint(figure.color).print))


def emblem(pictured: Emblem, unit: float) -> Box:
    """A pyramid in a picture. One of no color is black, as on a die."""
    color = pictured.color or "black"
    figure = Figure("pyramid", "", letter(pictured.color), color, pictured.size)
    box = pyramid(figure, unit)
    return box._replace(markup=tag("g", box.markup, color=DARK))  # it is always on white


def unseen(unit: float) -> Box:
    """A pyramid that the reader may not see. It has no size and no color."""
    width, height = unit * 0.64, unit * 0.8
    shape = tag(
        "path",
        d=outline((width / 2, 0), (0, height), (width, height)),
        fill_opacity=0.1,
        stroke=INK,
        stroke_opacity=0.45,
        stroke_dasharray="3 2.5",
    )
    return Box(width, height, shape + text("?", width / 2, height * 0.68, unit * 0.32, opacity=0.7))


def _lying(figure: Figure, unit: float, base: float, length: float) -> Box:
    """Drawn pointing north around its middle, then turned. It is notched and tipped like a dart."""
    x, y, turn = base / 2, length / 2, 45 * WAYS.index(figure.facing)
    tip, notch = (0, -y), (0, y - length * 0.15)
    flank = outline(tip, (x * 0.66, y - length * 0.05), (x, y))
    shape = _body(figure, outline(tip, (-x, y), notch, (x, y)), flank, unit)
    point = outline(tip, (-x * 0.26, -y * 0.48), (x * 0.26, -y * 0.48))
    shape += tag("path", d=point, fill=INK, stroke=INK, stroke_width=max(0.8, unit / 55))
    shape += _pips(figure, 0, notch[1] - unit * 0.055, unit * 0.9)
    markup = tag("g", shape, transform=f"rotate({turn})")
    size = min(length * 0.32, unit * 0.27)
    back = notch[1] - unit * 0.115 - size * 0.42
    right, up = sin(radians(turn)), cos(radians(turn))
    markup += _letter(figure, -right * back, up * back, size)
    box = Bounds.of((a * up - b * right, a * right + b * up) for a, b in (tip, (-x, y), (x, y)))
    width, height, middle = (
        box.width,
        box.height,
        f"translate({number(-box.left)} {number(-box.top)})",
    )
    return Box(width, height, tag("g", markup, fill=paint(figure.color).print, transform=middle))


def _body(figure: Figure, whole: str, side: str, unit: float) -> str:
    colors = paint(figure.color)
    clearness = None if colors.opaque else 0.72 if figure.color == "clear" else 0.88
    return tag(
        "path",
        d=whole,
        fill=colors.face,
        fill_opacity=clearness,
        stroke=colors.edge,
        stroke_width=max(0.8, unit / 55),
    ) + tag("path", d=side, fill=colors.side, fill_opacity=0.85)


def _pips(figure: Figure, x: float, y: float, unit: float) -> str:
    count, step = min(figure.size or 0, 3), unit * 0.125
    first = x - step * (count - 1) / 2
    return "".join(tag("circle", cx=first + n * step, cy=y, r=unit * 0.04) for n in range(count))


def _letter(figure: Figure, x: float, y: float, size: float) -> str:
    return text(figure.text[:1], x, y, size, font_weight=700)
