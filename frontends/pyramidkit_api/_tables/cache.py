"""The tables that are in memory. They come from the store on demand, and leave when idle."""

import asyncio
import re
import secrets
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec.structs import replace

import pyramidkit as pk

from .._isolation.bots import Bots
from .._isolation.rules import run_rules
from .._limits import Limits
from .._problems import Problem, as_problem, log, logged, unknown_table
from .._store.async_store import AsyncStore, Batches
from .._store.database import ALONE, Sharing
from .._store.peers import Peers
from .._time import monotonic
from . import playing, roll_call
from .clocks import require_turns
from .driver import Hints, TableDriver
from .forwarding import Forwarder, Play, RollCall
from .hosting import require_finished
from .journal import Past, recall
from .seating import Seat, Seating, fixed_secrets
from .served import ServedTable, Shared

_ID = re.compile(r"[\w-]{1,100}", re.ASCII)
_SOON = 5.0  # a table at which nothing is due for longer need not wait in memory


def require_id(id: object) -> None:
    """What cannot be a table's id is not asked of the store, which might choke on it."""
    if not (isinstance(id, str) and _ID.fullmatch(id)):
        raise unknown_table()


class TableCache:
    """Copies of tables, for one event loop. Unless it is ``serving``, it moves no bots."""

    def __init__(
        self,
        games: Mapping[str, pk.Game],
        store: AsyncStore,
        limits: Limits,
        peers: Peers,
        serving: bool,
    ) -> None:
        self.bots = Bots(games.values(), limits)
        self.hints = Hints(self.bots)
        self.tables: dict[str, ServedTable] = {}
        self.resting: dict[str, float] = {}
        """Tables that are due but could not go on, and until when not to wake them."""
        self.on_news: list[Callable[[], None]] = []
        forwarder = Forwarder(peers, self._make_forwarded)
        self.shared = Shared(
            games, store, Batches(store), peers, forwarder, peers.now(), self._drive, limits
        )
        self._store, self._limits, self._serving = store, limits, serving
        self._drivers: dict[str, TableDriver] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._kept: Counter[str] = Counter()
        self._tasks: dict[object, asyncio.Task[None]] = {}

    async def create(
        self,
        game: pk.Game,
        players: int | None,
        seed: int | None,
        options: dict[str, Any],
        settings: Seating,
    ) -> ServedTable:
        """A new table. The ``settings`` have no seats yet."""
        if settings.clock:
            require_turns(game)
        deal = partial(pk.new_match, game, players, seed, options)
        match = await run_rules(game, deal, self._limits.stuck_seconds)
        fixed = fixed_secrets(game, seed, options)
        seating = replace(settings, seats=(Seat(),) * match.players, fixed=fixed)
        self._make_room(urgent=False)
        sharing = Sharing(None if self._store.database.shared else ALONE)
        table = ServedTable(secrets.token_hex(12), Past(seating, match, {}), sharing, self.shared)
        await table.change(lambda made: table.commit(dealt=match))
        log.info("Table %s: made for %s", logged(table.id), game.name)
        return self.tables.setdefault(table.id, table)  # it may have been read meanwhile

    async def find(self, id: str, *, fresh: bool = False, urgent: bool = True) -> ServedTable:
        """The table of this id. To use it after an ``await`` of your own, :meth:`keep` it.

        With ``fresh``, and always on a shared store, it has all that was stored before the call.
        """
        if (fresh or self._store.database.shared) and (id in self.tables or id in self._loading):
            await (await self._cached(id, urgent)).refresh()
        return await self._cached(id, urgent)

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
        if table.seating.was_taken_back(number):  # its record has the secrets of the next
            raise Problem(404, "unknown-match", "that match went on under the next number")
        entries = (await self._store.read(self._store.database.read, table.id, 0)).entries
        games = self.shared.games
        return (await asyncio.to_thread(recall, table.id, entries, games, match=number)).match

    def in_background(self, work: Coroutine[Any, Any, None], once: object = None) -> None:
        """Do something that nobody waits for; with ``once``, unless that is being done."""
        key = once or work
        if key in self._tasks:
            work.close()
            return

        def done(task: asyncio.Task[None]) -> None:
            del self._tasks[key]
            if not task.cancelled() and (error := task.exception()):
                as_problem(error)  # logs what is a surprise

        self._tasks[key] = asyncio.create_task(work)
        self._tasks[key].add_done_callback(done)

    def announce(self) -> None:
        """Some table has changed."""
        for tell in self.on_news:
            tell()

    def forget_idle(self) -> None:
        since = monotonic() - self._limits.idle_seconds
        for table in list(self.tables.values()):
            if table.touched < since and self._idle(table):
                self._forget(table)

    def close(self) -> None:
        self._serving = False
        for table in list(self.tables.values()):
            self._forget(table)
        for task in self._tasks.values():
            task.cancel()

    async def _cached(self, id: str, urgent: bool = True) -> ServedTable:
        require_id(id)
        while (table := self.tables.get(id)) is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id, urgent))
            await asyncio.shield(self._loading[id])
        table.touched = monotonic()
        return table

    async def _load(self, id: str, urgent: bool) -> None:
        try:
            reading = await self._store.read(self._store.database.read, id, 0)
            past = await asyncio.to_thread(recall, id, reading.entries, self.shared.games)
            if id not in self.tables:
                self._make_room(urgent)
                self.resting.pop(id, None)
                table = self.tables[id] = ServedTable(id, past, reading.sharing, self.shared)
                table.publish_read()
                if self._store.database.shared:  # for the notices that came while it loaded
                    self.in_background(table.refresh())
        finally:
            del self._loading[id]

    async def _make_forwarded(self, asked: Play | RollCall) -> None:
        table = await self._cached(asked.table)
        if isinstance(asked, Play):
            await playing.make(table, asked)
        elif not await roll_call.heard_here(table, asked):
            raise roll_call.stalled()

    def _drive(self, table: ServedTable) -> None:
        """After any change: see that the table has an owner, and as that, move its bots."""
        self.announce()
        if not self._serving or self.tables.get(table.id) is not table:
            return
        if table.gone:
            self._forget(table)
        elif table.is_ours:
            if table.id not in self._drivers and table.running:
                self._drivers[table.id] = TableDriver(table, self.bots)
            if driver := self._drivers.get(table.id):
                driver.notify()
            if self._store.database.shared and table.problem != table.sharing.problem:
                self.in_background(self.shared.peers.note_problem(table.id, table.problem))
        else:
            self._stop_driving(table)
            if table.sharing.owner is None and table.running:
                self.in_background(self._claim(table), ("claim", table.id))

    async def _claim(self, table: ServedTable) -> None:
        await self.shared.peers.claim(table.id)
        await table.refresh()

    def _make_room(self, urgent: bool) -> None:
        """For someone who asks for their match, even bots that nobody is watching make way."""
        if len(self.tables) < self._limits.tables:
            return
        idle = list(filter(self._idle, self.tables.values()))
        if not idle and urgent:
            idle = list(filter(self._unattended, self.tables.values()))
        if not idle:
            detail = f"the server has {self._limits.tables} tables in use, which is its limit"
            raise Problem(429, "too-many-tables", detail)
        for table in sorted(idle, key=lambda table: table.touched)[: 1 + len(idle) // 10]:
            self._forget(table)

    def _unattended(self, table: ServedTable) -> bool:
        return not (table.id in self._kept or table.jobs.busy or table.forwarding.locked())

    def _idle(self, table: ServedTable) -> bool:
        driver = self._drivers.get(table.id)
        return self._unattended(table) and not (driver and driver.busy and table.due_within(_SOON))

    def _forget(self, table: ServedTable) -> None:
        if table.is_ours and table.past.bot_is_active and table.running and self._idle(table):
            self.resting[table.id] = monotonic() + self._limits.idle_seconds
        del self.tables[table.id]
        self._stop_driving(table)
        if self._serving and self._store.database.shared and table.is_ours:
            self.in_background(self.shared.peers.release(table.id))

    def _stop_driving(self, table: ServedTable) -> None:
        if driver := self._drivers.pop(table.id, None):
            driver.stop()
