"""Rolls and draws that the rules have asked for, and that wait until their step is done."""

from collections.abc import Callable
from functools import partial
from inspect import ismethod
from types import CellType
from typing import Any, NamedTuple

from .._equipment.chance import Randomizer
from .._equipment.component import EVERYONE, OWNER, Audience
from .._equipment.seats import PerSeat

Then = Callable[[Any, Any, Any], object]


class Luck(NamedTuple):
    """One roll or draw."""

    source: int  # among the table's randomizers, so that it holds for copies too
    seat: int | None
    then: Then | None
    seen_by: Audience

    def is_seen_by(self, reader: int | None) -> bool:
        is_own = reader is not None and reader == self.seat
        return self.seen_by is EVERYONE or (self.seen_by is OWNER and is_own)


def randomizers_in(part: object) -> list[Randomizer]:
    if isinstance(part, Randomizer):
        return [part]
    parts = part if isinstance(part, PerSeat) else ()
    return [found for each in parts for found in randomizers_in(each)]


def holdings(function: object) -> list[object]:
    """What a function carries with it: its object, its defaults and the names that it encloses."""
    if isinstance(function, partial):
        return [*function.args, *function.keywords.values(), *holdings(function.func)]
    if ismethod(function):
        return [function.__self__]
    cells = getattr(function, "__closure__", None) or ()
    defaults = getattr(function, "__defaults__", None) or ()
    return [*defaults, *[cell.cell_contents for cell in cells if cell != CellType()]]
