"""A store as the event loop uses it. One commit serves all that came in during the one before."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from time import perf_counter
from typing import TypeVar

from .._metrics import Metrics
from .._problems import Problem, StoreFailed, log, unconfirmed
from .database import Database, Reading, Row

T = TypeVar("T")

_BATCH = 200
_LOG_EVERY = 10.0


class _StoreSilent(StoreFailed):
    """The call has not ended, and may yet do what it was to do."""


class _BatchFailed(StoreFailed):
    """Entries of several tables were refused together."""


class AsyncStore:
    """Calls a store in threads. It belongs to no event loop, as an app may see several."""

    def __init__(self, database: Database, seconds: float, metrics: Metrics) -> None:
        self.database, self._seconds, self.metrics = database, seconds, metrics
        self._writer = self._readers = ThreadPoolExecutor(1, "pyramidkit-store")
        if database.readers:
            self._readers = ThreadPoolExecutor(database.readers, "pyramidkit-store")
        self._failing_since: float | None = None
        self._logged = -_LOG_EVERY

    async def read(self, method: Callable[..., T], *arguments: object) -> T:
        return await self.ask(self._readers, method, *arguments)

    async def write(self, method: Callable[..., T], *arguments: object) -> T:
        return await self.ask(self._writer, method, *arguments)

    async def append(self, rows: list[Row]) -> None:
        """Its failure is not logged, as it may only have lost a race; see :meth:`report`."""
        start = perf_counter()
        await self._call(self._writer, self.database.append, rows)
        self.metrics.time("store_write", perf_counter() - start)

    async def ask(self, thread: Executor, method: Callable[..., T], *arguments: object) -> T:
        try:
            answer = await self._call(thread, method, *arguments)
        except StoreFailed as failure:
            self._failing_since = self._failing_since or perf_counter()
            self.report(failure)
            raise
        if self._failing_since is not None:
            log.warning(
                "The store answers again, after %.1f s", perf_counter() - self._failing_since
            )
            self._failing_since = None
        return answer

    async def unhurried(self, method: Callable[..., T], *arguments: object) -> T:
        """For starting and stopping, which wait for what is being written, and for migrations."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, method, *arguments)

    def report(self, failure: StoreFailed) -> None:
        self.metrics.count("failures", "store")
        if perf_counter() > self._logged + _LOG_EVERY:  # an outage must not flood the log
            self._logged = perf_counter()
            log.error("The store failed: %r", failure.__cause__)

    async def _call(self, thread: Executor, method: Callable[..., T], *arguments: object) -> T:
        timeout = asyncio.timeout(self._seconds)
        try:
            async with timeout:
                return await asyncio.get_running_loop().run_in_executor(thread, method, *arguments)
        except Problem:
            raise
        except (Exception, SystemExit) as error:
            raise (_StoreSilent() if timeout.expired() else StoreFailed()) from error


class Batches:
    """Gathers one event loop's entries."""

    def __init__(self, store: AsyncStore) -> None:
        self._store = store
        self._waiting: list[tuple[Row, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def write(self, row: Row) -> Reading | None:
        """Store an entry for good; or give what the store has in its place.

        After a failure of any kind, it is the store that says what has happened.
        """
        store = self._store
        for alone in (False, True):
            try:
                await (store.append([row]) if alone else self._append(row))
            except StoreFailed as error:
                failure = error
            else:
                return None
            try:
                reading = await store.read(store.database.read, row.table_id, row.number)
            except StoreFailed:
                raise unconfirmed() from None
            if row.data in reading.entries[:1]:
                return None
            if reading.total != row.number:
                return reading
            if not isinstance(failure, _BatchFailed):  # else the fault may be another table's
                break
        store.report(failure)
        raise unconfirmed() if isinstance(failure, _StoreSilent) else failure

    def _append(self, row: Row) -> asyncio.Future[None]:
        """Done once the entry is stored for good. It fails if any of its batch does."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        self._writer = self._writer or asyncio.create_task(self._write_all())
        return stored

    async def _write_all(self) -> None:
        while batch := self._waiting[:_BATCH]:
            del self._waiting[:_BATCH]
            failure = None
            try:
                await self._store.append([row for row, _ in batch])
            except Problem as problem:
                failure = problem
                if len(batch) > 1 and not isinstance(problem, _StoreSilent):
                    failure = _BatchFailed()
            for _, stored in batch:
                if stored.cancelled():
                    continue
                if failure:
                    stored.set_exception(failure)
                else:
                    stored.set_result(None)
        self._writer = None
