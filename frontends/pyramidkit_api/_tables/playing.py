"""What happens during a match: actions, deadlines, and pauses for a lost connection."""

import asyncio
from functools import partial

import pyramidkit as pk

from .._problems import Problem
from .served import Follower, ServedTable

READY = "ready"


def play(
    table: ServedTable, seat: int, action: str, id: str | None = None, delay: float | None = None
) -> asyncio.Future[None]:
    """Make an action. It came over a live connection if it has a ``delay``."""
    job = partial(_play, table, seat, action, id, delay is not None)
    if table.real_time:
        return table.jobs.add_fairly(job, seat, delay or 0.0)
    return table.jobs.add(job)


async def _play(
    table: ServedTable, seat: int, action: str, id: str | None, live: bool, made: float
) -> None:
    if id is not None and (earlier := table.used.get(seat, {}).get(id)) is not None:
        if not _same(table.game, action, earlier):
            raise Problem(409, "id-used", "this id was used for another action")
        return
    used = None if id is None else (seat, id, action)
    if table.status == "paused" and seat in table.unready and action.strip().lower() == READY:
        await _say_ready(table, seat, used)
        return
    require_playing(table)
    match = table.match.copy()
    timed = table.game.timing.real_time or match.deadline is not None
    match.play(seat, action, at=table.time(made) if timed else None)
    seating = table.seating
    if not live and not table.connected(seat):
        seating = seating.with_live(seat, False)
    await table.commit(seating, played=match, used=used)
    table.publish()


async def _say_ready(table: ServedTable, seat: int, used: tuple[int, str, str] | None) -> None:
    seating = table.seating
    if table.unready == {seat}:  # whoever is ready without a socket goes on by plain HTTP
        for each in seating.people:
            seating = seating.with_live(each, table.connected(each))
    await table.commit(seating, used=used)
    table.unready.discard(seat)
    table.publish()


def _same(game: pk.Game, one: str, other: str) -> bool:
    try:
        return one == other or game.read_action(one) == game.read_action(other)
    except pk.IllegalAction:
        return False


def require_unfinished(table: ServedTable) -> None:
    if table.status in ("over", "abandoned"):
        raise Problem(409, "match-over", f"the match is {table.status}")


def require_playing(table: ServedTable) -> None:
    require_unfinished(table)
    if table.status == "waiting":
        raise Problem(409, "waiting", "play begins when every seat is taken")
    if table.status == "paused":
        raise Problem(409, "paused", "the table is paused until everyone is back and ready")


async def pass_deadline(table: ServedTable) -> None:
    """Let a deadline pass, after the plays that were made in time."""

    async def job(made: float) -> None:
        if table.status == "playing":
            match = table.match.copy()
            match.advance(table.time(made))
            if match.steps > table.match.steps:
                await table.commit(played=match)
                table.publish()

    await table.jobs.add_fairly(job, None)


async def resign(table: ServedTable, seat: int, play_on: bool) -> None:
    async def job(made: float) -> None:
        require_unfinished(table)
        match = table.match.copy()
        (match.leave if play_on else match.resign)(seat)
        await table.commit(played=match)
        table.publish()

    await table.jobs.add_fairly(job, seat)


async def arrive(table: ServedTable, follower: Follower, token: str | None) -> None:
    """Let a live connection follow the table."""

    async def job(made: float) -> None:
        seat = table.seating.reader(token).seat  # it may have been given away meanwhile
        if seat is not None and table.game.timing.real_time and not table.seating.seats[seat].live:
            await table.commit(table.seating.with_live(seat, True))
        table.followers.add(follower)
        if seat is None:
            follower.notify()
        else:
            table.publish()

    await table.jobs.add(job)


def depart(table: ServedTable, follower: Follower) -> None:
    """See off a live connection, after the plays that it delivered."""
    seat = follower.reader.seat

    async def job(made: float) -> None:
        had_arrived = follower in table.followers
        table.followers.discard(follower)
        if seat is not None and not table.connected(seat):
            table.jobs.held.expect(seat, 0.0)
            if had_arrived:
                if not table.is_out(seat):
                    table.pause()
                table.publish()

    table.jobs.add_fairly(job, seat)
