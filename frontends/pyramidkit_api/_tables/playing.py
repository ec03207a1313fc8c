"""What happens during a match: actions, deadlines, and pauses for a lost connection."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

import pyramidkit as pk

from .._problems import Problem, StoreFailed
from . import access, roll_call
from .forwarding import Play
from .journal import READY
from .served import Follower, ServedTable

_LONGEST_ACTION = 300  # the rules refuse less, and more might not fit between two processes


def play(
    table: ServedTable,
    seat: int,
    action: str,
    id: str | None = None,
    delay: float | None = None,
    *,
    careful: bool = False,
) -> asyncio.Future[None]:
    """Make an action. It came over a live connection if it has a ``delay``."""
    made = table.shared.peers.now() - (delay or 0.0)
    holder = table.seating.seats[seat].holder
    play = Play(
        table.id, seat, holder, action[:_LONGEST_ACTION], id, delay is not None, made, careful
    )
    if _is_timed(table) and (not table.is_ours or table.forwarding.locked()):
        return asyncio.ensure_future(_forward(table, play))
    return make(table, play, delay or 0.0)


def make(table: ServedTable, play: Play, delay: float | None = None) -> asyncio.Future[None]:
    """Make a play in this process."""
    job = partial(_play, table, play)
    if not table.real_time:
        return table.change(job)
    delay = table.shared.peers.now() - play.made if delay is None else delay
    return table.change_fairly(job, play.seat, delay)


async def _forward(table: ServedTable, play: Play) -> None:
    async with table.forwarding:
        fate = await _send_to_owner(table, play)
    await fate
    if not table.is_ours:
        with suppress(Problem):  # it has counted all the same
            await table.refresh()


async def _send_to_owner(table: ServedTable, play: Play) -> Awaitable[None]:
    for _ in range(3):
        if table.is_ours:
            return make(table, play)
        if (owner := table.sharing.owner) is not None:
            if fate := await table.shared.forwarder.send(owner, play):
                return fate
            await table.shared.peers.expel()
        await table.shared.peers.claim(table.id)
        await table.refresh()
    raise StoreFailed


def _is_timed(table: ServedTable) -> bool:
    return table.game.timing.real_time or table.match.deadline is not None


async def _play(table: ServedTable, play: Play, made: float) -> None:
    seat, action, id = play.seat, play.action, play.id
    _require_holder(table, seat, play.holder)
    if id is not None and (earlier := table.past.used.get(seat, {}).get(id)) is not None:
        if not _same(table.game, action, earlier):
            raise Problem(409, "id-used", "this id was used for another action")
        return
    used = None if id is None else (seat, id, action)
    if table.status == "paused" and seat in table.unready and action.strip().lower() == READY:
        await _say_ready(table, seat, used)
        return
    await _run_out(table, play.made)
    require_playing(table)
    at = table.time(made) if _is_timed(table) else None

    def make_it(match: pk.Match) -> None:
        if play.careful and not table.real_time and (warning := match.warning(seat, action)):
            raise Problem(409, "are-you-sure", warning)
        match.play(seat, action, at)

    match = await table.further(make_it)
    if not await roll_call.may_count(table, match, seat, play.made):
        await _pause(table)
        raise roll_call.stalled()
    seating = table.seating.played_on() if seat in table.seating.people else table.seating
    if not play.live and not table.connected(seat):
        seating = seating.with_live(seat, False)
    await table.commit(seating, played=match, used=used)


def drop_late(table: ServedTable, seat: int) -> asyncio.Future[None]:
    """Refuse a play that was stuck on its way, and pause, as the others cannot know of it."""

    async def job(made: float) -> None:
        if not table.is_out(seat):
            await _pause(table)
        raise Problem(409, "late", "this play was stuck on its way, so it did not count")

    return table.change(job)


async def _pause(table: ServedTable) -> None:
    if table.status == "playing" and (everyone := table.to_pause(table.seating)):
        await table.commit(unready=everyone)


async def _say_ready(table: ServedTable, seat: int, used: tuple[int, str, str] | None) -> None:
    seating, unready = table.seating, set(table.unready) - {seat}
    if not unready:  # whoever is ready without a socket goes on by plain HTTP
        for each in seating.people:
            seating = seating.with_live(each, table.connected(each))
    await table.commit(seating, used=used, unready=unready)


def _same(game: pk.Game, one: str, other: str) -> bool:
    try:
        return one == other or game.read_action(one) == game.read_action(other)
    except pk.IllegalAction:
        return False


def _require_holder(table: ServedTable, seat: int, holder: str) -> None:
    if table.seating.seats[seat].holder != holder:
        raise Problem(401, "wrong-token", "this seat has been given up")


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
    """Let a deadline of the game's own pass, after the plays that were made in time."""

    async def job(made: float) -> None:
        if table.status == "playing":
            match = await table.further(partial(pk.Match.advance, to=table.time(made)))
            if not await roll_call.may_count(table, match, None, table.shared.peers.now()):
                await _pause(table)
            elif match.steps > table.match.steps:
                await table.commit(played=match)

    await table.change_fairly(job, None)


