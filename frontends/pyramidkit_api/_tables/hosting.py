"""What happens around a match: seats change hands, and one match makes way for the next."""

from math import ceil
from typing import Any

from msgspec.structs import replace

import pyramidkit as pk

from .._problems import Problem
from . import access
from .journal import seats_out
from .names import checked_name, fitted_name
from .playing import require_unfinished
from .returning import seated
from .seating import Caller, Reader, Seat, SeatChange, User, fixed_secrets
from .served import ServedTable


def new_seat(
    table: ServedTable, length: int, user: User | None, bot: str | None, name: str = ""
) -> Seat:
    """A bot's seat, or else a user's. A guest's still needs a token."""
    name = checked_name(name, length)
    if bot is not None:
        return Seat(name, bot=pk.installed().bot(bot, table.game.name).name)
    return Seat(fitted_name(user.name, length) or name, user=user.id) if user else Seat(name)


async def take_seat(table: ServedTable, wanted: int | None, seat: Seat) -> int:
    """A user or a token that has a seat already gets that one."""

    async def job(made: float) -> int:
        held = (n for n, each in enumerate(table.seating.seats) if each.is_held_by(seat))
        if (own := next(held, None)) is not None:
            if wanted not in (None, own):
                raise Problem(409, "already-seated", f"this player has seat {own} already")
            return own
        match = table.match
        seating, number = seated(table.seating, seat, wanted, seats_out(match), match.steps)
        pauses = (table.match.steps or table.unready) and not table.is_out(number)
        await table.commit(seating, unready=table.to_pause(seating) if pauses else None)
        return number

    return await table.change(job)


async def open_seat(table: ServedTable, number: int, caller: Caller) -> None:
    async def job(made: float) -> None:
        by, seating = access.reader(table.past, caller, "seat or maker"), table.seating
        if by.seat != number and not by.maker:
            _require_maker_gone(table, number)
        access.require_opening(table.past, by, number)
        if (seat := seating.seat(number)).is_open:
            return
        if by.seat != number and table.connected(number):
            raise Problem(409, "seat-connected", "that seat's player is still connected")
        dealt = await table.run_rules(lambda: _dealt_again(table))
        step = (dealt or table.match).steps
        if by.seat == number:
            change = SeatChange(number, "left", seat, seating.match, step)
        else:
            change = SeatChange(number, "removed", seat, seating.match, step, seating.signed(by))
        await table.commit(seating.with_seat(number, Seat()).with_change(change), dealt=dealt)

    await table.change(job)


def _require_maker_gone(table: ServedTable, number: int) -> None:
    """Any player may stand in for a maker who is gone. A site's users can always come back."""
    seating, rule = table.seating, "only the table's maker may open another's seat"
    is_here = any(seat.maker and table.connected(n) for n, seat in enumerate(seating.seats))
    if is_here or seating.serious or seating.maker_user or seating.seat(number).user:
        raise Problem(403, "not-maker", rule)
    since = max(table.past.at, table.sockets.last_lost, table.shared.started)
    if (wait := since + table.shared.limits.absent_seconds - table.shared.peers.now()) > 0:
        detail = f"{rule}, unless they stay away for {ceil(wait)} more seconds"
        raise Problem(403, "not-maker", detail, wait)


def _dealt_again(table: ServedTable) -> pk.Match | None:
    """Before play, someone could otherwise look at one hand, leave, and take another seat."""
    match, seating = table.match, table.seating
    if table.past.begun or table.status in ("over", "abandoned") or table.to_pause(seating):
        return None
    if "seed" in seating.fixed or not table.game.has_secrets:
        return None
    return pk.new_match(table.game, match.players, options=match.to_record()["options"])


async def abandon(table: ServedTable) -> None:
    async def job(made: float) -> None:
        require_unfinished(table)
        await table.commit(replace(table.seating, abandoned=True))

    await table.change(job)


async def rematch(
    table: ServedTable, by: Reader, seed: int | None, changed: dict[str, Any]
) -> None:
    async def job(made: float) -> None:
        require_finished(table)
        before = table.match.table.options.to_dict()
        options = before | changed
        if seed is not None or options != before:
            access.require_casual(table.past, "a rematch keeps the options, and takes no seed")
        match = await table.run_rules(
            lambda: pk.new_match(table.game, table.match.players, seed, options)
        )
        seating = replace(
            table.seating,
            match=table.seating.match + 1,
            fixed=fixed_secrets(table.game, seed, options),
            fixed_by=table.seating.signed(by),
            abandoned=False,
            take_back=None,
        )
        await table.commit(seating, dealt=match)

    await table.change(job)


async def restate(table: ServedTable) -> None:
    """Store an entry that changes nothing, so that what is looked up about a table is right."""
    entries = table.past.entries

    async def job(made: float) -> None:
        if table.past.entries == entries:
            await table.commit()

    await table.change(job)


def require_finished(table: ServedTable) -> None:
    if table.status not in ("over", "abandoned"):
        raise Problem(409, "not-over", "the match is not over yet")
