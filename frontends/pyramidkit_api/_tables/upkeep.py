"""What a server does unasked: it follows other processes, and wakes the tables that are due."""

import asyncio
from contextlib import suppress

import pyramidkit as pk

from .._problems import Problem, StoreFailed, as_problem
from .._store.peers import Notice
from .._time import monotonic
from . import hosting, playing
from .cache import TableCache
from .served import ServedTable

_TICK = 0.5
_WAKING_AT_ONCE = 200
_UNREADABLE_REST = 300.0


class Upkeep:
    def __init__(self, cache: TableCache) -> None:
        self._cache = cache
        self._store, self._peers = cache.shared.store, cache.shared.peers
        self._not_due: dict[str, int] = {}
        self._waking: set[str] = set()

    async def run(self) -> None:
        while True:
            try:
                self._cache.forget_idle()
                await self._follow_others()
                await self._wake_due()
            except Exception as error:
                as_problem(error)  # logs it, unless the store has; and the next round tries again
            before = monotonic()
            await asyncio.sleep(_TICK)
            self._store.metrics.time("loop_lag", max(0, monotonic() - before - _TICK))

    def hear(self, heard: Notice | str) -> None:
        cache = self._cache
        if isinstance(heard, str):
            cache.in_background(cache.shared.forwarder.hear(heard))
        elif heard.total is None:
            if table := cache.tables.get(heard.table):
                cache.in_background(table.refresh())
        else:
            cache.announce()
            if table := cache.tables.get(heard.table):
                self._catch_up(table, heard.total)

    def _catch_up(self, table: ServedTable, total: int) -> None:
        async def job(made: float) -> None:
            if table.past.entries < total:  # else it was this process that wrote
                with suppress(pk.PyramidKitError):
                    await table.catch_up()

        if table.past.entries < total:
            table.jobs.add(job)

    async def _follow_others(self) -> None:
        """Notices may be lost, and a store of one server has none. This misses nothing."""
        cache = self._cache
        if await self._peers.renew():
            for table in cache.tables.values():
                table.unsure = True
        totals = {id: table.past.entries for id, table in cache.tables.items()}
        changed = await self._store.read(self._store.database.changed, totals) if totals else {}
        for id, table in cache.tables.items():
            # A table that is being written to finds out by itself.
            behind = id in changed and totals[id] == table.past.entries and not table.jobs.busy
            if table.unsure or behind:
                cache.in_background(self._refresh(table), ("refresh", id))
            elif self._store.database.shared and table.sockets.untold:
                cache.in_background(table.sockets.tell(), ("tell", id))

    async def _refresh(self, table: ServedTable) -> None:
        await table.refresh()
        await table.sockets.tell()

    async def _wake_due(self) -> None:
        cache, now = self._cache, monotonic()
        due = await self._store.read(self._store.database.due, self._peers.now(), self._peers.id)
        cache.resting = {id: until for id, until in cache.resting.items() if until > now}
        self._not_due = {id: entries for id, entries in self._not_due.items() if id in due}
        # The latest come first, so that a backlog of old ones holds up no clock.
        for id in sorted(due.keys() - self._waking, key=due.__getitem__, reverse=True):
            if (table := cache.tables.get(id)) and _is_driven(table):
                continue
            has_room = id in cache.tables or len(self._waking) < _WAKING_AT_ONCE
            if has_room and id not in cache.resting:
                self._waking.add(id)
                cache.in_background(self._wake(id))

    async def _wake(self, id: str) -> None:
        try:
            table = self._cache.tables.get(id)
            if not (table and table.is_ours):
                if not await self._peers.claim(id):
                    return
                table = await self._cache.find(id, urgent=False)
            if table.past.deadlines:
                await playing.check_clocks(table)
            await self._correct(table)
        except StoreFailed:
            pass
        except pk.PyramidKitError as error:  # its players are told when they ask
            full = isinstance(error, Problem) and error.status == 429
            self._cache.resting[id] = monotonic() + (10 * _TICK if full else _UNREADABLE_REST)
            as_problem(error, id)
            await self._peers.release(id)
        finally:
            self._waking.discard(id)

    async def _correct(self, table: ServedTable) -> None:
        """If the store says twice that a table is due, and it is not, say when it is."""
        entries = table.past.entries
        if not table.due_within(4 * _TICK):
            if self._not_due.get(table.id) == entries:
                await hosting.restate(table)
            self._not_due[table.id] = entries


def _is_driven(table: ServedTable) -> bool:
    return table.is_ours and table.running and table.past.bot_is_active and not table.past.deadlines
