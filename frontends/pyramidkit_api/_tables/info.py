"""What a host site is told about a table. It holds no secret of a match."""

from datetime import UTC, datetime
from functools import lru_cache

import attrs

import pyramidkit as pk

from .clocks import Clock
from .journal import Past, Status
from .seating import Seating


@attrs.frozen
class SeatInfo:
    """One seat of a :class:`TableInfo`."""

    name: str
    user: str | None
    """The id of its user; None for a guest, a bot or an open seat."""
    bot: str | None
    is_open: bool
    wins: int


@attrs.frozen
class TableInfo:
    """A table as it is stored, without its position."""

    id: str
    """Its page is ``t/ID``, below the place where the app is mounted."""
    game: str
    status: Status
    match: int
    """The number of the present match, from 1."""
    seats: tuple[SeatInfo, ...]
    active_seats: tuple[int, ...]
    """The seats that may act now."""
    deadline: datetime | None
    """When the first of their clocks runs out."""
    outcome: pk.Outcome | None
    maker: str | None
    """The id of the user who made it."""
    clock: Clock | None
    serious: bool
    spectators: bool
    changed: datetime

    def waits_for(self, user: str) -> bool:
        """Whether the user of this id may act now."""
        return any(self.seats[seat].user == user for seat in self.active_seats)


def describe(table: str, past: Past) -> TableInfo:
    seating, status = past.seating, past.status
    active = {"playing": past.match.active_seats, "paused": tuple(sorted(past.unready))}
    deadlines = past.deadlines.values()
    return TableInfo(
        id=table,
        game=past.match.game.name,
        status=status,
        match=seating.match,
        seats=seats_of(seating),
        active_seats=active.get(status, ()),
        deadline=datetime.fromtimestamp(min(deadlines), UTC) if deadlines else None,
        outcome=past.match.outcome,
        maker=seating.maker_user,
        clock=seating.clock,
        serious=seating.serious,
        spectators=seating.spectators,
        changed=datetime.fromtimestamp(past.at, UTC),
    )


@lru_cache(maxsize=2000)
def seats_of(seating: Seating) -> tuple[SeatInfo, ...]:
    return tuple(
        SeatInfo(name, seat.user, seat.bot, seat.is_open, seat.wins)
        for name, seat in zip(seating.names, seating.seats, strict=True)
    )
