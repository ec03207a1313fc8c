"""The two kinds that all equipment belongs to: components, and zones that hold pieces."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, Self, TypeVar

import attrs

from .._pieces import Piece
from ..scene import Area, Spot

F = TypeVar("F", bound=Callable[..., Any])


class Audience(StrEnum):
    """Who may see into a zone, or see an action being made."""

    EVERYONE = "everyone"
    OWNER = "owner"
    NOBODY = "nobody"


EVERYONE, OWNER, NOBODY = Audience


def quick(copy: F) -> F:
    """Marks a ``copy`` that knows what changes in its own module's classes, and no others."""
    copy.quick = True  # type: ignore[attr-defined]
    return copy


class Component(ABC):
    """A piece of equipment. A table declares it once, and each match gets a copy.

    Keep its state in attributes that are immutable, or lists, dicts and sets of such values.
    A component that is not a :class:`Zone` is public unless it overrides :meth:`seen_from`.
    For the adapters, give it a method ``numbers()``: its state as a fixed count of floats.
    """

    name = ""
    """The attribute under which the table declares it."""
    label = ""
    """Its heading in pictures. By default, its name."""
    owner: int | None = None
    """The seat that it belongs to, if any."""
    shown = True
    """Whether scenes draw it. This is no way to keep a secret: views still hold it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if hasattr(cls.copy, "quick") and cls.copy.__module__ != cls.__module__:
            cls.copy = Component.copy  # type: ignore[method-assign]

    def prepare(self, players: int) -> None:  # noqa: B027
        """Get ready for a match of this many players, before the game's own setup."""

    def copy(self) -> Self:
        """A copy that shares nothing that can change."""
        twin = object.__new__(type(self))
        twin.__dict__ = {name: _copied(value) for name, value in self.__dict__.items()}
        return twin

    def seen_from(self, seat: int | None) -> Self:
        """A copy with everything blanked that this seat, or a spectator, may not see."""
        return self.copy()

    def zones(self) -> Iterable["Zone"]:
        """The zones that it is made of."""
        return ()

    def pieces(self) -> Iterable[Piece]:
        """Every piece in it. No piece may appear on a table, or vanish from it."""
        return (piece for zone in self.zones() for piece in zone.pieces())

    @abstractmethod
    def data(self) -> Any:
        """Its state for ``view.to_dict()``. Pieces, tuples and enums are written for you."""

    def draw(self) -> Iterable[Area]:
        """Its picture. An area with the name of an earlier one adds its visitors to that."""
        return ()

    def badges(self, seat: int) -> Iterable[str]:
        """A few words to show beside a player's name."""
        return ()

    @abstractmethod
    def describe(self) -> str:
        """What it is, in English, for the rules reference."""

    def _twin(self) -> Self:
        """A shallow copy."""
        twin = object.__new__(type(self))
        twin.__dict__ = {**self.__dict__}  # unlike copy(), gives a dict that CPython reads fast
        return twin


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind in _IMMUTABLE:
        return value
    if isinstance(value, list):
        return [_copied(each) for each in value]
    if isinstance(value, dict):
        twin = value.copy()
        for key, each in value.items():
            twin[key] = _copied(each)
        return twin
    return value.copy() if hasattr(kind, "copy") else value


_IMMUTABLE = frozenset({str, int, float, bool, tuple, type(None), Audience})


class Zone(Component):
    """A place that holds pieces. They are hidden unless ``seen_by`` says otherwise.

    Two methods make a zone: :meth:`pieces` and :meth:`exchange`. From them it gets views,
    redealing, a count of its pieces and a plain picture.
    """

    seen_by: Audience = NOBODY

    def __init__(self, *, seen_by: Audience | None = None, label: str = "") -> None:
        self.label = label
        if seen_by is not None:
            self.seen_by = Audience(seen_by)

    @abstractmethod
    def pieces(self) -> Iterable[Piece]:
        """Every piece in the zone, in an order that does not vary between processes."""

    @abstractmethod
    def exchange(self, swap: Callable[[Any], Any]) -> None:
        """Put ``swap(piece)`` in the place of each piece."""

    def is_open_to(self, seat: int | None) -> bool:
        """Whether this seat, or a spectator, may see the pieces."""
        if self.seen_by is OWNER:
            return seat is not None and seat == self.owner
        return self.seen_by is EVERYONE

    def seen_from(self, seat: int | None) -> Self:
        twin = self.copy()
        if not self.is_open_to(seat):
            twin.exchange(lambda piece: piece.back())
        return twin

    def zones(self) -> Iterable["Zone"]:
        return (self,)

    def data(self) -> Any:
        return list(self.pieces())

    def draw(self) -> Iterable[Area]:
        yield self.area(Spot((piece.figure(),), key=self.key(piece)) for piece in self.pieces())

    def area(self, spots: Iterable[Spot], **details: Any) -> Area:
        """This zone's area in a scene: a row of the spots, unless ``details`` say otherwise."""
        row = Area(self.name, self.label, "row", tuple(spots), self.owner)
        return attrs.evolve(row, **details)

    def key(self, piece: Piece) -> str | None:
        """The pick that chooses a piece here: its notation, unless it is hidden."""
        return None if piece is piece.back() else str(piece)

    def _audience(self) -> str:
        return {EVERYONE: "in view of everyone", OWNER: "seen only by its owner"}.get(
            self.seen_by, "that nobody may look into"
        )
