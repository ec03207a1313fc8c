"""Zones: the places that hold pieces, and what each reader sees of them."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import attrs

from .._pieces import Facing, Piece, Pyramid
from ..scene import Area, Spot
from .audience import EVERYONE, NOBODY, OWNER, TEAM, Audience, Readers, includes
from .component import Component

Slot = tuple[Hashable, int]
"""Where a piece lies in its zone: a place, and a level there."""


class Zone(Component):
    """A place that holds pieces. They are hidden unless ``seen_by`` says otherwise.

    Two methods make a zone: :meth:`pieces` and :meth:`exchange`. From them it gets views,
    redealing, a count of its pieces and a plain picture.
    """

    seen_by: Audience = NOBODY

    _sides_of_seats: Sequence[int] = ()
    _has_covers: bool = False
    # With a Memory on the table: who knows the piece in each slot. It is replaced, never changed.
    _knowers: Mapping[Slot, Readers] = {}
    _piece_tracker: Any = None  # the table's, to be told of each piece that is lifted or put down

    def __init__(self, *, seen_by: Audience | None = None, label: str = "") -> None:
        self.label, self._knowers = label, {}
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
        return includes(self.seen_by, seat, self.owner, self._sides_of_seats)

    def seen_from(self, seat: int | None) -> Self:
        twin = self.copy()
        if self._knowers or self._has_covers:
            alone = frozenset([seat])
            known = {slot: alone for slot, who in self._knowers.items() if seat in who}
            if self._has_covers or not self.is_open_to(seat):
                sights = zip(self._piece_slots(), self._in_sight(seat), strict=True)
                shown = iter([in_sight or slot in known for slot, in_sight in sights])
                twin.exchange(lambda piece: piece if next(shown) else piece.back())
            twin._knowers = known
        elif not self.is_open_to(seat):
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

    def _key_for(self, value: Any) -> str | None:
        """The pick for a field's value that lies in this zone; None if it is only its notation."""
        if type(value) is int:  # a size
            sized = (each for each in self.pieces() if getattr(each, "size", None) == value)
            value = next(sized, None)
        return self.key(value.boxed()) if isinstance(value, Piece) else None

    def _field_values(self) -> Iterable[Any]:
        """What a field that is ``within`` this zone may be, with repeats."""
        return self.pieces()

    def _piece_slots(self) -> Sequence[Slot]:
        """Where each of :meth:`pieces` lies, in a zone whose pieces can be followed."""
        return ()

    def _lids(self) -> Sequence[int]:
        """For each of :meth:`pieces`, the size of the opaque pyramid that hides it, or 0."""
        return [0 for _ in self.pieces()]

    def _in_sight(self, reader: int | None) -> list[bool]:
        is_open = self.is_open_to(reader)
        return [is_open and not lid for lid in self._lids()]

    def _audience(self) -> str:
        return {
            EVERYONE: "in view of everyone",
            OWNER: "seen only by its owner",
            TEAM: "seen only by its owner's team",
            NOBODY: "that nobody may look into",
        }[self.seen_by]


class Placed(NamedTuple):
    """Some pieces where they lie, as ``zone.at(...)`` gives them for ``table.show``."""

    zone: Zone
    slots: tuple[Slot, ...]
    place: str = ""


def lids_over(stack: Sequence[Piece]) -> list[int]:
    """For each piece of a stack, the size of the opaque pyramid that it is inside, or 0."""
    lids, lid = [], 0
    for piece in reversed(stack):
        if isinstance(piece, Pyramid) and piece.size >= lid:
            lids.append(0)
            lid = piece.size if piece.color.opaque and piece.facing is Facing.UPRIGHT else 0
        else:
            lids.append(lid)
    return lids[::-1]
