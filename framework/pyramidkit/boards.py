"""Boards of every shape, and the fields and directions that go with them.

A square grid is :class:`pyramidkit.Grid`.
"""

from ._actions.words import Cell, Place, Way
from ._boards.board import Board
from ._boards.maps import Map
from ._boards.shapes import CLOCKWISE, COUNTERCLOCKWISE, HEXAGONAL, Hexes, Ring, Wheel
from ._boards.tableau import Tableau
from ._boards.tiles import Tiles
from ._boards.volcanoes import Volcanoes
from ._pieces import COMPASS

__all__ = [
    "CLOCKWISE",
    "COMPASS",
    "COUNTERCLOCKWISE",
    "HEXAGONAL",
    "Board",
    "Cell",
    "Hexes",
    "Map",
    "Place",
    "Ring",
    "Tableau",
    "Tiles",
    "Volcanoes",
    "Way",
    "Wheel",
]
