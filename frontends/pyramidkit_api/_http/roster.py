"""The part of a state that says who sits at a table. Every reader gets the same."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

import attrs
from msgspec import UNSET

from .._tables.clocks import Times
from .._tables.returning import kept_for
from .._tables.seating import Seat, SeatChange, Seating, name_of
from .._tables.served import ServedTable
from . import shapes

# Enough to show that seats are being tampered with, and few enough to send with each state.
_SEAT_CHANGES = 20


def roster(table: ServedTable) -> dict[str, Any]:
    """Some fields of a state. Many moves share them, so nobody may change them."""
    seating, connected = table.seating, frozenset(table.sockets.seats)
    away = frozenset(filter(table.away, seating.people - connected))
    unready = frozenset(table.unready if table.status == "paused" else ())
    return _roster(seating, table.past.times, connected, away, unready)


@lru_cache(maxsize=2000)
def _roster(
    seating: Seating,
    times: Times | None,
    connected: Collection[int],
    away: Collection[int],
    unready: Collection[int],
) -> dict[str, Any]:
    clock, maker = seating.clock, seating.maker_user
    deadlines = times.deadlines(clock) if times and clock else {}
    seats = [
        shapes.SeatState(
            seat=number,
            name=seating.names[number],
            kind=seat.kind,
            connected=number in connected,
            away=number in away,
            ready=not seat.is_open and number not in unready,
            wins=seat.wins,
            seconds_left=times.left(clock, number) if clock and times and not seat.bot else None,
            deadline=deadlines.get(number),
            maker=seat.maker or (seat.user is not None and seat.user == maker),
            kept_for=kept_for(seating, number),
        )
        for number, seat in enumerate(seating.seats)
    ]
    return {
        "match": seating.match,
        "seats": seats,
        "finished": seating.finished,
        "fixed": seating.fixed,
        "fixed_by": _signature(seating.fixed_by) if seating.fixed and seating.fixed_by else None,
        "clock": shapes.Clock(**attrs.asdict(clock)) if clock else None,
        "serious": seating.serious,
        "spectators": seating.spectators,
        "seat_changes": [_seat_change(each) for each in seating.changes[-_SEAT_CHANGES:]],
        "taken_back": [shapes.TakenBack(*each) for each in seating.taken_back],
    }


def _seat_change(change: SeatChange) -> shapes.SeatChange:
    name, by = name_of(change.who, change.seat), _signature(change.by) if change.by else UNSET
    return shapes.SeatChange(change.seat, change.what, name, change.match, change.step, by)


def _signature(seat: Seat) -> str:
    return seat.name or "A player"  # who has been erased
