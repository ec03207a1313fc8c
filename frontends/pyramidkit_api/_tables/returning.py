"""Where a newcomer sits. Someone who has sat here before gets their own seat, and their wins."""

from msgspec.structs import replace

from .._problems import Problem
from .names import look_of, told_apart
from .seating import Seat, SeatChange, Seating, name_of


def seated(
    seating: Seating, seat: Seat, wanted: int | None, out: set[int], step: int
) -> tuple[Seating, int]:
    """The seating with a newcomer in it, and the number of their seat."""
    before = _last_time(seating, seat)
    if before and wanted in (None, before.seat) and _may_return(seating, seat, before):
        number = before.seat
    else:
        number = _open_seat(seating, wanted, out)
    if before:
        is_maker = seat.maker or (before.who.maker and before.who.is_held_by(seat))
        seat = replace(
            seat, name=seat.name or before.who.name, wins=before.who.wins, maker=is_maker
        )
    if seat.name:
        others = (name for each, name in enumerate(seating.names) if each != number)
        seat = replace(seat, name=told_apart(seat.name, others))
    if (bot := seating.seats[number]).bot:
        seating = seating.with_change(SeatChange(number, "left", bot, seating.match, step))
    if any(change.seat == number for change in seating.departures):
        seating = seating.with_change(SeatChange(number, "taken", seat, seating.match, step))
    return seating.with_seat(number, seat), number


def kept_for(seating: Seating, number: int) -> str | None:
    """The name of whoever last had a seat that is now open or a bot's, unless they sit here."""
    if seating.seats[number].is_person:
        return None
    gone = (each.who for each in reversed(seating.departures) if each.seat == number)
    names = (name_of(who, number) for who in gone if who.is_person)
    name = next(names, None)
    return None if name in [seating.names[each] for each in seating.people] else name


def _last_time(seating: Seating, seat: Seat) -> SeatChange | None:
    """When this person last left. A guest on a new device has only their name to go by."""
    gone = [each for each in reversed(seating.departures) if each.who.is_person]
    known = [each for each in gone if each.who.is_held_by(seat)]
    if not known and seat.token_hash and seat.name:
        known = [
            each
            for each in gone
            if each.who.user is None
            and (name := name_of(each.who, each.seat)) == kept_for(seating, each.seat)
            and look_of(name) == look_of(seat.name)
        ]
    return known[0] if known else None


def _may_return(seating: Seating, seat: Seat, before: SeatChange) -> bool:
    """A bot makes way only for proof, or anyone could look at its hand."""
    now = seating.seats[before.seat]
    return now.is_open or bool(now.bot and before.who.is_held_by(seat) and not seating.serious)


def _open_seat(seating: Seating, wanted: int | None, out: set[int]) -> int:
    """The wanted seat, or the lowest open one; those that are out last."""
    if wanted is not None and seating.seat(wanted).is_open:
        return wanted
    if not seating.open:
        raise Problem(409, "table-full", "every seat at this table is taken")
    if wanted is not None:
        raise Problem(409, "seat-taken", f"seat {wanted} is taken")
    return min(seating.open, key=out.__contains__)
