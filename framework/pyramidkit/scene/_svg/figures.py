"""Each shape of figure, at a scale given by ``unit``: the height of a large pyramid."""

from math import inf

from ..._basics.memo import Memo
from .._model import Figure
from .cards import back, card
from .dice import die, has_face, hidden_die
from .markup import Box, line_of_text, padded, shrunk, tag, text, text_width
from .palette import DARK, LIGHT, MAT, YOURS, paint
from .pyramids import pyramid, unseen

_drawn: Memo[Box] = Memo(4_000)


def drawn(figure: Figure, unit: float, shown: float = inf) -> Box:
    """A figure, of which the lowest ``shown`` pixels are not covered by another."""
    key = figure._exact, unit, shown
    return _drawn.get(key) or _drawn.keep(key, finished(figure, bare(figure, unit, shown), unit))


def bare(figure: Figure, unit: float, shown: float = inf) -> Box:
    match figure.shape:
        case "pyramid":
            box = pyramid(figure, unit, shown)
        case "hidden":
            box = {"pyramid": unseen, "die": hidden_die}.get(figure.symbol, back)(unit)
        case "swatch":
            box = _tile(figure, unit * 0.8, unit * 0.8, unit * 0.14)
        case "card":
            box = card(figure, unit)
        case "die" if has_face(figure):
            box = die(figure, unit)
        case "die":
            box = _tile(
                Figure("die", "", figure.text, figure.color or "white"), unit, unit, unit / 5
            )
        case _:
            box = _tile(figure, unit * 0.8, unit * 0.8, unit * 0.4)
    return box


def token(figure: Figure, size: float, sign: str, is_yours: bool) -> Box:
    """A visitor as a bold badge in its own color, with the sign of its owner."""
    if figure.shape != "pyramid":
        return drawn(figure, size * 1.25)
    colors, pips = paint(figure.color), min(figure.size or 1, 3)
    plate = {"width": size, "height": size, "rx": size * {1: 0.5, 2: 0.2}.get(pips, 0.02)}
    halo = tag(
        "rect", **plate, fill="none", stroke=YOURS if is_yours else LIGHT, stroke_width=size * 0.26
    )
    markup = halo + tag("rect", **plate, fill=colors.face, stroke=DARK, stroke_width=size * 0.06)
    markup += text(sign, size / 2, size / 2, size * 0.68, fill=colors.print, font_weight=800)
    markup = tag("g", markup, data_token=figure.owner)
    return finished(figure, Box(size, size, markup), size * 1.6)


def finished(figure: Figure, box: Box, unit: float) -> Box:
    """Adds the count, and the names by which a page can tell the figure and follow it."""
    markup = box.markup
    if figure.count != 1:
        size = max(unit * 0.22, 9)
        y = size * 0.55 if box.height > unit * 0.8 else 0  # clear of a low figure's letter
        markup += count_badge(figure.count, box.width / 2 + unit * 0.3, y, size)
    look = f"{figure.shape} {figure.text} {'' if figure.owner is None else figure.owner}".strip()
    names = {"data_look": look, "data_label": figure.label}
    return Box(
        box.width, box.height, tag("g", markup, class_="pk-figure", **names, aria_hidden="true")
    )


def count_badge(count: int, x: float, y: float, size: float) -> str:
    disc = tag("circle", cx=x, cy=y, r=size * (0.75 if count < 10 else 0.9))
    return disc + text(str(count), x, y, size, class_="pk-mat", fill=MAT, font_weight=700)


def _tile(figure: Figure, width: float, height: float, corner: float) -> Box:
    colors = paint(figure.color)
    size = min(height * 0.48, max(height * 0.22, width * 0.72 / text_width(figure.text or " ", 1)))
    words = line_of_text(figure.text, size, width * 0.9, fill=colors.print, font_weight=700)
    markup = tag(
        "rect", width=width, height=height, rx=corner, fill=colors.face, stroke=colors.edge
    )
    return Box(width, height, markup + padded(shrunk(words, width, height), width, height).markup)
