"""Pieces that visit the squares of a board without taking up room."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, Self

import attrs

from .._equipment.component import Component
from .._pieces import Piece
from ..scene import Area, Spot
from .board import Board
from .geometry import Square


class Runners(Component):
    """Each seat's interchangeable pieces on a board, any number of them to a place.

    ``runners[seat]`` is the squares on which that seat has at least one. ``looks`` has the
    piece that stands for each seat's runners.
    """

    racing: list[dict[Square, int]]
    """For each seat, the squares of its runners that have not arrived, and how many on each."""
    reached: list[frozenset[Square]]
    """For each seat, the goals at which its runners have arrived."""

    _board: Board[Any]  # as declared; only its name and its shape are used
    _arrived: list[tuple[Square, ...]]
    _flat_containers = ("_arrived", "reached")

    def __init__(self, *, on: Board[Any], looks: Sequence[Piece], label: str = "") -> None:
        self.label = label
        self._board, self._looks = on, tuple(looks)
        self._goals: frozenset[Square] = frozenset()
        self._arrived, self.racing, self.reached = [], [], []

    def __getitem__(self, seat: int) -> Collection[Square]:
        return self._counts(seat).keys()

    def count(self, seat: int, square: Square) -> int:
        """How many runners a seat has on a square."""
        return self.racing[seat].get(square, 0) + self._arrived[seat].count(square)

    def race_to(self, goals: Iterable[Square]) -> None:
        """From now on, a runner that comes to one of these squares has arrived for good."""
        self._goals = frozenset(goals)

    def add(self, seat: int, *squares: Square) -> None:
        """Put one of a seat's runners on each of the squares."""
        racing = self.racing[seat]
        for square in squares:
            if square in self._goals:
                self._arrived[seat] += (square,)
                self.reached[seat] |= {square}
            else:
                racing[square] = racing.get(square, 0) + 1

    def move(self, seat: int, origin: Square, target: Square) -> None:
        """Move one of a seat's runners."""
        racing = self.racing[seat]
        if (count := racing.pop(origin)) > 1:
            racing[origin] = count - 1
        if target in racing or target in self._goals:
            self.add(seat, target)
        else:
            racing[target] = 1

    def clear(self, seat: int) -> None:
        """Take all of a seat's runners off the board."""
        self.racing[seat], self._arrived[seat], self.reached[seat] = {}, (), frozenset()

    def prepare(self, players: int) -> None:
        if players > len(self._looks):
            raise ValueError(
                f"the {self.label} need one of their looks for each of {players} seats"
            )
        self._looks = self._looks[:players]
        self.racing = [{} for _ in range(players)]
        self._arrived, self.reached = [()] * players, [frozenset()] * players

    def copy(self) -> Self:
        twin = super().copy()
        twin.racing = list(map(dict.copy, self.racing))
        return twin

    def pieces(self) -> Iterable[Piece]:
        for seat, look in enumerate(self._looks):
            yield from [look] * self._counts(seat).total()

    def data(self) -> Any:
        return [
            sorted([*arrived, *[square for square in racing for _ in range(racing[square])]])
            for racing, arrived in zip(self.racing, self._arrived, strict=True)
        ]

    def draw(self) -> Iterable[Area]:
        spots = (
            _visiting(square, look, seat, count)
            for seat, look in enumerate(self._looks)
            for square, count in sorted(self._counts(seat).items())
        )
        yield Area(self._board.name, self.label, "grid", tuple(spots))

    def badges(self, seat: int) -> Iterable[str]:
        return (self._looks[seat].figure().label,)

    def describe(self) -> str:
        return f"each player's pieces on the {self._board.label}, which may share squares"

    def _counts(self, seat: int) -> Counter[Square]:
        counts = Counter(self._arrived[seat])
        counts.update(self.racing[seat])
        return counts


@lru_cache(maxsize=4096)
def _visiting(square: Square, look: Piece, seat: int, count: int) -> Spot:
    return Spot(visitors=(attrs.evolve(look.figure(), owner=seat, count=count),), key=square)
