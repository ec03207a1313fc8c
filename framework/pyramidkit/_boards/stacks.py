"""What stands on a board: a stack of pieces on each place."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from .._basics.plain import Written
from .._equipment.audience import EVERYONE
from .._equipment.zone import Placed, Slot, Zone, lids_over
from .._pieces import Piece
from .geometry import Geometry, Square

P = TypeVar("P", bound=Piece)

_NOT_PIECES = frozenset({tuple, list, type(None)})


class Stacks(Zone, Generic[P]):
    """The part of a board that holds pieces."""

    seen_by = EVERYONE

    _geometry: Geometry
    _top: dict[Any, P]
    _covered: dict[Any, tuple[P, ...]]
    _flat_containers = ("_top", "_covered")
    _filled: int  # the places in _top, as the geometry's bits
    _contents_key: object = None  # a new one after every change

    def __getitem__(self, square: str) -> P:
        try:
            return self._top[square]
        except KeyError:
            raise KeyError(f"nothing stands on {square}; get() gives None for that") from None

    def __contains__(self, square: object) -> bool:
        """Whether anything stands on the place."""
        return square in self._top

    def __iter__(self) -> Iterator[Square]:
        """The places that have something on them."""
        return filter(self._top.__contains__, self._geometry.places)

    def get(self, square: str) -> P | None:
        """The top piece on a place, or None."""
        return self._top.get(square)

    def stack(self, square: str) -> tuple[P, ...]:
        """All the pieces on a place, from the bottom up."""
        if square in self._covered:
            return (*self._covered[square], self._top[square])
        return (self._top[square],) if square in self._top else ()

    def empty_squares(self) -> list[Square]:
        """The places with nothing on them."""
        geometry = self._geometry
        return [*geometry.places_in(self._filled ^ geometry.every_bit)]

    def squares_of(self, piece: P) -> list[Square]:
        """The places that have such a piece on top."""
        found = [square for square, top in self._top.items() if top is piece]
        found.sort(key=self._geometry.order.__getitem__)
        return found

    def at(self, square: str, level: int | None = None) -> Placed:
        """A place's pieces, or the one at a level from 0, where they lie: for ``table.show``."""
        slots = tuple((square, each) for each in range(len(self.stack(square))))
        return Placed(self, slots if level is None else (slots[level],), square)

    def put(self, square: str, piece: P, level: int | None = None) -> None:
        """Put a piece on top of whatever is on a place, or slip it in at a level from 0."""
        if (bit := self._geometry.bits.get(square)) is None:
            is_blocked = square in self._geometry.blocked
            raise ValueError(
                f"the {self.label} has {'blocked' if is_blocked else 'no square'} {square}"
            )
        if square not in self._top and self._piece_tracker is None:
            self._top[square], self._contents_key = piece, object()
            self._filled |= bit
            return
        stack = self.stack(square)
        level = len(stack) if level is None else range(len(stack) + 1)[level]
        if self._piece_tracker is not None:
            self._piece_tracker.put(self, (square, level), piece)
        self._restack(square, (*stack[:level], piece, *stack[level:]))

    def take(self, square: str, which: int | P = -1) -> P:
        """Take the top piece off a place; or the one at a level from 0, or one such piece."""
        if which == -1 and square not in self._covered and self._piece_tracker is None:
            piece, self._contents_key = self._top.pop(square), object()
            self._filled ^= self._geometry.bits[square]
            return piece
        if not (stack := self.stack(square)):
            raise KeyError(square)
        level = range(len(stack))[which] if isinstance(which, int) else stack.index(which)
        if self._piece_tracker is not None:
            self._piece_tracker.lifted(self, (square, level), stack[level])
        self._restack(square, stack[:level] + stack[level + 1 :])
        return stack[level]

    def move(self, origin: str, target: str, count: int | None = 1) -> None:
        """Move the top piece of one place to the top of another; or so many, or with None all."""
        if count == 1:
            self.put(target, self.take(origin))
            return
        count = len(self.stack(origin)) if count is None else count
        for piece in reversed([self.take(origin) for _ in range(count)]):
            self.put(target, piece)

    def fill(self, pieces: Iterable[Any] | Mapping[Any, Any]) -> None:
        """Clear the board and set it up, with a piece, a stack or None for each place."""
        if isinstance(pieces, Mapping):
            top = dict(pieces)
            self._filled = self._geometry.bits_of(top)
        else:
            top = dict(zip(self._geometry.places, pieces, strict=True))
            self._filled = self._geometry.every_bit
        self._top, self._covered, self._knowers, self._contents_key = top, {}, {}, object()
        if not _NOT_PIECES.isdisjoint(map(type, top.values())):
            for square, item in list(top.items()):
                if item is None or isinstance(item, tuple | list):
                    self._restack(square, tuple(item or ()))
        if isinstance(pieces, Mapping) and (strays := top.keys() - self._geometry.order.keys()):
            raise ValueError(f"the {self.label} has no square {min(strays)}")

    def pieces(self) -> Iterable[P]:
        if not self._covered:
            return list(map(self._top.__getitem__, self._field_values()))
        return [piece for square in self._field_values() for piece in self.stack(square)]

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        for square in list(self):
            self._restack(square, tuple(map(swap, self.stack(square))))
        self._knowers, self._contents_key = {}, object()

    def data(self) -> Any:
        top = self._top
        stacks = Written({square: [top[square]._notation] for square in self})
        for square, covered in self._covered.items():
            stacks[square][:0] = map(str, covered)
        return stacks

    def _restack(self, square: str, stack: tuple[P, ...]) -> None:
        self._contents_key, bit = object(), self._geometry.bits.get(square, 0)
        if stack:
            self._top[square] = stack[-1]
            self._filled |= bit
        else:
            self._top.pop(square, None)
            self._filled &= ~bit
        if stack[:-1]:
            self._covered[square] = stack[:-1]
        else:
            self._covered.pop(square, None)

    def _field_values(self) -> Iterable[Any]:
        return self._geometry.places_in(self._filled)

    def _piece_slots(self) -> Sequence[Slot]:
        under = self._covered
        return [(at, level) for at in self for level in range(len(under.get(at, ())) + 1)]

    def _lids(self) -> Sequence[int]:
        if not self._has_covers:
            return super()._lids()
        return [lid for square in self for lid in lids_over(self.stack(square))]
