"""Equipment of which every seat has its own."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Self, TypeVar

from .._pieces import Color, Piece
from ..scene import Area
from .component import Component, Zone, quick
from .piles import Hand

C = TypeVar("C", bound=Component)
P = TypeVar("P", bound=Piece)


class PerSeat(Component, Generic[C]):
    """A copy of one component for each seat, which owns it. Index it by seat."""

    def __init__(self, each: C) -> None:
        self._each = [each]
        self.label = each.label

    def __getitem__(self, seat: int) -> C:
        return self._each[seat]

    def __iter__(self) -> Iterator[C]:
        return iter(self._each)

    def __len__(self) -> int:
        return len(self._each)

    def prepare(self, players: int) -> None:
        self._each = [self._each[0].copy() for _ in range(players)]
        for seat, each in enumerate(self._each):
            each.name, each.label, each.owner = f"{self.name}.{seat}", self.label, seat
            each.prepare(players)

    @quick
    def copy(self) -> Self:
        return self._mapped(lambda each: each.copy())

    def seen_from(self, seat: int | None) -> Self:
        return self._mapped(lambda each: each.seen_from(seat))

    def zones(self) -> Iterable[Zone]:
        return (zone for each in self for zone in each.zones())

    def pieces(self) -> Iterable[Piece]:
        return (piece for each in self for piece in each.pieces())

    def data(self) -> Any:
        return [each.data() for each in self]

    def draw(self) -> Iterable[Area]:
        return (area for each in self if each.shown for area in each.draw())

    def describe(self) -> str:
        return f"for each player, {self._each[0].describe()}"

    def _mapped(self, change: Callable[[C], C]) -> Self:
        twin = self._twin()
        twin._each = list(map(change, self._each))
        return twin


class Hands(PerSeat[Hand[P]]):
    """A hidden hand for each seat."""

    def __init__(self, *, label: str = "hand") -> None:
        super().__init__(Hand(label=label))


class Flags(Component):
    """Something that each seat has or has not declared. It reads like a set of seats."""

    def __init__(self, *, label: str = "") -> None:
        self.label = label
        self._seats: frozenset[int] = frozenset()

    def __contains__(self, seat: object) -> bool:
        return seat in self._seats

    def __len__(self) -> int:
        return len(self._seats)

    def add(self, seat: int) -> None:
        """Raise a seat's flag."""
        self._seats |= {seat}

    def discard(self, seat: int) -> None:
        """Lower a seat's flag."""
        self._seats -= {seat}

    def clear(self) -> None:
        """Lower all the flags."""
        self._seats = frozenset()

    def data(self) -> Any:
        return sorted(self._seats)

    def badges(self, seat: int) -> Iterable[str]:
        return (self.label,) if seat in self else ()

    def describe(self) -> str:
        return "a public yes or no for each player"


class Tally(Component):
    """A public number for each seat, such as its points. Index it by seat."""

    def __init__(self, start: int = 0, *, label: str = "") -> None:
        self.label = label
        self._counts = [start]

    def __getitem__(self, seat: int) -> int:
        return self._counts[seat]

    def __setitem__(self, seat: int, count: int) -> None:
        self._counts[seat] = count

    def __iter__(self) -> Iterator[int]:
        return iter(self._counts)

    def prepare(self, players: int) -> None:
        self._counts = self._counts[:1] * players

    def data(self) -> Any:
        return self._counts

    def badges(self, seat: int) -> Iterable[str]:
        return (f"{self.label} {self[seat]}",)

    def describe(self) -> str:
        return "a public number for each player"


class SeatColors(Component):
    """The color that each seat plays, in a game where color does say whose a piece is."""

    def __init__(self, *colors: Color) -> None:
        self._colors = colors

    def __getitem__(self, seat: int) -> Color:
        return self._colors[seat]

    def __iter__(self) -> Iterator[Color]:
        return iter(self._colors)

    def prepare(self, players: int) -> None:
        if players > len(self._colors):
            raise ValueError(f"the {self.label} need a color for each of {players} seats")
        self._colors = self._colors[:players]

    def data(self) -> Any:
        return self._colors

    def badges(self, seat: int) -> Iterable[str]:
        return (self[seat].value,)

    def describe(self) -> str:
        return "a color for each player"
