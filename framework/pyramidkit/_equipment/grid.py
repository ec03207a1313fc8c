"""A board of squares, each of which can hold a stack of pieces."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from string import ascii_lowercase
from typing import Any, Generic, NewType, TypeVar

from .._basics.errors import BadInput, PluginError
from .._basics.plain import Written
from .._pieces import Piece, Pyramid
from ..scene import Area, Spot
from .audience import EVERYONE, Audience
from .zone import Placed, Slot, Zone, lids_over

P = TypeVar("P", bound=Piece)

Square = NewType("Square", str)
"""A square is its name, as in chess: ``a1`` is at the bottom left."""

Direction = tuple[int, int]
"""So many files to the right, and so many ranks up."""


class Geometry:
    """Which squares there are and how they lie. All grids of one size share it."""

    def __init__(self, files: int, ranks: int) -> None:
        self.files, self.ranks = files, ranks
        self.square_at = {
            (file, rank): Square(sys.intern(f"{ascii_lowercase[file]}{rank + 1}"))
            for rank in reversed(range(ranks))
            for file in range(files)
        }
        self.place_of = {square: place for place, square in self.square_at.items()}
        self.squares = tuple(self.place_of)
        self.order = {square: index for index, square in enumerate(self.squares)}

    def ray(self, origin: Square, direction: Direction) -> tuple[Square, ...]:
        file, rank = self.place_of[origin]
        squares = []
        while square := self.square_at.get(
            (file := file + direction[0], rank := rank + direction[1])
        ):
            squares.append(square)
        return tuple(squares)

    def __reduce__(self) -> tuple[Any, ...]:
        return _geometry, (self.files, self.ranks)


@cache
def _geometry(files: int, ranks: int) -> Geometry:
    return Geometry(files, ranks)


class Grid(Zone, Generic[P]):
    """A board of ``files`` by ``ranks`` squares. ``board["a1"]`` is the top piece there.

    ``territory(file, rank)``, both counted from 0, gives the seat that a square belongs to.
    With ``covers``, an opaque pyramid hides the smaller pieces under it.
    """

    seen_by = EVERYONE
    squares: Sequence[Square]
    """Every square, as one reads a diagram: the top rank first, from the left."""

    _geometry: Geometry
    _owners: dict[Square, int | None]
    _territories: dict[int | None, tuple[Square, ...]]
    _top: dict[Square, P]
    _covered: dict[Square, tuple[P, ...]]
    _flat_containers = ("_top", "_covered")

    def __init__(
        self,
        files: int,
        ranks: int,
        *,
        territory: Callable[[int, int], int | None] = lambda file, rank: None,
        seen_by: Audience | None = None,
        label: str = "",
        covers: bool = False,
    ) -> None:
        super().__init__(seen_by=seen_by, label=label)
        if not (1 <= files <= 26 and 1 <= ranks <= 26):
            raise PluginError("a grid has 1 to 26 files and 1 to 26 ranks")
        self._geometry = _geometry(files, ranks)
        self._owners = {
            square: territory(*place) for square, place in self._geometry.place_of.items()
        }
        self._territories = {
            seat: tuple(square for square, owner in self._owners.items() if owner == seat)
            for seat in set(self._owners.values())
        }
        self._top, self._covered, self._has_covers = {}, {}, covers
        self.squares = self._geometry.squares

    def __getitem__(self, square: Square) -> P:
        try:
            return self._top[square]
        except KeyError:
            raise KeyError(f"nothing stands on {square}; get() gives None for that") from None

    def __contains__(self, square: object) -> bool:
        """Whether anything stands on the square."""
        return square in self._top

    def __iter__(self) -> Iterator[Square]:
        """The squares that have something on them."""
        return filter(self._top.__contains__, self.squares)

    @property
    def corners(self) -> tuple[Square, ...]:
        """The corner squares."""
        files, squares = self._geometry.files, self.squares
        return squares[-files], squares[-1], squares[0], squares[files - 1]

    def get(self, square: Square) -> P | None:
        """The top piece on a square, or None."""
        return self._top.get(square)

    def stack(self, square: Square) -> tuple[P, ...]:
        """All the pieces on a square, from the bottom up."""
        return (*self._covered.get(square, ()), self._top[square]) if square in self._top else ()

    def at(self, square: Square, level: int | None = None) -> Placed:
        """A square's pieces, or the one at a level from 0, where they lie: for ``table.show``."""
        slots = tuple((square, each) for each in range(len(self.stack(square))))
        return Placed(self, slots if level is None else (slots[level],), square)

    def empty_squares(self) -> list[Square]:
        """The squares with nothing on them."""
        return [square for square in self.squares if square not in self._top]

    def squares_of(self, piece: P) -> list[Square]:
        """The squares that have such a piece on top."""
        found = [square for square, top in self._top.items() if top is piece]
        return sorted(found, key=self._geometry.order.__getitem__)

    def owner_of(self, square: Square) -> int | None:
        """The seat in whose territory a square lies."""
        return self._owners[square]

    def held_by(self, seat: int) -> list[Square]:
        """The squares in a seat's territory that have something on them."""
        return list(filter(self._top.__contains__, self._territories.get(seat, ())))

    def place_of(self, square: Square) -> tuple[int, int]:
        """A square's file and rank, counted from 0."""
        return self._geometry.place_of[square]

    def lines(self, length: int) -> Sequence[tuple[Square, ...]]:
        """Every straight run of this many squares, diagonals too."""
        return _lines(self._geometry, length)

    def put(self, square: Square, piece: P) -> None:
        """Put a piece on a square, on top of whatever is there."""
        if square not in self._geometry.place_of:
            raise ValueError(f"the {self.label} has no square {square}")
        if self._piece_tracker is not None:
            self._piece_tracker.put(self, (square, len(self.stack(square))), piece)
        if square in self._top:
            self._covered[square] = self.stack(square)
        self._top[square] = piece

    def take(self, square: Square) -> P:
        """Take the top piece off a square."""
        piece = self._top.pop(square)
        if self._piece_tracker is not None:
            self._piece_tracker.lifted(self, (square, len(self._covered.get(square, ()))), piece)
        if covered := self._covered.pop(square, None):
            self._top[square] = covered[-1]
            if covered[:-1]:
                self._covered[square] = covered[:-1]
        return piece

    def move(self, origin: Square, target: Square, count: int = 1) -> None:
        """Move the top piece of one square, or so many in their order, to the top of another."""
        for piece in reversed([self.take(origin) for _ in range(count)]):
            self.put(target, piece)

    def fill(self, pieces: Iterable[P | None] | Mapping[Square, P]) -> None:
        """Clear the board and set it up: a piece or None for each of :attr:`squares`."""
        if isinstance(pieces, Mapping):
            pairs: Iterable[tuple[Square, P | None]] = pieces.items()
        else:
            pairs = zip(self.squares, pieces, strict=True)
        self._top = {square: piece for square, piece in pairs if piece is not None}
        self._covered, self._knowers = {}, {}

    def read(self, rows: Sequence[str]) -> list[Pyramid | None]:
        """A layout for :meth:`fill`: rows like ``R1 . B3``, from the top. A dot is no pyramid.

        Raises:
            BadInput: naming the row or the square that is wrong.
        """
        files, ranks = self._geometry.files, self._geometry.ranks
        if len(rows) != ranks:
            raise BadInput(f"a layout has {ranks} rows, not {len(rows)}")
        for rank, row in zip(range(ranks, 0, -1), rows, strict=True):
            if len(row.split()) != files:
                raise BadInput(f"rank {rank} needs {files} pyramids, not {len(row.split())}")
        layout = []
        for square, word in zip(self.squares, " ".join(rows).split(), strict=True):
            try:
                layout.append(None if word == "." else Pyramid.parse(word))
            except BadInput as error:
                raise BadInput(f"on {square}, {error}") from None
        return layout

    def pieces(self) -> Iterable[P]:
        if not self._covered:
            return [self._top[square] for square in self]
        return [piece for square in self for piece in self.stack(square)]

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        stacks = {square: tuple(map(swap, self.stack(square))) for square in self}
        self.fill({square: stack[-1] for square, stack in stacks.items()})
        self._covered = {square: stack[:-1] for square, stack in stacks.items() if stack[:-1]}

    def data(self) -> Any:
        top = self._top
        stacks = Written({square: [top[square]._notation] for square in self})
        for square, covered in self._covered.items():
            stacks[square][:0] = map(str, covered)
        return stacks

    def draw(self) -> Iterable[Area]:
        files, ranks = self._geometry.files, self._geometry.ranks
        spots = (
            Spot(
                tuple(piece.figure() for piece in self.stack(square)),
                key=square,
                label=square,
                column=file,
                row=ranks - 1 - rank,
                owner=self._owners[square],
            )
            for square, (file, rank) in self._geometry.place_of.items()
        )
        rows = tuple(str(rank) for rank in range(ranks, 0, -1))
        yield self.area(spots, layout="grid", columns=tuple(ascii_lowercase[:files]), rows=rows)

    def describe(self) -> str:
        return f"a board of {self._geometry.files} by {self._geometry.ranks} squares"

    def _key_for(self, value: Any) -> str | None:
        return None

    def _field_values(self) -> Iterable[Any]:
        return self

    def _piece_slots(self) -> Sequence[Slot]:
        return [(square, level) for square in self for level in range(len(self.stack(square)))]

    def _lids(self) -> Sequence[int]:
        if not self._has_covers:
            return super()._lids()
        return [lid for square in self for lid in lids_over(self.stack(square))]


@cache
def _lines(geometry: Geometry, length: int) -> tuple[tuple[Square, ...], ...]:
    runs = (
        (square, *geometry.ray(square, direction)[: length - 1])
        for square in geometry.squares
        for direction in ((1, 0), (0, 1), (1, 1), (1, -1))
    )
    return tuple(dict.fromkeys(run for run in runs if len(run) == length))
