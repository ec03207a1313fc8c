"""Tells the host site what has happened. It reads the store, so no table waits for it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic

import attrs
import msgspec

import pyramidkit as pk

from .._problems import StoreFailed, log, logged
from .._store.async_store import AsyncStore
from .._store.peers import Peers
from .._tables.access import call_host
from .._tables.journal import EventKind, decode

_ENTRIES_AT_ONCE = 200
_POLL, _GATHER = 0.5, 0.02
_LONGEST_RETRY = 60.0


@attrs.frozen
class TableEvent:
    """Something that has happened at a table, and is stored."""

    number: int
    """Rises from event to event, over all tables. One that is heard twice has the same number."""
    kind: EventKind
    """``seat`` (one was taken or vacated), ``move``, ``turn``, ``take-back``, ``result`` or
    ``abandonment``."""
    time: datetime
    table: str
    game: str
    match: int
    users: tuple[str | None, ...]
    """The id of each seat's user at that moment."""
    seat: int | None
    """The seat that changed hands, that moved, or whose turn has come."""
    action: str | None
    """A move in notation, if spectators may see it."""
    outcome: pk.Outcome | None

    @property
    def user(self) -> str | None:
        """The id of that seat's user."""
        return None if self.seat is None else self.users[self.seat]


Listener = Callable[[TableEvent], object]


class Delivery:
    """Hands one listener its events, in order. Of several servers, one does so at a time."""

    def __init__(self, name: str, listener: Listener, store: AsyncStore, peers: Peers) -> None:
        self._name, self._listener, self._store, self._peers = name, listener, store, peers
        self._heard = self._noted = 0
        self.changed = asyncio.Event()

    async def begin(self) -> None:
        """A listener with a new name hears what happens from here on."""
        self._heard = self._noted = await self._store.write(self._store.database.cursor, self._name)

    async def run(self) -> None:
        retry = _POLL
        while True:
            self.changed.clear()
            try:
                more = await self._deliver()
                retry = _POLL
            except StoreFailed:
                more = False
            except _Failed:
                await asyncio.sleep(retry)
                retry = min(2 * retry, _LONGEST_RETRY)
                continue
            if not more:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL):
                        await self.changed.wait()
                await asyncio.sleep(_GATHER)

    async def note(self) -> None:
        """Store how far it has come."""
        if (heard := self._heard) > self._noted:
            await self._store.write(self._store.database.move_cursor, self._name, heard)
            self._noted = heard

    async def _deliver(self) -> bool:
        store, database = self._store, self._store.database
        await self.note()
        if not await self._peers.claim(f"listener:{self._name}"):
            return False
        if database.shared:  # another server may have gone further
            self._noted = await store.read(database.cursor, self._name)
            self._heard = max(self._heard, self._noted)
        entries = await store.read(database.events, self._heard, _ENTRIES_AT_ONCE)
        until = monotonic() + _POLL
        for last, table, data in entries:
            for event in _events(last, table, data):
                if event.number > self._heard:
                    await self._tell(event)
                    self._heard = event.number
            self._heard = last
            if monotonic() > until:
                return True
        return len(entries) == _ENTRIES_AT_ONCE

    async def _tell(self, event: TableEvent) -> None:
        try:
            await call_host(self._listener, event)
        except (Exception, SystemExit):
            self._store.metrics.count("failures", "listener")
            log.exception("The listener %s failed at event %d", self._name, event.number)
            raise _Failed from None


class _Failed(Exception):
    pass


def _events(last: int, table: str, data: str) -> Iterator[TableEvent]:
    try:
        change = decode(data)
    except msgspec.DecodeError:
        log.error("Table %s has a damaged entry, whose events are skipped", logged(table))
        return
    if news := change.news:
        time, users = datetime.fromtimestamp(change.at, UTC), tuple(news.users)
        for number, each in enumerate(news.events, last - len(news.events) + 1):
            about = each.seat, each.action, each.outcome
            yield TableEvent(number, each.kind, time, table, news.game, news.match, users, *about)
