"""Starts and stops the serving of a store: its tables in memory, their upkeep, the listeners."""

import asyncio
import contextvars
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from anyio.lowlevel import RunVar

import pyramidkit as pk

from ._host.listeners import Delivery, Listener
from ._limits import Limits
from ._problems import Problem, log
from ._store.async_store import AsyncStore
from ._store.opening import peers_on
from ._store.peers import Peers
from ._tables.cache import TableCache
from ._tables.upkeep import Upkeep


class _Run:
    """The serving in one event loop. It ends with its task, and so with that loop."""

    def __init__(self) -> None:
        self.started: asyncio.Future[TableCache] = asyncio.get_running_loop().create_future()
        self.task: asyncio.Task[None]


class Runner:
    def __init__(self, games: Mapping[str, pk.Game], store: AsyncStore, limits: Limits) -> None:
        self.games, self.store, self.limits = games, store, limits
        self._listeners: dict[str, Listener] = {}
        # Older releases of anyio tell these apart by name.
        self._run: RunVar[_Run | None] = RunVar(f"pyramidkit {id(self)}", None)
        self._runs: set[_Run] = set()
        store.metrics.watch("tables", "Tables in memory.", self._count_tables)

    @property
    def cache(self) -> TableCache | None:
        """The tables in memory, once this event loop serves them."""
        run = self._run.get()
        return run.started.result() if run and run.started.done() else None

    def game(self, name: str) -> pk.Game:
        if name not in self.games:
            detail = f"unknown game {name!r:.60}; this server has {', '.join(self.games)}"
            raise Problem(404, "unknown-game", detail)
        return self.games[name]

    def add_listener(self, name: str, listener: Listener) -> None:
        if name in self._listeners:
            raise pk.BadInput(f"there is a listener named {name!r} already")
        if self._runs:
            raise pk.BadInput("add listeners before the app starts")
        self._listeners[name] = listener

    async def start(self) -> TableCache:
        """Serve in this event loop, unless that has begun. Raises BadInput about the store."""
        if (run := self._run.get()) is None:
            self._run.set(run := _Run())
            # It outlives the request that may have caused it, and takes nothing from that.
            run.task = asyncio.create_task(self._serve(run), context=contextvars.Context())
        return await asyncio.shield(run.started)

    async def stop(self) -> None:
        """Send the tables away, and wait for the store to finish what it is writing."""
        if run := self._run.get():
            run.task.cancel()
            await asyncio.wait([run.task])

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[TableCache]:
        """The tables for one call. Outside a server, that moves no bot and claims no store."""
        if self._run.get():
            yield await self.start()
            return
        cache = TableCache(self.games, self.store, self.limits, Peers(), serving=False)
        try:
            yield cache
        finally:
            cache.close()

    async def refresh(self, table: str) -> None:
        """Have a table in memory catch up at once with what was done behind its back."""
        if self.cache and (served := self.cache.tables.get(table)):
            with suppress(pk.PyramidKitError):
                await served.refresh()

    async def _serve(self, run: _Run) -> None:
        store, database = self.store, self.store.database
        self._runs.add(run)
        try:
            async with AsyncExitStack() as stack:
                await store.unhurried(database.start_serving)
                stack.callback(database.stop_serving)
                stack.push_async_callback(store.unhurried, database.close)
                peers = peers_on(store)
                stack.push_async_callback(peers.leave)
                cache = TableCache(self.games, store, self.limits, peers, serving=True)
                stack.callback(cache.close)
                upkeep = Upkeep(cache)
                await peers.join(upkeep.hear)
                deliveries = [Delivery(*each, store, peers) for each in self._listeners.items()]
                for delivery in deliveries:
                    await delivery.begin()
                    cache.on_news.append(delivery.changed.set)
                    stack.push_async_callback(_note_last, delivery)
                run.started.set_result(cache)
                log.info("Serving the store %s", database.name)
                async with asyncio.TaskGroup() as group:
                    for delivery in deliveries:
                        group.create_task(delivery.run())
                    await upkeep.run()
        except Exception as error:
            if run.started.done():
                log.exception("The tables have stopped, and start again at the next request")
            else:
                run.started.set_exception(error)
        finally:
            run.started.cancel()
            self._run.set(None)
            self._runs.discard(run)

    def _count_tables(self) -> int:
        started = (run.started for run in self._runs if run.started.done())
        return sum(len(each.result().tables) for each in started)


async def _note_last(delivery: Delivery) -> None:
    with suppress(Problem):
        await delivery.note()
