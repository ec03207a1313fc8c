"""The dice that pyramid games come with, and dice that are rolled together."""

from ._equipment.dice import Dice, Die, Face
from ._pieces import CYAN, GREEN, PURPLE, RED, SIZE_NAMES, YELLOW, Color
from .scene import Emblem

__all__ = ["Dice", "Face", "color_die", "lightning_die", "pyramid_die"]

_ACTIONS = {
    "deposit": "bolt",
    "withdraw": "split",
    "dispense": "pyramids",
    "transfer": "arrow",
    "exchange": "recycle",
}


def pyramid_die(*, label: str = "") -> Die:
    """The faces ``S``, ``M``, ``L``, ``SM``, ``SL`` and ``ML``, which allow those sizes.

    >>> pyramid_die().faces[4].allows
    (1, 3)
    """
    faces = []
    for text in ("S", "M", "L", "SM", "SL", "ML"):
        sizes = ["SML".index(letter) + 1 for letter in text]
        words = " or ".join(SIZE_NAMES[size] for size in sizes)
        faces.append(Face._of(text, words, sizes, emblems=tuple(map(Emblem, sizes))))
    return Die(*faces, label=label)


def color_die(*colors: Color, label: str = "") -> Die:
    """A face for each color, written as its letter, and the atom ``*``, which allows any.

    The colors are red, yellow, green, cyan and purple, unless others are given.
    """
    colors = colors or (RED, YELLOW, GREEN, CYAN, PURPLE)
    faces = [Face._of(c.letter, c.value, [c], color=c.value, symbol="spot") for c in colors]
    return Die(*faces, Face._of("*", "any color", colors, symbol="atom"), label=label)


def lightning_die(*, label: str = "") -> Die:
    """The faces ``deposit``, ``withdraw``, ``dispense``, ``transfer`` and ``exchange``, which each
    allow the action of that name, and ``wild``, which allows them all."""
    faces = [Face._of(name, name, [name], symbol=symbol) for name, symbol in _ACTIONS.items()]
    return Die(*faces, Face._of("wild", "wild", _ACTIONS, symbol="atom"), label=label)
