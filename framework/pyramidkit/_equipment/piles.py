"""Zones that are a plain sequence of pieces: rows, stacks, hands, banks and bags."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar

import attrs

from .._pieces import Piece, Pyramid, in_order
from ..scene import Area, Spot
from .chance import Odds, Randomizer
from .component import EVERYONE, NOBODY, OWNER, Audience, Zone, quick

P = TypeVar("P", bound=Piece)


class Row(Zone, Generic[P]):
    """Pieces side by side, in the order that they came. It reads like a list."""

    seen_by = EVERYONE

    def __init__(
        self, pieces: Iterable[P] = (), *, seen_by: Audience | None = None, label: str = ""
    ) -> None:
        super().__init__(seen_by=seen_by, label=label)
        self._pieces: tuple[P, ...] = ()
        self._tallied: tuple[tuple[P, ...], dict[P, int]] = ((), {})
        self.add(*pieces)

    def __iter__(self) -> Iterator[P]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __contains__(self, piece: object) -> bool:
        return piece in self._pieces

    def __getitem__(self, index: int) -> P:
        return self._pieces[index]

    def count(self, piece: P) -> int:
        """How many such pieces there are."""
        pieces, counts = self._tallied
        return (counts if pieces is self._pieces else self._tally()).get(piece, 0)

    def add(self, *pieces: P) -> None:
        """Put pieces in."""
        for piece in pieces:
            if not hasattr(piece, "boxed"):
                raise TypeError(f"{piece!r} is not a piece; for several, write add(*pieces)")
        self._pieces = self._arranged((*self._pieces, *pieces))

    def take(self, piece: P) -> P:
        """Take out one such piece, and return it."""
        if piece not in self._pieces:
            raise ValueError(f"there is no {piece} in the {self.label}")
        index = self._pieces.index(piece)
        self._pieces = self._pieces[:index] + self._pieces[index + 1 :]
        return piece

    def take_all(self) -> tuple[P, ...]:
        """Take out every piece."""
        pieces, self._pieces = self._pieces, ()
        return pieces

    def distinct(self) -> Sequence[P]:
        """One of each kind of piece here: what there is to choose from."""
        return tuple(self._tally())

    def pieces(self) -> Sequence[P]:
        return self._pieces

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        self._pieces = self._arranged(tuple(map(swap, self._pieces)))
        self._tallied = ((), {})  # or a view would keep what it is meant to hide

    @quick
    def copy(self) -> Self:
        return self._twin()

    def describe(self) -> str:
        return f"a {type(self).__name__.lower()} {self._audience()}"

    def _arranged(self, pieces: tuple[P, ...]) -> tuple[P, ...]:
        return pieces

    def _tally(self) -> dict[P, int]:
        """How many there are of each piece, counted once for each state of the zone."""
        if self._tallied[0] is not self._pieces:
            self._tallied = (self._pieces, Counter(self._pieces))
        return self._tallied[1]


class Stack(Row[P]):
    """Pieces one on the other, from the bottom up. A face-down one is a deck."""

    spread = False
    """Whether to draw it as a row."""

    @property
    def top(self) -> P | None:
        """The top piece, if there is one."""
        return self._pieces[-1] if self._pieces else None

    def pop(self) -> P:
        """Take off the top piece."""
        *others, top = self._pieces
        self._pieces = tuple(others)
        return top

    def draw(self) -> Iterable[Area]:
        figures = tuple(piece.figure() for piece in self)
        if self.spread:
            yield self.area(Spot((figure,)) for figure in figures)
        else:
            yield self.area([Spot(figures, key=self.name)])


class _Unordered(Row[P]):
    """Kept sorted, so that no position tells when a piece came or which one left."""

    def _arranged(self, pieces: tuple[P, ...]) -> tuple[P, ...]:
        return tuple(sorted(pieces, key=in_order))

    def _heap(self, piece: Piece, count: int) -> Spot:
        figure = attrs.evolve(piece.figure(), count=count)
        return Spot((figure,), key=self.key(piece)) if count else Spot()

    def _heaps(self) -> Area:
        return self.area(self._heap(piece, count) for piece, count in Counter(self).items())


class Hand(_Unordered[P]):
    """A seat's secret pieces, sorted. Others see only how many there are."""

    seen_by = OWNER
    _places: Mapping[P, int] = MappingProxyType({})

    def sort_as(self, pieces: Iterable[P]) -> None:
        """From now on, keep the hand in the order of these pieces, not by color and size."""
        self._places = {piece: place for place, piece in enumerate(pieces)}
        self.add()

    def _arranged(self, pieces: tuple[P, ...]) -> tuple[P, ...]:
        pieces, places = super()._arranged(pieces), self._places
        return tuple(sorted(pieces, key=lambda piece: places.get(piece, len(places))))


class Bank(_Unordered[P]):
    """An open supply, drawn as a heap of each kind of piece."""

    def __init__(
        self, pieces: Iterable[P] = (), *, seen_by: Audience | None = None, label: str = ""
    ) -> None:
        super().__init__(pieces, seen_by=seen_by, label=label)
        self._stocked = self.distinct()  # each keeps its place in the picture when it runs out

    def draw(self) -> Iterable[Area]:
        counts = Counter(self)
        kinds = sorted({*self._stocked, *counts}, key=in_order)
        pyramids = [piece for piece in kinds if isinstance(piece, Pyramid)]
        colors = list(dict.fromkeys(pyramid.color for pyramid in pyramids))
        if len(colors) < 2 or len(pyramids) < len(kinds):
            yield self._heaps()
            return
        spots = (
            attrs.evolve(
                self._heap(piece, counts[piece]),
                column=piece.size - 1,
                row=colors.index(piece.color),
            )
            for piece in pyramids
        )
        yield self.area(spots, layout="grid")


class Bag(_Unordered[P], Randomizer):
    """Pieces that nobody sees, to be drawn blind with ``table.draw``."""

    seen_by = NOBODY

    def odds(self) -> Odds:
        return tuple(Counter(self).items())

    def settle(self, outcome: P) -> None:
        self.take(outcome)

    def draw(self) -> Iterable[Area]:
        yield self._heaps()
