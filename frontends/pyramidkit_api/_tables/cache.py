"""The tables that are in memory. They come from the store on demand, and leave when idle."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

import pyramidkit as pk

from .._limits import Limits
from .._problems import Problem
from .._store.async_store import AsyncStore
from .driver import BotPool, TableDriver
from .hosting import require_finished
from .journal import Past, recall
from .seating import Seat, Seating, fixed_secrets, hashed
from .served import ServedTable


class TableCache:
    """All that a server holds for one event loop."""

    def __init__(self, games: Mapping[str, pk.Game], store: AsyncStore, limits: Limits) -> None:
        self.loop = asyncio.get_running_loop()
        self.bots = BotPool(limits.bot_seconds)
        self.tables: dict[str, ServedTable] = {}
        self._games, self._store, self._limits = games, store, limits
        self._drivers: dict[str, TableDriver] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._kept: Counter[str] = Counter()
        self._caretaker = asyncio.create_task(self._take_care())

    async def create(
        self,
        game: pk.Game,
        players: int | None,
        seed: int | None,
        options: dict[str, Any],
        maker_token: str,
    ) -> ServedTable:
        match = pk.new_match(game, players, seed, options)
        seats = (Seat(),) * match.players
        seating = Seating(hashed(maker_token), seats, fixed=fixed_secrets(game, seed, options))
        self._make_room()
        table = ServedTable(
            secrets.token_hex(12), Past(seating, match, {}, 0), self._store, self._drive
        )
        await table.commit(dealt=match)
        self.tables[table.id] = table
        return table

    async def find(self, id: str) -> ServedTable:
        """The table of this id. To use it after an ``await`` of your own, :meth:`keep` it."""
        while (table := self.tables.get(id)) is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            await asyncio.shield(self._loading[id])
        table.touched = monotonic()
        return table

    @contextmanager
    def keep(self, table: ServedTable) -> Iterator[None]:
        """Keep a table in memory."""
        self._kept[table.id] += 1
        try:
            yield
        finally:
            self._kept[table.id] -= 1
            if not self._kept[table.id]:
                del self._kept[table.id]
            table.touched = monotonic()

    async def finished_match(self, table: ServedTable, number: int | None) -> pk.Match:
        """A match that has no more secrets: the present one, or an earlier one."""
        if number in (None, table.seating.match):
            require_finished(table)
            return table.match
        if number not in range(1, table.seating.match):
            raise Problem(404, "unknown-match", "this table has had no match of that number")
        entries = await self._store.read(table.id)
        return (await asyncio.to_thread(recall, entries, self._games, number)).match

    def close(self) -> None:
        self._caretaker.cancel()
        for table in list(self.tables.values()):
            self._forget(table)

    async def _load(self, id: str) -> None:
        try:
            past = await asyncio.to_thread(recall, await self._store.read(id), self._games)
            self._make_room()
            table = self.tables[id] = ServedTable(id, past, self._store, self._drive)
            table.publish()
        finally:
            del self._loading[id]

    def _drive(self, table: ServedTable) -> None:
        if table.id not in self._drivers and table.running:
            self._drivers[table.id] = TableDriver(table, self.bots)
        if driver := self._drivers.get(table.id):
            driver.notify()

    async def _take_care(self) -> None:
        """Wake the tables that were running when the server stopped; then see off idle ones."""
        with suppress(Problem):
            for id in await self._store.running():
                with suppress(pk.PyramidKitError):  # its players are told when they ask
                    await self.find(id)
        while True:
            await asyncio.sleep(self._limits.idle_seconds / 4)
            since = monotonic() - self._limits.idle_seconds
            for table in list(self.tables.values()):
                if table.touched < since and self._idle(table):
                    self._forget(table)

    def _make_room(self) -> None:
        if len(self.tables) < self._limits.tables:
            return
        idle = sorted(filter(self._idle, self.tables.values()), key=lambda table: table.touched)
        if not idle:
            detail = f"the server has {self._limits.tables} tables in use, which is its limit"
            raise Problem(429, "too-many-tables", detail)
        for table in idle[: 1 + len(idle) // 10]:
            self._forget(table)

    def _idle(self, table: ServedTable) -> bool:
        driver = self._drivers.get(table.id)
        return not (table.id in self._kept or table.jobs.busy or (driver and driver.busy))

    def _forget(self, table: ServedTable) -> None:
        del self.tables[table.id]
        if driver := self._drivers.pop(table.id, None):
            driver.stop()
