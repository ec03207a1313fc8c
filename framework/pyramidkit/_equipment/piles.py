"""Zones that are a plain sequence of pieces: rows, stacks, hands, banks and bags."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Generic, Literal, Self, TypeVar

import attrs

from .._pieces import Piece, Pyramid, in_order
from ..scene import Area, Spot
from .audience import EVERYONE, NOBODY, OWNER, Audience
from .chance import Odds
from .dice import Randomizer
from .zone import Placed, Slot, Zone, lids_over

P = TypeVar("P", bound=Piece)
Aside = bool | Literal["while empty"]

_NO_TALLY: Any = (), {}, (), 0


class Row(Zone, Generic[P]):
    """Pieces side by side, in the order that they came. It reads like a list.

    What is ``aside`` is left out of pictures: always, or ``"while empty"``.
    """

    seen_by = EVERYONE

    _pieces: tuple[P, ...]
    # The pieces that were counted, how many there are of each kind, the kinds, and the least count.
    _tallied: tuple[tuple[P, ...], dict[P, int], tuple[P, ...], int]
    _aside: Aside = False
    _contents_key = property(attrgetter("_pieces"))

    def __init__(
        self,
        pieces: Iterable[P] = (),
        *,
        seen_by: Audience | None = None,
        label: str = "",
        aside: Aside = False,
    ) -> None:
        super().__init__(seen_by=seen_by, label=label)
        self._pieces, self._tallied, self._aside = (), _NO_TALLY, aside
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
        if self._tallied[0] is not self._pieces:
            self._tally()
        return self._tallied[1].get(piece, 0)

    def add(self, *pieces: P) -> None:
        """Put pieces in."""
        for piece in pieces:
            if not hasattr(piece, "boxed"):
                raise TypeError(f"{piece!r} is not a piece; for several, write add(*pieces)")
        if self._piece_tracker is not None:
            self._track_arrivals(pieces)
        self._receive(pieces)

    def take(self, piece: P) -> P:
        """Take out one such piece, and return it."""
        try:
            index = self._pieces.index(piece)
        except ValueError:
            raise ValueError(f"there is no {piece} in the {self.label}") from None
        return self._take_at(index)

    def take_all(self) -> tuple[P, ...]:
        """Take out every piece."""
        if self._piece_tracker is not None:
            return tuple(self._take_at(0) for _ in self._pieces)
        pieces, self._pieces = self._pieces, ()
        return pieces

    def at(self, which: int | P) -> Placed:
        """The piece at an index, or one such piece, where it lies: for ``table.show``."""
        index = which if isinstance(which, int) else self._pieces.index(which)
        return Placed(self, (self._piece_slots()[index],))

    def distinct(self, without: Sequence[P] = ()) -> Sequence[P]:
        """One of each kind of piece here, or that would be left ``without`` some."""
        if self._tallied[0] is not self._pieces:
            self._tally()
        _, counts, kinds, fewest = self._tallied
        if len(without) >= fewest:
            for piece in without:
                if piece in counts and counts[piece] <= without.count(piece):
                    return tuple([each for each in kinds if counts[each] > without.count(each)])
        return kinds

    def pieces(self) -> Sequence[P]:
        return self._pieces

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        self._pieces = self._arranged(tuple(map(swap, self._pieces)))
        self._knowers = {}

    def seen_from(self, seat: int | None) -> Self:
        twin = super().seen_from(seat)
        twin._tallied = _NO_TALLY  # or a view would keep what it is meant to hide
        return twin

    def describe(self) -> str:
        return f"a {type(self).__name__.lower()} {self._audience()}"

    def _arranged(self, pieces: tuple[P, ...]) -> tuple[P, ...]:
        return pieces

    def _receive(self, pieces: tuple[P, ...]) -> None:
        self._pieces += pieces

    def _take_at(self, index: int) -> P:
        left = [*self._pieces]
        piece = left.pop(index)
        if self._piece_tracker is not None:
            blind = isinstance(self, _Unordered)
            self._piece_tracker.lifted(self, self._piece_slots()[index], piece, blind=blind)
        self._pieces = tuple(left)
        return piece

    def _track_arrivals(self, pieces: Sequence[P]) -> None:
        for level, piece in enumerate(pieces, len(self._pieces)):
            self._piece_tracker.put(self, (None, level), piece)

    def _piece_slots(self) -> Sequence[Slot]:
        return [(None, level) for level in range(len(self._pieces))]

    def _is_in_picture(self) -> bool:
        return self.shown and (not self._aside or (self._aside is not True and len(self) > 0))

    def _tally(self) -> None:
        """Count the pieces, which is done once for each state of the zone."""
        counts: dict[P, int] = {}
        for piece in self._pieces:
            counts[piece] = counts[piece] + 1 if piece in counts else 1
        self._tallied = self._pieces, counts, tuple(counts), min(counts.values(), default=0)


class Stack(Row[P]):
    """Pieces one on the other, from the bottom up.

    With ``covers``, an opaque pyramid hides the smaller pieces under it.
    """

    spread: bool = False
    """Whether to draw it as a row."""

    def __init__(
        self,
        pieces: Iterable[P] = (),
        *,
        seen_by: Audience | None = None,
        label: str = "",
        aside: Aside = False,
        spread: bool = False,
        covers: bool = False,
    ) -> None:
        super().__init__(pieces, seen_by=seen_by, label=label, aside=aside)
        self.spread, self._has_covers = spread or self.spread, covers

    @property
    def top(self) -> P | None:
        """The top piece, if there is one."""
        return self._pieces[-1] if self._pieces else None

    def pop(self) -> P:
        """Take off the top piece."""
        if not self._pieces:
            raise ValueError(f"the {self.label} is empty")
        return self._take_at(len(self._pieces) - 1)

    def put_under(self, piece: P) -> None:
        """Put a piece at the bottom."""
        if self._piece_tracker is not None:
            self._piece_tracker.put(self, (None, 0), piece)
        self._pieces = (piece, *self._pieces)

    def draw(self) -> Iterable[Area]:
        figures = tuple(piece.figure() for piece in self)
        if self.spread:
            yield self.area(Spot((figure,)) for figure in figures)
        else:
            yield self.area([Spot(figures, key=self.name)])

    def _lids(self) -> Sequence[int]:
        return lids_over(self._pieces) if self._has_covers else super()._lids()


class Deck(Stack[P]):
    """A face-down stack, for ``table.deal`` and ``table.shuffle``."""

    seen_by = NOBODY


@lru_cache(maxsize=256)
def _sorted(pieces: tuple[P, ...]) -> tuple[P, ...]:
    return tuple(sorted(pieces, key=in_order))


@lru_cache(maxsize=32)
def _numbered(pieces: tuple[P, ...]) -> Mapping[P, int]:
    return {piece: place for place, piece in enumerate(pieces)}


class _Unordered(Row[P]):
    """Kept sorted, so that no position tells when a piece came or which one left."""

    def _arranged(self, pieces: tuple[P, ...]) -> tuple[P, ...]:
        return _sorted(pieces)

    def _receive(self, pieces: tuple[P, ...]) -> None:
        if len(pieces) == 1:
            index = bisect(held := self._pieces, pieces[0]._place, key=in_order)
            self._pieces = held[:index] + pieces + held[index:]
        else:
            self._pieces = _sorted(self._pieces + pieces)

    def _track_arrivals(self, pieces: Sequence[P]) -> None:
        for index, piece in enumerate(pieces, 1):
            self._piece_tracker.put_among(
                self, piece, self.count(piece) + pieces[:index].count(piece)
            )

    def _piece_slots(self) -> Sequence[Slot]:
        pieces = self._pieces
        return [(piece, pieces[:index].count(piece)) for index, piece in enumerate(pieces)]

    def _heap(self, piece: Piece, count: int) -> Spot:
        figure = attrs.evolve(piece.figure(), count=count)
        return Spot((figure,), key=self.key(piece)) if count else Spot()

    def _heaps(self) -> Area:
        return self.area(self._heap(piece, count) for piece, count in Counter(self).items())


class Hand(_Unordered[P]):
    """A seat's secret pieces, sorted. Others see only how many there are."""

    seen_by = OWNER
    _places: Mapping[P, int] = MappingProxyType({})
    _gaps: tuple[int, ...] = ()  # the index of each piece that has left since any came, as it left

    def sort_as(self, pieces: Iterable[P]) -> None:
        """From now on, keep the hand in the order of these pieces, not by color and size."""
        self._places = _numbered(tuple(pieces))
        self._pieces = self._arranged(self._pieces)

    def seen_from(self, seat: int | None) -> Self:
        twin = super().seen_from(seat)
        twin._gaps = self._gaps if self.is_open_to(seat) else ()
        return twin

    def draw(self) -> Iterable[Area]:
        for area in super().draw():
            if self._gaps and self._pieces:
                pairs = zip(area.spots, self._columns(), strict=True)
                spots = tuple(attrs.evolve(spot, column=column) for spot, column in pairs)
                area = attrs.evolve(area, spots=spots, length=len(self) + len(self._gaps))
            yield area

    def _columns(self) -> list[int]:
        columns = list(range(len(self) + len(self._gaps)))
        for index in self._gaps:
            del columns[index]
        return columns

    def _receive(self, pieces: tuple[P, ...]) -> None:
        self._pieces, self._gaps = self._arranged(self._pieces + pieces), ()

    def _take_at(self, index: int) -> P:
        self._gaps += (index,)
        return Row._take_at(self, index)

    def _arranged(self, pieces: tuple[P, ...]) -> tuple[P, ...]:
        if len(pieces) < 2:
            return pieces
        if not (places := self._places):
            return _sorted(pieces)
        try:
            return tuple(sorted(pieces, key=places.__getitem__))
        except KeyError:  # those with no place go last
            last = len(places)
            return tuple(sorted(_sorted(pieces), key=lambda p: places.get(p, last)))


class Bank(_Unordered[P]):
    """An open supply, drawn as a heap of each kind of piece."""

    _stocked: Sequence[P]  # each keeps its place in the picture when it runs out

    def __init__(
        self,
        pieces: Iterable[P] = (),
        *,
        seen_by: Audience | None = None,
        label: str = "",
        aside: Aside = False,
    ) -> None:
        super().__init__(pieces, seen_by=seen_by, label=label, aside=aside)
        self._stocked = self.distinct()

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
