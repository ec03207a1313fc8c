"""Cards: with words, with a picture of a stack, from an ordinary pack, and face down."""

import textwrap

from .._model import WAYS, Emblem, Figure, letter
from .markup import (
    Box,
    above,
    beside,
    line_of_text,
    moved,
    outline,
    padded,
    shrunk,
    tag,
    text,
    text_width,
)
from .palette import DARK, LIGHT, paint
from .pyramids import emblem

_WIDTH, _HEIGHT = 0.8, 1.1
_RED, _BACK = "#c81828", "#3d5a9e"
_AS_TEXT = "\ufe0e"  # and not as an emoji


def is_card(figure: Figure) -> bool:
    is_back = figure.shape == "hidden" and figure.symbol not in ("pyramid", "die")
    return is_back or figure.shape == "card"


def card(figure: Figure, unit: float) -> Box:
    if figure.symbol == "playing-card":
        return _playing_card(figure, unit)
    if any(each.ways for each in figure.emblems):
        return _compass_card(figure, unit)
    if figure.emblems:
        return _picture_card(figure, unit)
    size = unit * (0.5 if len(figure.text) < 3 else 0.25)
    lines = textwrap.wrap(figure.text, max(12, int(len(figure.text) ** 0.5 * 1.8)))
    width = max([unit * 0.8, *(text_width(line, size) + unit * 0.4 for line in lines)])
    height = max(unit * 1.05, size * 1.25 * len(lines) + unit * 0.3)
    colors = paint(figure.color or "white")
    markup = _blank(width, height, unit, figure.color or "white")
    for index, line in enumerate(lines):
        y = height / 2 + size * 1.25 * (index - (len(lines) - 1) / 2)
        markup += text(line, width / 2, y, size, fill=colors.print, font_weight=600)
    return Box(width, height, markup)


def laid(figure: Figure, width: float, height: float) -> Box:
    """A card that fills a place of a board. It says what it is at the top, above the pieces."""
    if figure.symbol != "playing-card":
        color = figure.color or "white"
        words = line_of_text(
            figure.text, width * 0.3, width * 0.9, fill=paint(color).print, font_weight=700
        )
        face = padded(shrunk(words, width, height), width, 0).markup
        return Box(width, height, _blank(width, height, width, color) + face)
    face = text(
        figure.text + _AS_TEXT,
        width / 2,
        height * 0.17,
        min(width * 0.34, height * 0.28),
        font_weight=700,
    )
    face += text(figure.text[-1:] + _AS_TEXT, width / 2, height * 0.62, height * 0.55, opacity=0.16)
    return Box(width, height, _blank(width, height, width) + tag("g", face, fill=_ink(figure)))


def back(unit: float) -> Box:
    """A card or the like that lies face down."""
    width, height, rim = unit * _WIDTH, unit * _HEIGHT, unit * 0.06
    inner = {"width": width - 2 * rim, "height": height - 2 * rim, "rx": rim}
    markup = _blank(width, height, unit) + tag("rect", x=rim, y=rim, fill=_BACK, **inner)
    return Box(width, height, markup + text("?", width / 2, height / 2, unit * 0.4, fill=LIGHT))


def _blank(width: float, height: float, unit: float, color: str = "white") -> str:
    colors = paint(color)
    return tag(
        "rect", width=width, height=height, rx=unit / 10, fill=colors.face, stroke=colors.edge
    )


def _playing_card(figure: Figure, unit: float) -> Box:
    """Its corner says all, since in a pile no more of it shows."""
    width, height = unit * _WIDTH, unit * _HEIGHT
    rank, suit = figure.text[:-1], figure.text[-1:] + _AS_TEXT
    corner = text(
        rank or suit, unit * 0.18, unit * 0.18, unit * (0.22 if rank[1:] else 0.28), font_weight=700
    )
    corner += text(rank and suit, unit * 0.18, unit * 0.43, unit * 0.26)
    face = corner + text(suit, unit * 0.52, unit * 0.76, unit * 0.52)
    return Box(width, height, _blank(width, height, unit) + tag("g", face, fill=_ink(figure)))


def _ink(playing_card: Figure) -> str:
    return _RED if playing_card.color == "red" else DARK


def _picture_card(figure: Figure, unit: float) -> Box:
    """The pyramids float above each other, or a nest would show only its largest."""
    stack = above([emblem(each, unit * 0.62) for each in reversed(figure.emblems)], unit * 0.03)
    words = line_of_text(figure.text, max(unit * 0.22, 9), unit * 2, fill=DARK, font_weight=600)
    face = above([stack, words])
    face = padded(face, max(face.width + unit * 0.2, unit * 1.1), face.height + unit * 0.16, 0.7)
    return Box(face.width, face.height, _blank(face.width, face.height, unit) + face.markup)


def _compass_card(figure: Figure, unit: float) -> Box:
    face = beside([_compass(each, unit * 1.15) for each in figure.emblems], unit * 0.15)
    face = padded(face, face.width + unit * 0.3, face.height + unit * 0.16)
    return Box(face.width, face.height, _blank(face.width, face.height, unit) + face.markup)


def _compass(pictured: Emblem, side: float) -> Box:
    """Arrows in a color, around its letter."""
    colors, markup = paint(pictured.color), ""
    corners = ((-5, 0), (-5, -32), (-13, -32), (0, -49), (13, -32), (5, -32), (5, 0))
    arrow = outline(*((x * side / 100, y * side / 100) for x, y in corners))
    for way in pictured.ways:
        markup += tag("path", d=arrow, transform=f"rotate({45 * WAYS.index(way)})")
    markup = tag("g", markup + tag("circle", r=side * 0.19), fill=colors.face, stroke=colors.edge)
    markup += text(letter(pictured.color), 0, 0, side * 0.27, fill=colors.print, font_weight=700)
    return Box(side, side, moved(markup, side / 2, side / 2))
