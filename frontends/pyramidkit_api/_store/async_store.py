"""The store's thread. One commit serves every entry that came in during the one before."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .._problems import Problem, log
from .interface import Entry, Store

T = TypeVar("T")

_BATCH = 200


class AsyncStore:
    """Uses a store on behalf of an event loop, which it never blocks."""

    def __init__(self, store: Store, thread: ThreadPoolExecutor) -> None:
        self._store, self._thread = store, thread
        self._waiting: list[tuple[Entry, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def write(self, entry: Entry) -> asyncio.Future[None]:
        """Done once the entry is stored for good."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, stored))
        self._writer = self._writer or asyncio.create_task(self._write_all())
        return stored

    async def read(self, table: str) -> Sequence[str]:
        return await self._ask(self._store.read, table)

    async def running(self) -> Sequence[str]:
        return await self._ask(self._store.running)

    async def _write_all(self) -> None:
        while batch := self._waiting[:_BATCH]:
            del self._waiting[:_BATCH]
            failure = None
            try:
                await self._ask(self._store.append, [entry for entry, _ in batch])
            except Problem as problem:
                failure = problem
            for _, stored in batch:
                if stored.cancelled():
                    continue
                if failure:
                    stored.set_exception(failure)
                else:
                    stored.set_result(None)
        self._writer = None

    async def _ask(self, method: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, method, *arguments)
        except Exception as error:
            log.error("The store failed: %s", error)
            detail = "the server cannot use its store just now, and nothing has changed"
            raise Problem(503, "store-failed", detail) from error
