"""Memory: which seats know each piece that they cannot see now."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .._pieces import Piece
from .audience import Readers, everyone
from .component import Component
from .zone import Slot, Zone

_NOBODY: Readers = frozenset()


class Memory(Component):
    """Lets each seat remember the pieces that it has seen, in rows, hands, stacks and grids.

    A piece stays known wherever it is moved, until it is shuffled or lost in a hand. Views
    hold what is remembered, so bots use it. With ``on_screen=False`` pictures do not, and
    people must remember for themselves.
    """

    def __init__(self, *, on_screen: bool = True) -> None:
        self._on_screen = on_screen

    def data(self) -> Any:
        return None

    def describe(self) -> str:
        if self._on_screen:
            return "a hidden piece is shown to those who could have kept track of it"
        return "players may remember what they have seen, but the table does not remind them"


class _Lifted(NamedTuple):
    piece: Piece
    known_to: Readers
    blind: Zone | None
    """A hand or a bag that it came from: there, nobody can tell a piece by where it lies."""


class Tracker:
    """Follows one table's pieces from zone to zone. Between steps it holds nothing."""

    def __init__(self, zones: Iterable[Zone], players: int) -> None:
        self._zones, self._everyone = list(zones), everyone(players)
        self._in_the_air: list[_Lifted] = []
        self.witnesses = _NOBODY
        """Who is told what leaves a bag in this step."""
        for zone in self._zones:
            zone._piece_tracker = self

    def lifted(self, zone: Zone, slot: Slot, piece: Piece, *, blind: bool = False) -> None:
        if zone not in self._zones:  # a copy that a rule tries something on
            return
        known_to = zone._knowers.get(slot, _NOBODY)
        self._in_the_air.append(_Lifted(piece, known_to, zone if blind else None))
        _shift(zone, slot, -1)

    def put(self, zone: Zone, slot: Slot, piece: Piece) -> None:
        if zone not in self._zones:
            return
        known_to = self._land(piece, zone)
        _shift(zone, slot, 1)
        zone._knowers = {**zone._knowers, slot: known_to}

    def put_among(self, zone: Zone, piece: Piece, count: int) -> None:
        """Put a piece in a hand or a bag, which then has so many like it."""
        if zone not in self._zones:
            return
        readers = self._land(piece, zone)
        # Whoever knows of n such pieces there is listed in the first n slots for them.
        known, below = dict(zone._knowers), self._everyone
        for level in range(count):
            before = known.get((piece, level), _NOBODY)
            known[piece, level], below = before | (below & readers), before
        zone._knowers = known

    def show(self, zone: Zone, slots: Sequence[Slot], readers: Readers) -> None:
        known = zone._knowers
        if readers == self._everyone:
            learned = dict.fromkeys(slots, readers)
        else:
            learned = {slot: known.get(slot, _NOBODY) | readers for slot in slots}
        zone._knowers = {**known, **learned}

    def forget(self, readers: Readers) -> None:
        for zone in self._zones:
            _keep(zone, self._everyone - readers)

    def look(self) -> None:
        """End a step: everyone learns what is in sight."""
        while self._in_the_air:  # these went where no memory is kept
            self._land(self._in_the_air[0].piece, None)
        self.witnesses = _NOBODY
        for zone in self._zones:
            if (slots := zone._piece_slots()) and (readers := self._open(zone)):
                if zone._has_covers:
                    slots = [s for s, lid in zip(slots, zone._lids(), strict=True) if not lid]
                self.show(zone, slots, readers)

    def _land(self, piece: Piece, zone: Zone | None) -> Readers:
        """Who knows a piece that is now put down."""
        alike = (each for each in self._in_the_air if each.piece.boxed() is piece.boxed())
        if (lifted := next(alike, None)) is None:
            return _NOBODY
        self._in_the_air.remove(lifted)
        if lifted.blind is None:
            return lifted.known_to
        # Whoever does not see which piece left is no longer sure of any that stayed.
        shown_to, holders = self._open(zone) | self.witnesses, self._open(lifted.blind)
        _keep(lifted.blind, shown_to | holders)
        return shown_to | (lifted.known_to & holders)

    def _open(self, zone: Zone | None) -> Readers:
        return _NOBODY if zone is None else frozenset(filter(zone.is_open_to, self._everyone))


def _shift(zone: Zone, slot: Slot, by: int) -> None:
    """Close the gap at a slot, or make one."""
    place, level = slot
    zone._knowers = {
        (place, at[1] + by) if at[0] == place and at[1] >= level else at: readers
        for at, readers in zone._knowers.items()
        if by > 0 or at != slot
    }


def _keep(zone: Zone, readers: Readers) -> None:
    zone._knowers = {slot: known_to & readers for slot, known_to in zone._knowers.items()}
