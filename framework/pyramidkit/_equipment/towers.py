"""Zones of stacks that stand on the table with no board under them."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Generic, TypeVar

import attrs

from .._pieces import Piece
from ..scene import Area, Figure, Spot
from .audience import EVERYONE, Audience
from .zone import Zone

P = TypeVar("P", bound=Piece)


class Towers(Zone, Generic[P]):
    """Free-standing stacks in no order. Each has a number, from 1, that is never used again.

    ``towers[number]`` is a tower's pieces from the bottom up, and iterating gives the numbers.
    """

    seen_by = EVERYONE

    _towers: dict[int, tuple[P, ...]]
    _flat_containers = ("_towers",)
    _contents_key: object = None  # a new one after every change

    def __init__(self, *, seen_by: Audience | None = None, label: str = "") -> None:
        super().__init__(seen_by=seen_by, label=label)
        self._towers, self._contents_key = {}, object()
        self._last_number = 0

    def __getitem__(self, number: int) -> tuple[P, ...]:
        return self._towers[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._towers)

    def __contains__(self, number: object) -> bool:
        return number in self._towers

    def items(self) -> ItemsView[int, tuple[P, ...]]:
        """Each tower's number with its pieces."""
        return self._towers.items()

    def build(self, *pieces: P) -> int:
        """Set down pieces as a new tower, and return its number."""
        self._last_number += 1
        self._towers[self._last_number], self._contents_key = pieces, object()
        return self._last_number

    def put(self, number: int, *pieces: P) -> None:
        """Put pieces on top of a tower."""
        self._towers[number] += pieces
        self._contents_key = object()

    def take(self, number: int, index: int = -1) -> P:
        """Take one piece out of a tower, which closes up. By default it is the top one."""
        left = list(self._towers[number])
        piece = left.pop(index)
        self._leave(number, tuple(left))
        return piece

    def lift(self, number: int, index: int) -> tuple[P, ...]:
        """Take a piece off a tower together with all above it."""
        tower = self._towers[number]
        self._leave(number, tower[:index])
        return tower[index:]

    def _leave(self, number: int, left: tuple[P, ...]) -> None:
        if left:
            self._towers[number] = left
        else:
            del self._towers[number]
        self._contents_key = object()

    def pieces(self) -> Iterable[P]:
        return (piece for tower in self._towers.values() for piece in tower)

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        self._towers = {number: tuple(map(swap, tower)) for number, tower in self.items()}
        self._contents_key = object()

    def data(self) -> Any:
        return self._towers

    def draw(self) -> Iterable[Area]:
        yield self.area(
            Spot(
                tuple(piece.figure() for piece in tower),
                key=str(number),
                label=str(number),
                column=number - 1,
            )
            for number, tower in self.items()
        )

    def describe(self) -> str:
        return "numbered towers that stand anywhere on the table"

    def _key_for(self, value: Any) -> str | None:
        return None

    def _field_values(self) -> Iterable[Any]:
        return self._towers


@lru_cache(maxsize=4096)
def _stamp_for(places: object) -> object:
    """The same for the same arrangement, and quicker than that to look up."""
    return object()


class Line(Zone, Generic[P]):
    """Stacks in a line, from the left. Gaps close, and room is made where a stack goes in.

    ``line[index]`` is the pieces in one place, from the bottom up.
    """

    seen_by = EVERYONE
    _places: tuple[tuple[P, ...], ...]
    _contents_key: object = None

    def __init__(self, *, seen_by: Audience | None = None, label: str = "") -> None:
        super().__init__(seen_by=seen_by, label=label)
        self.places = ()

    @property
    def places(self) -> tuple[tuple[P, ...], ...]:
        """The whole arrangement."""
        return self._places

    @places.setter
    def places(self, places: tuple[tuple[P, ...], ...]) -> None:
        self._places, self._contents_key = places, _stamp_for(places)

    def __getitem__(self, index: int) -> tuple[P, ...]:
        return self._places[index]

    def __iter__(self) -> Iterator[tuple[P, ...]]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def find(self, test: Callable[[P], bool]) -> tuple[int, int]:
        """The index of the place, and the level in it, of the first piece that passes a test."""
        for index, place in enumerate(self._places):
            for piece in place:
                if test(piece):
                    return index, place.index(piece)
        raise ValueError(f"there is no such piece in the {self.label}")

    def insert(self, index: int, *places: Sequence[P]) -> None:
        """Make room before a place, or at the end, for new places."""
        self.places = (*self._places[:index], *map(tuple, places), *self._places[index:])

    def replace(self, index: int, *places: Sequence[P]) -> None:
        """Put any number of places where one was."""
        filled = map(tuple, filter(None, places))
        self.places = (*self._places[:index], *filled, *self._places[index + 1 :])

    def lift(self, index: int, level: int = 0) -> tuple[P, ...]:
        """Take a piece out of the line together with all above it."""
        place = self._places[index]
        self.replace(index, place[:level])
        return place[level:]

    def pieces(self) -> Iterable[P]:
        return chain.from_iterable(self._places)

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        self.places = tuple([tuple(map(swap, place)) for place in self._places])

    def data(self) -> Any:
        return self._places

    def draw(self) -> Iterable[Area]:
        def figures(place: tuple[P, ...]) -> tuple[Figure, ...]:
            return tuple(attrs.evolve(each.figure(), key=self.key(each.boxed())) for each in place)

        yield self.area(Spot(figures(place), mark=str(n)) for n, place in enumerate(self, 1))

    def describe(self) -> str:
        return "a line of pieces and stacks, which closes its gaps"
