"""What a rule has asked for that waits until its step is done: luck, and other seats' answers."""

from collections.abc import Callable
from functools import partial
from inspect import ismethod
from types import CellType
from typing import Any, NamedTuple

from .._actions.action import Action
from .._equipment.audience import Audience
from .._equipment.chance import Chance
from .._equipment.zone import Zone

Then = Callable[[Any, Any, Any], object]

SHUFFLED = "shuffled"


class Luck(NamedTuple):
    """A roll, a draw or a shuffle."""

    source: str  # by name, so that it holds for copies too
    seat: int | None
    then: Then | None
    seen_by: Audience
    is_shuffle: bool = False


class Question(NamedTuple):
    """A decision that one seat has to make before anything else goes on."""

    seat: int
    answers: tuple[type[Action], ...]


class Later(NamedTuple):
    """The rest of a rule, which is no step of its own."""

    then: Callable[[Any], object]


Waiting = Luck | Question | Later


def shuffle(zone: Zone, chance: Chance) -> None:
    """Put a zone's pieces in a random order; where there are covers, only those under them."""
    moving = [bool(lid) or not zone._has_covers for lid in zone._lids()]
    pieces = chance.shuffled(p for p, moves in zip(zone.pieces(), moving, strict=True) if moves)
    zone.exchange(lambda piece: pieces.pop() if moving.pop(0) else piece)


def holdings(function: object) -> list[object]:
    """What a function carries with it: its object, its defaults and the names that it encloses."""
    if isinstance(function, partial):
        return [*function.args, *function.keywords.values(), *holdings(function.func)]
    if ismethod(function):
        return [function.__self__]
    cells = getattr(function, "__closure__", None) or ()
    defaults = getattr(function, "__defaults__", None) or ()
    if not cells:
        return [*defaults]
    return [*defaults, *[cell.cell_contents for cell in cells if cell != CellType()]]
