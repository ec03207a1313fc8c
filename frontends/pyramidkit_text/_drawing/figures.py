"""How each figure looks. Color is never the only cue: a pyramid bears its letter and pips."""

from collections.abc import Collection, Mapping
from enum import IntEnum

import attrs
from rich.style import Style
from rich.text import Text

from pyramidkit.scene import Figure

from .blocks import Block, centered, width_of
from .faces import face, tall_face
from .paints import painted, sloped, tint

_SEATS = (
    *(("●", "#00afff"), ("○", "#ff8700"), ("◆", "#ff5fd7"), ("◇", "#87d700"), ("★", "#af87ff")),
    *(("☆", "#d7af00"), ("■", "#00af87"), ("□", "#ff5f5f"), ("✚", "#5f87ff"), ("◐", "#af875f")),
)
_POINTS = {"north": "{}▲", "south": "{}▼", "east": "{}▶", "west": "◀{}"}
# A slanting arrow has a space at its tip, since in ASCII it takes two signs.
ARROWS = {"north": "↑", "east": "→", "south": "↓", "west": "←"}
ARROWS |= {"northeast": "↗ ", "southeast": "↘ ", "southwest": " ↙", "northwest": " ↖"}


class Zoom(IntEnum):
    """How much room a picture may take."""

    LIST = 0
    """A line for each place in a graph."""
    SMALL = 1
    """Every pyramid is two letters wide."""
    LARGE = 2
    """A larger pyramid is wider."""


@attrs.frozen
class Pen:
    """How to draw, and what to point out."""

    zoom: Zoom = Zoom.LARGE
    airy: bool = True
    """Whether to leave empty lines between things."""
    tallest: int = 99
    """Taller stacks are written on their side."""
    shaded: bool = False
    ascii: bool = False
    lit: Collection[str] = ()
    """The picks that may come next."""
    held: Collection[str] = ()
    """The picks that have been made."""
    marked: Collection[str] = ()
    """The picks of the last action."""
    keys: Mapping[str, str] = attrs.field(factory=dict)
    """The key on the keyboard for each pick that has one."""
    names: Mapping[int, str] = attrs.field(factory=dict)
    seat: int | None = None

    def flag(self, pick: str | None) -> str:
        """A sign for what is special about a pick, or a space."""
        if pick in self.lit:
            return "*"
        return "<" if pick in self.held else "'" if pick in self.marked else " "

    def emphasis(self, pick: str | None) -> str:
        """A style that says the same as :meth:`flag`."""
        if pick in self.lit:
            return "bold reverse"
        return "bold underline" if pick in self.held else "bold" if pick in self.marked else "dim"


def tagged(text: Text, pick: str | None) -> Text:
    """The text, as something to click on. Picks inside it come first."""
    if pick is not None:
        text = Text.assemble(text)
        text.stylize_before(Style(meta={"pick": pick}))
    return text


def pick_of(style: Style | None) -> str | None:
    return style.meta.get("pick") if style else None


def mark(seat: int) -> Text:
    """The sign of a seat."""
    sign, color = _SEATS[seat] if 0 <= seat < len(_SEATS) else (str(seat), "default")
    return Text(sign, f"bold {color}")


def chip(figure: Figure, pen: Pen, *, slopes: bool = False) -> Text:
    """A figure on one line. With ``slopes``, even a small picture has them."""
    if figure.shape == "pyramid":
        text = _pyramid(figure, pen.zoom, slopes)
    elif figure.shape == "swatch":
        text = painted(f" {figure.text} ", figure.color)
    elif figure.shape == "hidden":
        text = Text("[?]", "dim")
    elif figure.shape == "marker":
        text = painted(f"({figure.text or ' '})", figure.color)
    else:
        text = Text.assemble("[", face(figure), "]")
    flag = pen.flag(figure.key) if figure.key in pen.lit or figure.key in pen.held else ""
    balance = " " * (len(flag) if pen.zoom is Zoom.LARGE else 0)  # keeps a stack centered
    return tagged(Text.assemble(balance, text, _count(figure), (flag, "bold")), figure.key)


def pointed(figure: Figure, pen: Pen) -> Text:
    """A lying pyramid on a board. Its arrow is on the side that it points to."""
    text = Text.assemble(_with_arrow(figure), _count(figure))
    return tagged(Text.assemble(text, (pen.flag(figure.key).strip(" '"), "bold")), figure.key)


def pictured(figure: Figure) -> Text:
    """A figure on a button. A pyramid of no color is only the way that it faces."""
    if figure.shape == "pyramid" and not figure.text:
        return Text(ARROWS.get(figure.facing, "◢◣").ljust(2), "bold")
    if figure.facing in ARROWS:
        return _with_arrow(figure)
    return chip(attrs.evolve(figure, key=None), Pen(zoom=Zoom.SMALL), slopes=True)


def _with_arrow(figure: Figure) -> Text:
    arrow = ARROWS[figure.facing]
    return painted(
        arrow + figure.text if "west" in figure.facing else figure.text + arrow, figure.color
    )


def portrait(figure: Figure, pen: Pen, *, tall: bool) -> Block:
    """A figure that stands alone, on as many lines as it likes."""
    if pen.zoom < Zoom.LARGE:
        return [chip(figure, pen)]
    if figure.shape in ("card", "die") or (figure.shape == "hidden" and figure.symbol != "pyramid"):
        block = _boxed(tall_face(figure), _count(figure))
    elif figure.shape == "pyramid" and figure.facing == "upright" and figure.count == 1 and tall:
        tiers = [sloped("  " * tier, figure.color) for tier in range(_size(figure))]
        block = centered([*tiers, Text(figure.text, "bold")])
    else:
        return [chip(figure, pen)]
    return [tagged(line, figure.key) for line in block]


def _boxed(lines: Block, foot: str) -> Block:
    width = max(width_of(lines), len(foot) - 2)
    inside = (Text.assemble("│ ", line, " │") for line in centered(lines, width))
    return [Text(f"╭{'─' * (width + 2)}╮"), *inside, Text(f"╰{foot:─^{width + 2}}╯")]


def _count(figure: Figure) -> str:
    return f"×{figure.count}" if figure.count != 1 else ""  # noqa: RUF001


def _size(figure: Figure) -> int:
    return min(max(figure.size or 1, 1), 3)


def _pyramid(figure: Figure, zoom: Zoom, slopes: bool) -> Text:
    margin = " " * (_size(figure) - 1) if zoom >= Zoom.LARGE else ""
    text = margin + figure.text + margin
    if figure.facing in ("north", "south"):
        return painted(_POINTS[figure.facing].format(figure.text), figure.color)
    if figure.facing in _POINTS:
        left, right = _POINTS[figure.facing].split("{}")
        tip, body = tint(figure.color), painted(text, figure.color)
        return Text.assemble((left or "▐", tip), body, (right or "▌", tip))
    if figure.facing in ARROWS:
        return _with_arrow(figure)
    if slopes or zoom >= Zoom.LARGE:
        return sloped(text, figure.color)
    return painted(text, figure.color)
