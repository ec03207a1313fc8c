"""A board of squares."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from string import ascii_lowercase
from typing import Any, TypeVar

import attrs

from .._basics.errors import PluginError
from .._basics.mistakes import mistake_here
from .._equipment.audience import Audience
from .._pieces import Piece
from ..scene import Spot
from .board import Board
from .geometry import DIAGONAL, ORTHOGONAL, Geometry, Look, Square, named

P = TypeVar("P", bound=Piece)


@cache
def _squares(files: int, ranks: int) -> Geometry:
    cells = {
        named(f"{ascii_lowercase[file]}{rank + 1}"): (file, rank)
        for rank in reversed(range(ranks))
        for file in range(files)
    }
    looks = {square: Look(file, ranks - 1 - rank) for square, (file, rank) in cells.items()}
    return Geometry(looks, cells, ORTHOGONAL)


class Grid(Board[P]):
    """A board of ``files`` by ``ranks`` squares. Neighbors share a side.

    Args:
        territory: gives the seat that a square belongs to, from its file and rank, both counted
            from 0. The picture turns to face each such seat.
        exits: other links, drawn as arrows: for each square, those next to it that it leads to,
            as in ``{"a1": "a2 b2"}``.
        regions: each region's name, with its squares.
    """

    squares: Sequence[Square]
    """Every square, as one reads a diagram: the top rank first, from the left."""

    _files: int
    _owners: dict[Square, int | None]
    _territories: dict[int | None, tuple[Square, ...]]
    _territory_bits: dict[int | None, int]

    def __init__(
        self,
        files: int,
        ranks: int,
        *,
        territory: Callable[[int, int], int | None] = lambda file, rank: None,
        seen_by: Audience | None = None,
        label: str = "",
        covers: bool = False,
        exits: Mapping[str, str] | None = None,
        sides: Sequence[str] = (),
        side_by_side: bool = False,
        regions: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        if not (1 <= files <= 26 and 1 <= ranks <= 26):
            raise PluginError("a grid has 1 to 26 files and 1 to 26 ranks")
        geometry = _squares(files, ranks)
        super().__init__(
            geometry,
            seen_by=seen_by,
            label=label,
            sides=sides,
            covers=covers,
            side_by_side=side_by_side,
        )
        if exits is not None:
            links = {self._a_place(at): self._exits(at, ways.split()) for at, ways in exits.items()}
            self._reshape(attrs.evolve(geometry, links=links))
        if regions is not None:
            members = {name: [*map(self._a_place, some)] for name, some in regions.items()}
            self._reshape(attrs.evolve(self._geometry, regions=members))
        self._files, self.squares = files, geometry.places
        self._owners = {square: territory(*cell) for square, cell in geometry.cells.items()}
        self._territories = {
            seat: tuple(square for square, owner in self._owners.items() if owner == seat)
            for seat in set(self._owners.values())
        }
        self._territory_bits = {
            seat: geometry.bits_of(own) for seat, own in self._territories.items()
        }

    @property
    def corners(self) -> tuple[Square, ...]:
        """The corner squares."""
        files, squares = self._files, self.squares
        return squares[-files], squares[-1], squares[0], squares[files - 1]

    def owner_of(self, square: Square) -> int | None:
        """The seat in whose territory a square lies."""
        return self._owners[square]

    def held_by(self, seat: int) -> list[Square]:
        """The squares in a seat's territory that have something on them."""
        return [*self._geometry.places_in(self._filled & self._territory_bits.get(seat, 0))]

    def place_of(self, square: Square) -> tuple[int, int]:
        """A square's file and rank, counted from 0."""
        return self._geometry.cells[square]

    def describe(self) -> str:
        return f"a board of {self._files} by {len(self.squares) // self._files} squares"

    def _board_details(self) -> dict[str, Any]:
        ranks = tuple(str(rank) for rank in range(len(self.squares) // self._files, 0, -1))
        headings = {"columns": tuple(ascii_lowercase[: self._files]), "rows": ranks}
        return super()._board_details() | {"layout": "grid", **headings}

    def _kind_of_spots(self) -> Hashable:
        return super()._kind_of_spots(), *self._territories.items()

    def _spot_for(self, place: Square) -> Spot:
        spot, owner = super()._spot_for(place), self._owners[place]
        return spot if owner is None else attrs.evolve(spot, owner=owner)

    def _side_of(self, seat: int) -> Sequence[str]:
        return super()._side_of(seat) or self._territories.get(seat, ())

    def _exits(self, origin: str, targets: Sequence[str]) -> tuple[Square, ...]:
        near = self._geometry.next_to(self._a_place(origin), ORTHOGONAL | DIAGONAL)
        for target in targets:
            if target not in near:
                raise mistake_here(f"an arrow on {origin} cannot lead to {target}: it is not next")
        return tuple(map(named, targets))
