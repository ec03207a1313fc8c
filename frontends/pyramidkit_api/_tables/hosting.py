"""What happens around a match: seats change hands, and one match makes way for the next."""

from typing import Any

from msgspec.structs import replace

import pyramidkit as pk

from .._problems import Problem
from .playing import require_unfinished
from .seating import Reader, Seat, fixed_secrets
from .served import ServedTable, seats_out


async def take_seat(table: ServedTable, wanted: int | None, seat: Seat) -> int:
    async def job(made: float) -> int:
        number = table.seating.open_seat(wanted, seats_out(table.match))
        await table.commit(table.seating.with_seat(number, seat))
        if (table.match.steps or table.unready) and not table.is_out(number):
            table.pause()
        table.publish()
        return number

    return await table.jobs.add(job)


async def open_seat(table: ServedTable, number: int, by: Reader) -> None:
    async def job(made: float) -> None:
        if table.seating.seat(number).is_open:
            return
        if by.seat != number and table.connected(number):
            raise Problem(409, "seat-connected", "that seat's player is still connected")
        await table.commit(table.seating.with_seat(number, Seat()), dealt=_dealt_again(table))
        for follower in [
            follower for follower in table.followers if follower.reader.seat == number
        ]:
            table.followers.remove(follower)
            follower.dismiss(Problem(401, "wrong-token", "this seat has been given up"))
        table.publish()

    await table.jobs.add(job)


def _dealt_again(table: ServedTable) -> pk.Match | None:
    """Before play, someone could otherwise look at one hand, leave, and take another seat."""
    match = table.match
    if table.status != "waiting" or "seed" in table.seating.fixed or not table.game.has_secrets:
        return None
    record = match.to_record()
    if any("action" in step for step in record["steps"]) or seats_out(match):
        return None
    return pk.new_match(table.game, match.players, options=record["options"])


async def abandon(table: ServedTable) -> None:
    async def job(made: float) -> None:
        require_unfinished(table)
        await table.commit(replace(table.seating, abandoned=True))
        table.publish()

    await table.jobs.add(job)


async def rematch(table: ServedTable, seed: int | None, changed: dict[str, Any]) -> None:
    async def job(made: float) -> None:
        require_finished(table)
        options = table.match.table.options.to_dict() | changed
        match = pk.new_match(table.game, table.match.players, seed, options)
        seating = replace(
            table.seating,
            match=table.seating.match + 1,
            fixed=fixed_secrets(table.game, seed, options),
            abandoned=False,
        )
        await table.commit(seating, dealt=match)
        table.publish()

    await table.jobs.add(job)


def require_finished(table: ServedTable) -> None:
    if table.status not in ("over", "abandoned"):
        raise Problem(409, "not-over", "the match is not over yet")