async def check_clocks(table: ServedTable) -> None:
    now = table.shared.peers.now()
    await table.change(lambda made: _run_out(table, now))


async def _run_out(table: ServedTable, now: float) -> None:
    """Let the seats leave whose clocks had run out by then, the earliest first."""
    while late := [(at, seat) for seat, at in table.past.deadlines.items() if at <= now]:
        match = await table.further(partial(pk.Match.leave, seat=min(late)[1], timeout=True))
        await table.commit(table.seating.played_on(), played=match)


async def resign(table: ServedTable, seat: int, play_on: bool, number: int | None = None) -> None:
    """With a ``number``, only from that match: a screen may be older than a rematch."""
    holder, now = table.seating.seats[seat].holder, table.shared.peers.now()

    async def job(made: float) -> None:
        _require_holder(table, seat, holder)
        await _run_out(table, now)
        require_unfinished(table)
        if number not in (None, table.seating.match):
            raise Problem(409, "match-over", "that match is over, and another has begun")
        match = await table.further(lambda match: (match.leave if play_on else match.resign)(seat))
        await table.commit(table.seating.played_on(), played=match)

    await table.change_fairly(job, seat)


async def arrive(table: ServedTable, follower: Follower) -> None:
    """Let a live connection follow the table."""
    seat = follower.reader.seat

    async def job(made: float) -> None:
        if refusal := access.no_longer(table.past, follower.caller, follower.reader):
            raise refusal
        if seat is None:
            table.followers.add(follower)
            follower.notify()
            return
        if table.unready != table.past.unready:  # or coming back would end the pause unasked
            await table.commit()
        table.sockets.add(seat, follower)
        await table.sockets.tell()  # first, or other processes would take the seat for lost
        if table.game.timing.real_time and not table.seating.seats[seat].live:
            await table.commit(table.seating.with_live(seat, True))
        table.followers.add(follower)
        table.publish()

    await table.change(job)


def depart(table: ServedTable, follower: Follower) -> None:
    """See off a live connection, after the plays that it delivered."""
    seat = follower.reader.seat

    async def job(made: float) -> None:
        had_arrived = follower in table.followers
        table.followers.discard(follower)
        table.sockets.remove(seat, follower)
        if seat is None or table.gone:
            return
        lost = had_arrived and not table.connected(seat)
        if lost:
            table.publish()
        await table.sockets.tell()
        if lost and not table.is_out(seat):
            with suppress(pk.PyramidKitError):  # it is paused even so
                await table.retried(pause)(made)

    async def pause(made: float) -> None:
        everyone = table.to_pause(table.seating)
        if everyone != table.past.unready and table.status in ("playing", "paused"):
            await table.commit(unready=everyone)

    table.jobs.add_fairly(job, seat)
