"""What a rule has asked for that waits until its step is done: luck, and other seats' answers."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import ismethod
from types import CellType, FunctionType
from typing import Any, NamedTuple

from .._actions.action import Action
from .._equipment.audience import NOBODY, Audience
from .._equipment.chance import Chance
from .._equipment.component import Component
from .._equipment.zone import Zone
from .declaring import Declaring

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


def shuffling(zone: str) -> Luck:
    return Luck(zone, None, None, NOBODY, is_shuffle=True)


def shuffle(zone: Zone, chance: Chance) -> None:
    """Put a zone's pieces in a random order; where there are covers, only those under them."""
    moving = [bool(lid) or not zone._has_covers for lid in zone._lids()]
    pieces = chance.shuffled(p for p, moves in zip(zone.pieces(), moving, strict=True) if moves)
    zone.exchange(lambda piece: pieces.pop() if moving.pop(0) else piece)


def deal(deck_name: str, hands: Sequence[str], refill: str | None, then: Any, table: Any) -> None:
    """Give each of the hands a piece. What is left to do waits for any shuffle of the deck."""
    deck = table._part(deck_name)
    for dealt, hand in enumerate(hands):
        must_wait = any(isinstance(e, Luck) and e.source == deck_name for e in table._waiting)
        if not (deck or must_wait) and refill and table._part(refill):
            deck.add(*table._part(refill).take_all())
            table._waiting += (shuffling(deck_name),)
            must_wait = True
        if must_wait:
            table._waiting += (Later(partial(deal, deck_name, hands[dealt:], refill, then)),)
            return
        if deck:
            table._part(hand).add(deck.pop())
    if then is not None:
        then(table)


def detached(then: Any) -> Any:
    """A function that is to be called later, once it is seen to hold no part of a table."""
    if type(then) is FunctionType and not (then.__closure__ or then.__defaults__):
        return then
    for held in _holdings(then) if then else ():
        if isinstance(held, Component) or isinstance(type(held), Declaring):
            raise TypeError(
                "then= holds on to this table or a part of it, but may have to act on a copy; "
                "use its own first argument, or name a method on the class, like Table.keep"
            )
    return then


def _holdings(function: object) -> list[object]:
    """What a function carries with it: its object, its defaults and the names that it encloses."""
    if isinstance(function, partial):
        return [*function.args, *function.keywords.values(), *_holdings(function.func)]
    if ismethod(function):
        return [function.__self__]
    cells = getattr(function, "__closure__", None) or ()
    defaults = getattr(function, "__defaults__", None) or ()
    return [*defaults, *[cell.cell_contents for cell in cells if cell != CellType()]]
