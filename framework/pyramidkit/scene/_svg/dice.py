"""Dice. A die is ``unit`` high and wide, and any word for its face stands under it."""

from .._model import Figure, letter
from .markup import Box, above, beside, line_of_text, moved, outline, padded, shrunk, tag, text
from .palette import DARK, INK, LIGHT, paint
from .pyramids import emblem

_SIZES = {1: "small", 2: "medium"}
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}

# Each symbol is drawn around 0, 0, for a die of 100.
_LINES = {"fill": "none", "stroke": DARK, "stroke_linecap": "round"}
_ORBIT = tag("ellipse", rx=35, ry=13, stroke_width=4, **_LINES)
_CHASER = tag("path", d="M-17 -8L-4 -29Q0 -34 4 -29L13 -14", stroke_width=7, **_LINES) + tag(
    "path", d=outline((24, 4), (3, -8), (23, -21))
)


def _thrice(markup: str) -> str:
    return "".join(tag("g", markup, transform=f"rotate({turn})") for turn in (0, 120, 240))


_SYMBOLS = {
    "atom": _thrice(_ORBIT) + tag("circle", r=6),
    "bolt": tag("path", d=outline((12, -38), (-24, 7), (-3, 7), (-12, 38), (24, -9), (3, -9))),
    "split": tag("path", d="M0 33V6L-19 -16M0 6L19 -16", stroke_width=9, **_LINES)
    + tag("path", d="M-33 -32L-7 -26L-30 -6ZM33 -32L7 -26L30 -6Z"),
    "pyramids": tag("path", d="M0 -36L15 -4H-15ZM-19 2L-4 34H-34ZM19 2L34 34H4Z"),
    "arrow": tag("path", d="M-34 -8H6V-25L36 0L6 25V8H-34Z"),
    "recycle": tag("g", _thrice(_CHASER), transform="translate(0 5)"),
}


def has_face(figure: Figure) -> bool:
    """Whether a die shows a picture, and not just its text."""
    is_known = figure.symbol in (*_SYMBOLS, "spot")
    return is_known or bool(figure.emblems) or figure.text in _PIPS


def die(figure: Figure, unit: float) -> Box:
    if figure.symbol in _SYMBOLS:
        symbol = tag("g", _SYMBOLS[figure.symbol], fill=DARK, transform=f"scale({unit / 100:.3f})")
        face = moved(symbol, unit / 2, unit / 2)
        word = figure.text if figure.text.isalpha() else "wild"
    elif figure.symbol == "spot":
        face, word = _spot(figure.color, unit), figure.color or ""
    elif figure.emblems:
        pyramids = shrunk(
            beside([emblem(each, unit * 0.62) for each in figure.emblems]), unit * 0.9
        )
        face = pyramids.at((unit - pyramids.width) / 2, unit * 0.8 - pyramids.height)
        sizes = [_SIZES.get(each.size, "large") for each in figure.emblems]
        word = sizes[0] if len(sizes) == 1 else " or ".join(size[0].upper() for size in sizes)
    else:
        face, word = _pips(figure.text, unit), ""
    body = tag("rect", width=unit, height=unit, rx=unit / 5, fill=LIGHT, stroke=INK)
    box = Box(unit, unit, body + face)
    if not word:
        return box
    size = max(unit * 0.22, 11)  # and as wide as any word, so that nothing moves with a roll
    return above([box, padded(line_of_text(word, size, size * 9, font_weight=600), size * 5.3, 0)])


def hidden_die(unit: float) -> Box:
    """A die that was rolled out of the reader's sight."""
    edge = {"stroke": INK, "stroke_dasharray": "4 3"}
    body = tag("rect", width=unit, height=unit, rx=unit / 5, fill_opacity=0.12, **edge)
    return Box(unit, unit, body + text("?", unit / 2, unit / 2, unit * 0.5, opacity=0.7))


def _spot(color: str | None, unit: float) -> str:
    colors, middle = paint(color), unit / 2
    spot = tag("circle", cx=middle, cy=middle, r=unit * 0.36, fill=colors.face, stroke=colors.edge)
    return spot + text(
        letter(color), middle, middle, unit * 0.42, fill=colors.print, font_weight=700
    )


def _pips(number: str, unit: float) -> str:
    places = (divmod(int(place), 3) for place in _PIPS[number])
    return "".join(
        tag(
            "circle", cx=unit * (column + 1) / 4, cy=unit * (row + 1) / 4, r=unit * 0.085, fill=DARK
        )
        for row, column in places
    )
