"""A board of tiles that move and turn."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import attrs

from .._basics.mistakes import mistake_here
from .._pieces import Facing, Piece
from ..scene import Area, Spot
from . import paths
from .board import Board, flat
from .geometry import ORTHOGONAL, Cell, Direction, Geometry, Look, Square, named, square_around
from .tableau import cell_named, name_of, with_edge

P = TypeVar("P", bound=Piece)

_Arrows = tuple[tuple[tuple[Direction, ...], ...], ...]  # for each row, for each square
_Lying = tuple[tuple[str, Cell, int], ...]  # each tile, its cell, and its quarter turns
_WAYS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}


class Tiles(Board[P]):
    """Square tiles, all alike, that lie edge to edge. Pieces and arrows move with their tile.

    Each tile is a region. Its squares are numbered from 1 as one reads it when it is not
    turned: ``A1`` to ``A9``. A tile lies on a cell, named ``x,y``: to the right and up.

    Args:
        arrows: a tile's rows, with a word for each square's ways out, as in ``"NES ESW ."``.
        tiles: each tile's letter, with its cell and its quarter turns clockwise.
    """

    _arrows_on_tile: _Arrows
    _lying: _Lying
    _shows_all_room = False

    def __init__(
        self, arrows: Sequence[str], tiles: Mapping[str, tuple[str, int]], **details: Any
    ) -> None:
        rows = [row.upper().split() for row in arrows]
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows) or not set("".join(row)) <= {*_WAYS, "."}:
                advice = f"{len(rows)} words of the letters NESW, or dots"
                raise mistake_here(f"row {number} of the tile's arrows needs {advice}")
        if not tiles or not all(name.isalpha() for name in tiles):
            raise mistake_here('name each tile by a letter, as in {"A": ("0,0", 0)}')
        self._arrows_on_tile = tuple(
            tuple(tuple(_WAYS[way] for way in word.strip(".")) for word in row) for row in rows
        )
        self._lying = _checked((name, cell_named(at), turns) for name, (at, turns) in tiles.items())
        super().__init__(_laid(self._arrows_on_tile, self._lying), **details)

    def where(self, tile: str) -> tuple[Square, int]:
        """A tile's cell, and its quarter turns clockwise."""
        return next((name_of(cell), turns) for name, cell, turns in self._lying if name == tile)

    def lay(self, tiles: Mapping[str, tuple[str, int]]) -> None:
        """Put some tiles on other cells, or turn them, all at once. Each is as :meth:`where`."""
        if strays := tiles.keys() - self._geometry.regions.keys():
            raise ValueError(f"there is no tile {min(strays)}")
        self._lying = _checked(
            (name, cell_named(tiles[name][0]), tiles[name][1]) if name in tiles else (name, *rest)
            for name, *rest in self._lying
        )
        self._reshape(_laid(self._arrows_on_tile, self._lying))

    def swap(self, one: str, other: str) -> None:
        """Let two tiles change places. Neither turns."""
        (cell, turns), (other_cell, other_turns) = self.where(one), self.where(other)
        self.lay({one: (other_cell, turns), other: (cell, other_turns)})

    def room_for(self, tile: str) -> list[Square]:
        """The cells, its own too, on which a tile would leave all tiles joined by their sides."""
        return list(_room(frozenset(cell for name, cell, _ in self._lying if name != tile)))

    def data(self) -> Any:
        tiles = {name: [name_of(cell), turns] for name, cell, turns in self._lying}
        return {**super().data(), "tiles": tiles}

    def draw(self) -> Iterable[Area]:
        (area,) = super().draw()
        size, taken = len(self._arrows_on_tile), {cell for _, cell, _ in self._lying}
        vacancies = (
            Spot(
                key=name_of((x, y)),
                label=name_of((x, y)),
                center=flat([(x * size, -y * size)]),
                outline=flat(square_around(x * size, -y * size, size)),
                vacant=True,
            )
            for x, y in sorted(with_edge(taken) - taken)
        )
        yield attrs.evolve(area, spots=(*area.spots, *vacancies))

    def describe(self) -> str:
        size = len(self._arrows_on_tile)
        return f"{len(self._lying)} tiles of {size} by {size} squares, which move and turn"

    def _key_for(self, value: Any) -> str | None:
        """A cell that a tile lies on is picked by that tile."""
        tiles = (name for name, cell, _ in self._lying if name_of(cell) == value)
        return next(tiles, None) or super()._key_for(value)

    def _arrows_on(self, place: Square) -> tuple[str, ...]:
        tile = place.rstrip("0123456789")
        row, column = divmod(int(place[len(tile) :]) - 1, len(self._arrows_on_tile))
        ways = (_turned(way, self.where(tile)[1]) for way in self._arrows_on_tile[row][column])
        return tuple(Facing.toward(way).value for way in ways)

    def _rows_of_places(self) -> Sequence[Sequence[Square]]:
        return list(self._geometry.regions.values())


def _checked(lying: Iterable[Any]) -> _Lying:
    tiles = tuple((name, cell, turns % 4) for name, cell, turns in lying)
    cells = [cell for _, cell, _ in tiles]
    for cell in cells:
        if cells.count(cell) > 1:
            raise mistake_here(f"two tiles lie on {name_of(cell)}")
    return tiles


@lru_cache(maxsize=1024)
def _room(others: frozenset[Cell]) -> tuple[Square, ...]:
    free = sorted(with_edge(others) - others, key=lambda cell: (-cell[1], cell[0]))
    return tuple(
        name_of(cell)
        for cell in free
        if len(paths.groups({*others, cell}, lambda each: with_edge([each]))) == 1
    )


def _turned(step: tuple[Any, Any], turns: int) -> tuple[Any, Any]:
    for _ in range(turns):
        step = step[1], -step[0]
    return step


@lru_cache(maxsize=1024)
def _laid(arrows: _Arrows, lying: _Lying) -> Geometry:
    size, middle = len(arrows), (len(arrows) - 1) / 2
    cells: dict[Square, Cell] = {}
    ways, regions = {}, {}
    for name, (x, y), turns in lying:
        regions[name] = [named(f"{name}{number + 1}") for number in range(size * size)]
        for number, place in enumerate(regions[name]):
            row, column = divmod(number, size)
            right, up = _turned((column - middle, middle - row), turns)
            cells[place] = round(x * size + right + middle), round(y * size + up + middle)
            ways[place] = [_turned(way, turns) for way in arrows[row][column]]
    at = {cell: place for place, cell in cells.items()}
    left, top = min(x for x, _ in at), max(y for _, y in at)
    looks, links = {}, {}
    for place, (x, y) in cells.items():
        center = x - middle, middle - y
        looks[place] = Look(x - left, top - y, center, square_around(*center))
        links[place] = [at[x + dx, y + dy] for dx, dy in ways[place] if (x + dx, y + dy) in at]
    return Geometry(looks, cells, ORTHOGONAL, links, regions)
