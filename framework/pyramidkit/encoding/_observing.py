"""Observations: a view as a fixed count of numbers."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod
from operator import attrgetter
from typing import Any

import attrs

from .._actions.words import OneOf
from .._basics.values import annotated_names, annotation_of
from .._engine.view import View
from .._pieces import COMPASS, Facing, in_order
from .._rules.game import Game
from .._rules.table import Table
from .._rules.waiting import Question
from ._coders import Box, Coder, counted, one_of
from ._equipment import Equipment
from ._refusing import Inexpressible, inexpressible


@attrs.frozen
class Part:
    """A named stretch of an observation."""

    name: str
    start: int
    shape: tuple[int, ...]
    low: float
    high: float
    """No number in it is below ``low`` or above ``high``."""

    @property
    def span(self) -> slice:
        """Where it is: ``observation[part.span]``."""
        return slice(self.start, self.start + prod(self.shape))


class Observer:
    """Lays the coders of a table's equipment end to end."""

    def __init__(self, game: Game, table: Table, equipment: Equipment) -> None:
        self._name = game.name
        self._coders: dict[Part, Coder] = {}
        self.size = 0
        for name, coder in self._named(table, equipment):
            self._coders[Part(name, self.size, coder.shape, coder.low, coder.high)] = coder
            self.size += coder.size
        self.parts = {part.name: part for part in self._coders}

    def observe(self, view: View) -> "array[float]":
        numbers = array("f", bytes(4 * self.size))
        for part, coder in self._coders.items():
            start = part.start
            try:
                for place, amount in coder.cells(view):
                    numbers[start + place] += amount
            except Inexpressible as error:
                raise inexpressible(self._name, f"table.{part.name}: {error}") from None
        return numbers

    def _named(self, table: Table, equipment: Equipment) -> Iterator[tuple[str, Coder]]:
        yield "view.seat", equipment.seats.of(lambda view: {view.seat} - {None})
        yield "view.active_seats", Coder((len(table.seats),), _activity)
        if answers := table._game._answers:
            yield "view.asked", counted(one_of(answers), 1).of(_answers_due)
        for name in table._declared:
            try:
                if name in table._values():
                    coders = {"": equipment.value(_type_of(table, name))}
                else:
                    coders = equipment.component(getattr(table, name))
            except Inexpressible as error:
                raise inexpressible(self._name, f"table.{name}: {error}") from None
            for suffix, coder in coders.items():
                yield name + suffix, coder.of(attrgetter(f"table.{name}"))


def _activity(view: View) -> list[tuple[int, float]]:
    """A 1 for each seat that may act, and a half for each that is out."""
    return [*((s, 1) for s in view.active_seats), *((s, 0.5) for s in view.table._seats_out)]


def _answers_due(view: View) -> Sequence[type]:
    return next((each.answers for each in view.table._waiting if isinstance(each, Question)), ())


def box_of(game: Game, tables: Sequence[Table]) -> Box:
    """The game's pieces, which must not depend on the seed."""
    boxes = [Counter(table.box()) | Counter(p.boxed() for p in table.pieces()) for table in tables]
    if any(box != boxes[0] for box in boxes):
        reason = "its pieces vary with the seed; list them all in the table's box()"
        raise inexpressible(game.name, reason)
    kinds = set(boxes[0])
    zones = (zone for table in tables for zone in table.zones())
    if any(zone._has_covers or not zone.is_open_to(None) for zone in zones):
        kinds |= {piece.back() for piece in kinds}
    words = [word for kind in game.actions for word in kind._notation.words.values()]
    used = {value for word in words if isinstance(word, OneOf) for value in word.values(tables[0])}
    used |= {getattr(piece, "facing", None) for table in tables for piece in table.pieces()}
    diagonals = () if used.isdisjoint(COMPASS[1::2]) else COMPASS[1::2]
    ordered = sorted(kinds, key=lambda piece: (in_order(piece), repr(piece)))
    return Box(ordered, boxes[0].total(), (*Facing, *diagonals))


def _type_of(table: Table, name: str) -> Any:
    """A public value's annotation, or else the type of its default."""
    for kind in type(table).__mro__:
        if name in annotated_names(kind):
            try:
                return annotation_of(kind, name)
            except NameError as error:
                raise Inexpressible(f"its annotation cannot be read: {error}") from None
    return type(table._values()[name].default)
