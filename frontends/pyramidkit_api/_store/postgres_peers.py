"""The servers on one PostgreSQL. Ownership is a lease in the database, and notice is NOTIFY."""

import asyncio
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import psycopg

import pyramidkit as pk

from .._problems import StoreFailed, log
from .async_store import AsyncStore
from .peers import Notice, Peers
from .postgres import HAS_GONE, Postgres
from .sql import as_json

T = TypeVar("T")

_POLL = 0.25
_RENEW = """UPDATE servers SET seen = now() WHERE id = ?
    RETURNING extract(epoch FROM clock_timestamp())::float8"""
_EXPEL = f"""
WITH gone AS (DELETE FROM servers WHERE id <> ? AND {HAS_GONE} RETURNING id),
    names AS (SELECT name FROM owners WHERE server IN (TABLE gone)
        UNION SELECT table_id FROM sockets WHERE server IN (TABLE gone))
SELECT (SELECT count(*) FROM gone), count(pg_notify('pyramidkit', name)) FROM names"""


class PostgresPeers(Peers):
    def __init__(self, database: Postgres, store: AsyncStore) -> None:
        self.id = 2**32 + secrets.randbelow(2**62)  # above the lock that migrations take
        self._database, self._store = database, store
        self._thread = ThreadPoolExecutor(1, "pyramidkit-peers")  # one, to keep the order
        self._listening, self._left = threading.Event(), threading.Event()
        self._was_deaf = False
        # Round trips to the database, each with its clock minus ours.
        self._offsets: deque[tuple[float, float]] = deque(maxlen=20)
        self._offset = time.time() - time.perf_counter()

    def now(self) -> float:
        return time.perf_counter() + self._offset

    async def join(self, hear: Callable[[Notice | str], None]) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=[loop, hear], daemon=True).start()
        await self._store.ask(self._thread, self._listening.wait, 30)
        await self.renew()

    async def renew(self) -> bool:
        if not self._listening.is_set():
            raise StoreFailed
        return await self._ask(self._renew)

    async def expel(self) -> None:
        await self._ask(self._expel)

    async def leave(self) -> None:
        try:
            with suppress(StoreFailed):  # the lock goes with its connection all the same
                await self._run("UPDATE servers SET seen = '-infinity' WHERE id = ?", self.id)
        finally:
            self._left.set()
            self._thread.shutdown(wait=False)

    async def claim(self, name: str) -> bool:
        query = "SELECT server FROM owners WHERE name = ?"
        if not (found := await self._run(query, name)):
            insert = "INSERT INTO owners VALUES (?, ?) ON CONFLICT DO NOTHING"
            await self._change(name, insert, name, self.id)
            found = await self._run(query, name)
        return found == [(self.id,)]

    async def release(self, table: str) -> None:
        await self._change(
            table, "DELETE FROM owners WHERE name = ? AND server = ?", table, self.id
        )

    async def note_problem(self, table: str, problem: str | None) -> None:
        update = "UPDATE owners SET problem = ? WHERE name = ? AND server = ?"
        await self._change(table, update, problem, table, self.id)

    async def note_sockets(self, table: str, delays: Mapping[int, float]) -> None:
        if delays:
            upsert = """INSERT INTO sockets VALUES (?, ?, ?::json)
                ON CONFLICT (table_id, server) DO UPDATE SET seats = excluded.seats"""
            await self._change(table, upsert, table, self.id, as_json(delays))
        else:
            delete = "DELETE FROM sockets WHERE table_id = ? AND server = ?"
            await self._change(table, delete, table, self.id)

    async def send(self, server: int, message: str) -> bool:
        send = f"SELECT pg_notify(?, ?) FROM servers WHERE id = ? AND NOT {HAS_GONE}"
        # Not by way of run, which may say it twice.
        return bool(
            await self._ask(self._database.run_once, send, f"pyramidkit_{server}", message, server)
        )

    async def _run(self, sql: str, *values: object) -> list[Any]:
        return await self._ask(self._database.run, sql, *values)

    async def _ask(self, method: Callable[..., T], *arguments: object) -> T:
        if self._left.is_set():
            raise StoreFailed
        return await self._store.ask(self._thread, method, *arguments)

    async def _change(self, name: str, sql: str, *values: object) -> None:
        """Change a note, and if that did anything, tell every server."""
        told = f"WITH done AS ({sql} RETURNING 1) SELECT pg_notify('pyramidkit', ?) FROM done"
        await self._run(told, *values, name)

    def _renew(self) -> bool:
        run, start = self._database.run, time.perf_counter()
        if renewed := run(_RENEW, self.id):
            end = time.perf_counter()
            self._offsets.append((end - start, renewed[0][0] - (start + end) / 2))
            self._offset = min(self._offsets)[1]
        else:
            run("INSERT INTO servers VALUES (?, now()) ON CONFLICT DO NOTHING", self.id)
            self._was_deaf = True
            return self._renew()
        self._expel()
        was_deaf, self._was_deaf = self._was_deaf, False
        return was_deaf

    def _expel(self) -> None:
        if gone := self._database.run(_EXPEL, self.id)[0][0]:
            log.warning("%d of the other servers stopped or fell silent; taking over", gone)

    def _listen(
        self, loop: asyncio.AbstractEventLoop, hear: Callable[[Notice | str], None]
    ) -> None:
        while not self._left.is_set():
            # RuntimeError is a loop that has closed. An outage is reported by the other calls.
            with (
                suppress(psycopg.Error, pk.BadInput, RuntimeError),
                self._database.connect() as db,
            ):
                db.execute("SELECT pg_advisory_lock_shared(%s)", [self.id])
                db.execute(f"LISTEN pyramidkit; LISTEN pyramidkit_{self.id}".encode())
                self._was_deaf = True
                self._listening.set()
                while not self._left.is_set():
                    for each in db.notifies(timeout=_POLL):
                        loop.call_soon_threadsafe(hear, _heard(each))
            self._listening.clear()
            self._left.wait(_POLL)


def _heard(notify: psycopg.Notify) -> Notice | str:
    if notify.channel != "pyramidkit":
        return notify.payload
    table, _, total = notify.payload.partition(" ")
    return Notice(table, int(total) if total.isdecimal() else None)
