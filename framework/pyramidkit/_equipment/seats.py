"""Equipment of which every seat has its own."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from string import ascii_uppercase
from typing import Any, Generic, Self, TypeVar

from .._basics.errors import either
from .._basics.mistakes import mistake_here
from .._pieces import Color, Piece
from ..scene import Area
from .audience import Audience
from .chance import Chance
from .component import Component
from .piles import Hand
from .zone import Zone

C = TypeVar("C", bound=Component)
P = TypeVar("P", bound=Piece)


class PerSeat(Component, Generic[C]):
    """A copy of one component for each seat, which owns it. Index it by seat."""

    _each: list[C]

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

    def copy(self) -> Self:
        return self._made_of([each.copy() for each in self._each])

    def seen_from(self, seat: int | None) -> Self:
        return self._made_of([each.seen_from(seat) for each in self._each])

    def zones(self) -> Iterable[Zone]:
        return [zone for each in self._each for zone in each.zones()]

    def pieces(self) -> Iterable[Piece]:
        return (piece for each in self for piece in each.pieces())

    def data(self) -> Any:
        return [each.data() for each in self]

    def draw(self) -> Iterable[Area]:
        return (area for each in self if each._is_in_picture() for area in each.draw())

    def describe(self) -> str:
        return f"for each player, {self._each[0].describe()}"

    def _make_up_secrets(self, chance: Chance) -> None:
        for each in self:
            each._make_up_secrets(chance)

    def _made_of(self, each: list[C]) -> Self:
        twin = super().copy()
        twin._each = each
        return twin


class Hands(PerSeat[Hand[P]]):
    """A hidden hand for each seat. With ``seen_by=pk.TEAM``, partners see each other's."""

    def __init__(self, *, label: str = "hand", seen_by: Audience | None = None) -> None:
        super().__init__(Hand(label=label, seen_by=seen_by))


class Teams(Component):
    """Puts the seats on sides, which win or lose together. ``teams[seat]`` is a side, from 0.

    ``Teams(2)`` makes two teams that sit alternately; ``Teams([0], [1, 2, 3])`` names the seats.
    """

    def __init__(self, *teams: int | Iterable[int]) -> None:
        counted = len(teams) == 1 and isinstance(teams[0], int) and teams[0] > 1
        if not counted and (len(teams) < 2 or any(isinstance(each, int) for each in teams)):
            raise mistake_here("write pk.Teams(2), or name the seats: pk.Teams([0, 2], [1, 3])")
        self._teams = tuple(each if isinstance(each, int) else tuple(each) for each in teams)
        self._sides: tuple[int, ...] = ()

    def __getitem__(self, seat: int) -> int:
        return self._sides[seat]

    def prepare(self, players: int) -> None:
        self._sides = tuple(map(self._side_of, range(players)))

    def data(self) -> Any:
        return self._sides

    def badges(self, seat: int) -> Iterable[str]:
        return (f"team {ascii_uppercase[self[seat]]}",)

    def describe(self) -> str:
        return "teams, which win or lose together"

    def _side_of(self, seat: int) -> int:
        for side, team in enumerate(self._teams):
            if isinstance(team, int):
                return seat % team
            if seat in team:
                return side
        raise ValueError(f"seat {seat} is on none of the {self.label}")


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
    """A public number for each seat, such as its points. Index it by seat.

    One that is ``aside`` is left out of pictures, as when the scores show it anyway.
    """

    _counts: list[int]
    _flat_containers = ("_counts",)

    def __init__(self, start: int = 0, *, label: str = "", aside: bool = False) -> None:
        self.label, self.shown = label, not aside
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
        return (f"{self.label} {self[seat]}",) if self.shown else ()

    def describe(self) -> str:
        return "a public number for each player"


class Roles(Component):
    """For each seat one of some public values, such as its home, or None. Index it by seat."""

    _chosen: list[Any]
    _flat_containers = ("_chosen",)

    def __init__(self, *roles: Any, label: str = "") -> None:
        self.label, self._roles, self._chosen = label, roles, []

    def __getitem__(self, seat: int) -> Any:
        return self._chosen[seat]

    def __setitem__(self, seat: int, role: Any) -> None:
        if role is not None and role not in self._roles:
            raise ValueError(f"{role!r} is not one of the {self.label}")
        self._chosen[seat] = role

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chosen)

    def free(self) -> list[Any]:
        """Those that no seat has."""
        return [role for role in self._roles if role not in self._chosen]

    def prepare(self, players: int) -> None:
        self._chosen = [None] * players

    def data(self) -> Any:
        return self._chosen

    def badges(self, seat: int) -> Iterable[str]:
        return () if self[seat] is None else (f"{self.label} {self[seat]}",)

    def describe(self) -> str:
        return f"for each player, {either(self._roles)}"


class SeatColors(Component):
    """The color that each seat plays, in a game where color does say whose a piece is."""

    _contents_key = property(attrgetter("_colors"))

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
