"""What the face of a die or a card shows."""

from rich.text import Text

import pyramidkit as pk
from pyramidkit.scene import Emblem, Figure

from .blocks import Block
from .paints import painted, sloped, tint

_SYMBOLS = {"atom": "⚛", "bolt": "↯", "split": "Y", "pyramids": "▲▲", "arrow": "→", "recycle": "↻"}
_LETTERS = {color.value: color.letter for color in pk.Color}


def face(figure: Figure) -> Text:
    """The face on one line. A pictured stack reads from the bottom up, like any on its side."""
    if figure.shape == "hidden":
        return Text("?" if figure.symbol == "die" else "░?░", "dim")
    if figure.symbol == "playing-card":
        ink = tint("red") if figure.color == "red" else "#000000"
        return Text(figure.text if figure.text[1:] else figure.label, f"bold {ink} on #ffffff")
    if figure.symbol == "spot":
        return painted(f" {figure.color} ", figure.color)
    if figure.symbol in _SYMBOLS:
        word = figure.text if figure.text.isalpha() else "wild"
        return Text(f"{_SYMBOLS[figure.symbol]} {word}", "bold")
    if any(each.ways for each in figure.emblems):
        return Text(" ").join(map(_compass, figure.emblems))
    if figure.emblems and figure.shape == "die":
        return Text(" ").join(map(_pyramid, figure.emblems))
    pictured = (painted(_notation(each), each.color) for each in figure.emblems)
    words = painted(figure.text or " ", figure.color)
    return Text.assemble(words, " " * bool(figure.emblems), *pictured)


def tall_face(figure: Figure) -> Block:
    """The face on as many lines as it likes."""
    if figure.emblems and figure.shape == "card" and not figure.emblems[0].ways:
        return [*map(_pyramid, reversed(figure.emblems)), Text(figure.text)]
    return [face(figure)]


def _compass(emblem: Emblem) -> Text:
    signs = (sign for way, sign in (("north", "+"), ("northeast", "x")) if way in emblem.ways)
    return painted(f"{emblem.color} {''.join(signs)}", emblem.color)


def _pyramid(emblem: Emblem) -> Text:
    margin = " " * (min(emblem.size, 3) - 1)
    return sloped(margin + _notation(emblem) + margin, emblem.color or "gray")


def _notation(emblem: Emblem) -> str:
    if emblem.color in _LETTERS:
        return f"{_LETTERS[emblem.color]}{emblem.size}"
    return {1: "S", 2: "M"}.get(emblem.size, "L")
