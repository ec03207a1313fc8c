"""Before a real-time match ends against some seats, makes sure that no play of theirs is stuck.

A connection keeps its order. So once it has answered a new ping, all that was played on it
before has arrived.
"""

import asyncio

import pyramidkit as pk

from .._problems import Problem
from .forwarding import RollCall
from .served import ServedTable


def stalled() -> Problem:
    detail = "a connection stalled, so the table is paused and this play did not count"
    return Problem(409, "paused", detail)


async def may_count(table: ServedTable, after: pk.Match, by: int | None, made: float) -> bool:
    """Whether a step, made at that time of day by a seat or by a deadline, may stand."""
    if after.outcome is None or not table.real_time:
        return True
    seats = table.to_pause(table.seating) - {by, *after.outcome.winners}
    call = RollCall(table.id, frozenset(seats), made)
    servers = [
        server
        for server, there in table.sharing.sockets.items()
        if server != table.shared.peers.id and seats.intersection(there)
    ]
    elsewhere = (_heard_at(server, table, call) for server in servers)
    return all(await asyncio.gather(heard_here(table, call), *elsewhere))


async def heard_here(table: ServedTable, call: RollCall) -> bool:
    called = [each for each in table.followers if each.reader.seat in call.seats]
    return all(await asyncio.gather(*(each.is_clear(call.made) for each in called)))


async def _heard_at(server: int, table: ServedTable, call: RollCall) -> bool:
    try:
        if fate := await table.shared.forwarder.send(server, call):
            await fate
    except Problem:
        return False
    return fate is not None
