"""A board that grows as cards are laid side by side."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import attrs

from .._pieces import Piece
from ..scene import Spot
from .board import Board
from .geometry import ORTHOGONAL, Cell, Geometry, Look, Square, named

P = TypeVar("P", bound=Piece)


def cell_named(place: str) -> Cell:
    if not (found := re.fullmatch(r"(0|-?[1-9][0-9]{0,2}),(0|-?[1-9][0-9]{0,2})", place)):
        raise ValueError(f"{place!r} is no place on an open table; write one like 0,-1")
    return int(found[1]), int(found[2])


def name_of(cell: Cell) -> Square:
    return named(f"{cell[0]},{cell[1]}")


def with_edge(cells: Iterable[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in (*ORTHOGONAL, (0, 0))}


@lru_cache(maxsize=1024)
def _around(occupied: frozenset[str]) -> Geometry:
    cells = sorted(with_edge(map(cell_named, occupied)) or {(0, 0)}, key=lambda c: (-c[1], c[0]))
    left, top = min(x for x, _ in cells), cells[0][1]
    looks = {name_of((x, y)): Look(x - left, top - y) for x, y in cells}
    return Geometry(looks, dict(zip(looks, cells, strict=True)), ORTHOGONAL)


class Tableau(Board[P]):
    """Squares with no edge, named ``x,y``: to the right and up from ``0,0``.

    Its places are those that have something on them and the empty ones beside these, so it
    grows in any direction. The pyramids on a place stand side by side, on any card there.
    """

    def __init__(self, *, side_by_side: bool = True, **details: Any) -> None:
        super().__init__(_around(frozenset()), side_by_side=side_by_side, **details)

    def put(self, square: str, piece: P, level: int | None = None) -> None:
        if square not in self._top:
            self._reshape(_around(frozenset((*self._top, square))))
        super().put(square, piece, level)

    def take(self, square: str, which: int | P = -1) -> P:
        piece = super().take(square, which)
        if square not in self._top:
            self._reshape(_around(frozenset(self._top)))
        return piece

    def fill(self, pieces: Iterable[Any] | Mapping[Any, Any]) -> None:
        if not isinstance(pieces, Mapping):
            raise TypeError("give each place with its pieces, as in {'0,0': card}")
        self._reshape(_around(frozenset(place for place, item in pieces.items() if item)))
        super().fill({place: item for place, item in pieces.items() if item})

    def describe(self) -> str:
        return "places side by side, which grow in any direction"

    def _board_details(self) -> dict[str, Any]:
        xs, ys = zip(*self._geometry.cells.values(), strict=True)
        columns, rows = range(min(xs), max(xs) + 1), range(max(ys), min(ys) - 1, -1)
        return {
            "layout": "grid",
            "columns": tuple(map(str, columns)),
            "rows": tuple(map(str, rows)),
        }

    def _spot_for(self, place: Square) -> Spot:
        return attrs.evolve(super()._spot_for(place), vacant=place not in self._top)
