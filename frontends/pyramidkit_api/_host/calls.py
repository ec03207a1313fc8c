"""What a host site does with its tables from Python."""

import builtins
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Any, TypeVar

import msgspec

import pyramidkit as pk

from .._problems import log, logged, unknown_table
from .._runner import Runner
from .._store.database import Stage
from .._store.sql import SqlDatabase
from .._tables import hosting, playing
from .._tables.cache import require_id
from .._tables.clocks import Clock
from .._tables.info import TableInfo, describe
from .._tables.seating import Seating, User, checked_id, hashed, new_token
from .._tables.served import ServedTable
from . import erasing
from .listeners import Listener

L = TypeVar("L", bound=Listener)

_read_info = msgspec.json.Decoder(TableInfo).decode


class HostCalls:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._store = runner, runner.store

    async def create(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        maker: User | None = None,
        clock: Clock | None = None,
        serious: bool = False,
        spectators: bool = True,
    ) -> TableInfo:
        """Make a table with open seats. The ``maker``, if any, has a maker's powers at it."""
        _require(maker, User | None, "maker")
        _require(clock, Clock | None, "clock")
        settings = Seating(
            hashed(new_token()),
            (),
            maker_user=maker.id if maker else None,
            clock=clock,
            serious=bool(serious),
            spectators=bool(spectators),
        )
        async with self._runner.visit() as cache:
            chosen = self._runner.game(game)
            table = await cache.create(chosen, players, seed, dict(options or {}), settings)
            return describe(table.id, table.past)

    async def seat(
        self,
        table: str,
        user: User | None = None,
        *,
        bot: str | None = None,
        seat: int | None = None,
    ) -> TableInfo:
        """Give a user or a bot a seat: the lowest open one, unless you name it.

        A user who has a seat at the table keeps that one.
        """
        _require(user, User | None, "user")
        _require(seat, int | None, "seat")
        if (user is None) == (bot is None):
            raise pk.BadInput("a seat is for either a user or a bot")
        async with self._table(table) as served:
            length = self._runner.limits.name_length
            await hosting.take_seat(served, seat, hosting.new_seat(served, length, user, bot))
            return describe(table, served.past)

    async def get(self, table: str) -> TableInfo:
        """A table as it is now."""
        async with self._table(table) as served:
            return describe(table, served.past)

    async def list(
        self,
        user: str | None = None,
        *,
        finished: bool | None = None,
        limit: int = 100,
        offset: int = 0,
    ) -> builtins.list[TableInfo]:
        """All tables, or those that a user has made or sits at. The latest to change come first."""
        database = self._database("list tables")
        if not all(type(each) is int and 0 <= each < 2**31 for each in (limit, offset)):
            raise pk.BadInput("limit and offset are whole numbers from 0")
        if user is None:
            await self._summarize_old(database)
        else:
            checked_id(user)
        found = await self._store.read(database.summaries, user, finished, limit, offset)
        return [_read_info(summary) for summary in found]

    async def record(self, table: str, match: int | None = None) -> dict[str, Any]:
        """The record of the present match or an earlier one. It has every secret, at any time."""
        async with self._runner.visit() as cache:
            served = await cache.find(table, fresh=True)
            if match in (None, served.seating.match):
                return served.match.to_record()
            return (await cache.finished_match(served, match)).to_record()

    async def end(self, table: str, *, loser: int | None = None) -> TableInfo:
        """End the match with no result; or as the resignation of the seat ``loser``."""
        _require(loser, int | None, "loser")
        async with self._table(table) as served:
            if loser is None:
                await hosting.abandon(served)
            else:
                served.seating.seat(loser)
                await playing.resign(served, loser, play_on=False)
            return describe(table, served.past)

    async def delete(self, table: str) -> None:
        """Delete a table for good, with all its matches."""
        database = self._database("delete tables")
        if not await self._delete(database, table, None):
            raise unknown_table()
        await self._store.unhurried(database.forget_deleted)

    async def expire(
        self, *, unplayed: timedelta | None = None, finished: timedelta | None = None
    ) -> builtins.list[str]:
        """Delete the tables that have not changed for so long, and give their ids.

        Args:
            unplayed: for tables at which nobody has ever acted.
            finished: for those whose last match is over, or is a rematch that nobody began.
        """
        database = self._database("expire tables")
        ages: dict[Stage, timedelta | None] = {
            "new": unplayed,
            "over": finished,
            "rematch": finished,
        }
        for age in ages.values():
            if age is not None and not (isinstance(age, timedelta) and age >= timedelta(0)):
                raise pk.BadInput(f"an age is a timedelta of 0 or more, not {age!r}")
        await self._summarize_old(database)
        deleted = []
        for stage, age in ages.items():
            if age is not None:
                since = time.time() - age.total_seconds()
                for table, entries in await self._store.read(database.untouched, stage, since):
                    if await self._delete(database, table, entries):
                        deleted.append(table)
        await self._store.unhurried(database.forget_deleted)
        return deleted

    async def erase(self, user: str) -> int:
        """Erase a user's name and id from every table, and say from how many. Their moves stay."""
        database = self._database("erase people")
        tables = await self._store.read(database.tables_of, checked_id(user))
        return await self._erase(database, tables, user, None)

    async def erase_name(self, table: str, name: str) -> bool:
        """Erase the name of a guest from one table, and say whether it was there."""
        require_id(table)
        _require(name, str, "name")
        return bool(await self._erase(self._database("erase people"), [table], None, name))

    def listen(self, name: str) -> Callable[[L], L]:
        """A decorator: the function is to hear of each :class:`TableEvent`, in order.

        The store keeps its place under this name. If it raises, it gets that event again later.
        """
        if not (isinstance(name, str) and 0 < len(name) <= 100 and name.isprintable()):
            raise pk.BadInput('give a listener a name, as in @tables.listen("mail")')

        def register(listener: L) -> L:
            self._runner.add_listener(name, listener)
            return listener

        return register

    @asynccontextmanager
    async def _table(self, table: str) -> AsyncIterator[ServedTable]:
        async with self._runner.visit() as cache:
            with cache.keep(served := await cache.find(table, fresh=True)):
                yield served

    def _database(self, deed: str) -> SqlDatabase:
        if not isinstance(database := self._store.database, SqlDatabase):
            message = f"a store of three methods cannot {deed}; SQLite and PostgreSQL can"
            raise pk.BadInput(message, "store-cannot")
        return database

    async def _delete(self, database: SqlDatabase, table: str, entries: int | None) -> bool:
        require_id(table)
        if deleted := await self._store.write(database.delete, table, entries):
            log.info("Table %s: deleted", logged(table))
            await self._runner.refresh(table)
        return deleted

    async def _erase(
        self, database: SqlDatabase, tables: builtins.list[str], user: str | None, name: str | None
    ) -> int:
        """One table's failure leaves no name at another."""
        count, failure = 0, None
        for table in tables:
            try:
                count += await self._store.write(erasing.erase, database, table, user, name)
            except pk.PyramidKitError as error:
                failure = error
            await self._runner.refresh(table)
        await self._store.unhurried(database.forget_deleted)
        log.info("A person was erased from %d tables", count)
        if failure:
            raise failure
        return count

    async def _summarize_old(self, database: SqlDatabase) -> None:
        """A store of version 1 said nothing about its tables. Any new entry does."""
        for table in await self._store.read(database.not_summarized):
            with suppress(pk.PyramidKitError):
                async with self._table(table) as served:
                    await hosting.restate(served)


def _require(value: object, kind: Any, name: str) -> None:
    if not isinstance(value, kind):
        wanted = getattr(kind, "__args__", [kind])[0].__name__
        raise pk.BadInput(f"{name} must be of the type {wanted}, not {value!r:.60}")
