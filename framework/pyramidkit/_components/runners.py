"""Pieces that visit the squares of a board without taking up room."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

import attrs

from ..scene import Area, Spot
from .base import Component, quick
from .grid import Grid, Square
from .pieces import Piece


class Runners(Component):
    """Each seat's interchangeable pieces on a grid, any number of them to a square.

    ``runners[seat]`` is the squares on which that seat has at least one. ``looks`` has the
    piece that stands for each seat's runners.
    """

    def __init__(self, *, on: Grid[Any], looks: Sequence[Piece], label: str = "") -> None:
        self.label = label
        # In a tuple, so that copies go on sharing the declared board; only its name is used.
        self._board = (on,)
        self._looks = tuple(looks)
        self._counts: list[dict[Square, int]] = []

    def __getitem__(self, seat: int) -> Collection[Square]:
        return self._counts[seat]

    def count(self, seat: int, square: Square) -> int:
        """How many runners a seat has on a square."""
        return self._counts[seat].get(square, 0)

    def add(self, seat: int, *squares: Square) -> None:
        """Put one of a seat's runners on each of the squares."""
        counts = self._counts[seat]
        for square in squares:
            counts[square] = counts.get(square, 0) + 1

    def move(self, seat: int, origin: Square, target: Square) -> None:
        """Move one of a seat's runners."""
        counts = self._counts[seat]
        if (left := counts.pop(origin) - 1) > 0:
            counts[origin] = left
        counts[target] = counts.get(target, 0) + 1

    def clear(self, seat: int) -> None:
        """Take all of a seat's runners off the board."""
        self._counts[seat] = {}

    def prepare(self, players: int) -> None:
        if players > len(self._looks):
            raise ValueError(
                f"the {self.label} need one of their looks for each of {players} seats"
            )
        self._counts = [{} for _ in range(players)]

    @quick
    def copy(self) -> Self:
        twin = self._twin()
        twin._counts = list(map(dict.copy, self._counts))
        return twin

    def pieces(self) -> Iterable[Piece]:
        for look, counts in zip(self._looks, self._counts, strict=False):
            yield from [look] * sum(counts.values())

    def data(self) -> Any:
        return [
            sorted(square for square, count in counts.items() for _ in range(count))
            for counts in self._counts
        ]

    def draw(self) -> Iterable[Area]:
        spots = (
            Spot(visitors=(attrs.evolve(look.figure(), owner=seat, count=count),), key=square)
            for seat, (look, counts) in enumerate(zip(self._looks, self._counts, strict=False))
            for square, count in sorted(counts.items())
        )
        yield Area(self._board[0].name, self.label, "grid", tuple(spots))

    def badges(self, seat: int) -> Iterable[str]:
        return (self._looks[seat].figure().label,)

    def describe(self) -> str:
        return f"each player's pieces on the {self._board[0].label}, which may share squares"
