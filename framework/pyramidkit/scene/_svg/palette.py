"""The colors of pieces. All else is drawn in the ink (``currentColor``) or the mat's color."""

from typing import NamedTuple

INK = "currentColor"
DARK, LIGHT = "#1d2130", "#ffffff"
MAT = "mat"
"""Stands for the mat's color. It is filled in last, so what is remembered suits light and dark."""
MARK = "#f5b301"
YOURS = "#ff3d9a"  # around the reader's own badges
LAND = "#a8946a"  # a region of no color, which must not look like a player's


class Paint(NamedTuple):
    face: str
    side: str
    """The face that is turned from the light."""
    edge: str
    print: str
    """For the letter and the pips."""
    opaque: bool = False


_PAINTS = {
    "red": Paint("#e8323c", "#b01a2a", "#8f1220", LIGHT),
    "orange": Paint("#ff9626", "#dd6c0a", "#a85000", DARK),
    "yellow": Paint("#ffdc33", "#e3b105", "#9c7800", DARK),
    "green": Paint("#17a04f", "#0b7339", "#075a2c", LIGHT),
    "cyan": Paint("#45d8ea", "#14a9c2", "#0a7a8e", DARK),
    "blue": Paint("#2b6cf0", "#1847b8", "#12358c", LIGHT),
    "purple": Paint("#9747e0", "#6c26ad", "#521a87", LIGHT),
    "pink": Paint("#ff8fc4", "#e65fa0", "#b23a76", DARK),
    "clear": Paint("#b9d6ea", "#86aecb", "#47779b", DARK),
    "white": Paint("#ffffff", "#e6e3dc", "#3c3f4a", DARK, opaque=True),
    "gray": Paint("#a3a8b3", "#7a7f8c", "#555a66", DARK, opaque=True),
    "black": Paint("#2b2d36", "#0f1015", INK, LIGHT, opaque=True),
}
_PLAIN = Paint("#f3e3bf", "#d5bd8a", "#8a7443", DARK, opaque=True)


def paint(color: str | None) -> Paint:
    return _PAINTS.get(color or "", _PLAIN)
