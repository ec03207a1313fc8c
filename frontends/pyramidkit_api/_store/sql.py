"""What SQLite and PostgreSQL have in common: the same four tables, and most queries.

``tables``
    A row for each table: how many entries it has, which fences a stale writer, and what is looked
    up without reading them. One from a store of version 1 has no stage or summary at first.
``entries``
    The journals. One that holds events has the number of its last, counted over all tables.
``members``
    The users who are at a table, or have been.
``cursors``
    The last event that each listener has heard, and under the name '' the last that there is.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

import msgspec

import pyramidkit as pk

from .._problems import unreadable
from .database import Database, Reading, Sharing, Stage

COLUMNS = {
    "tables": "id, entries, changed, due, stage, summary",
    "entries": "table_id, number, data, event",
    "members": "user_id, table_id, present",
    "cursors": "name, event",
}


class Indexed(NamedTuple):
    """A row of ``tables``."""

    id: str
    entries: int
    changed: float
    due: float | None
    stage: Stage | None
    summary: str | None


class SqlDatabase(Database):
    readers = 3
    _PAIRS: str  # the keys and values of a JSON object, as rows

    def __init__(self, name: str) -> None:
        self.name = name
        self._idle: list[Any] = []

    @abstractmethod
    def open(self) -> None:
        """Check it, and bring it up to date. Raises BadInput."""

    @abstractmethod
    def connect(self) -> Any:
        """A new connection, which commits each statement."""

    @abstractmethod
    def execute(self, db: Any, sql: str, *values: object) -> list[Any]:
        """The rows of a statement that has a ``?`` for each value."""

    @abstractmethod
    def execute_many(self, db: Any, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    def stream(self, db: Any, sql: str) -> Iterable[Any]:
        """The rows of a query, without holding them all."""

    @abstractmethod
    def transaction(self, *, writes: bool) -> AbstractContextManager[Any]:
        """A connection that commits all or nothing; or one that reads one moment."""

    @abstractmethod
    def unserved(self) -> AbstractContextManager[object]:
        """Raises BadInput if a server is using it."""

    def forget_deleted(self) -> None:
        """Leave no needless copy of what has been deleted or rewritten."""

    @contextmanager
    def connection(self) -> Iterator[Any]:
        try:
            db = self._idle.pop()
        except IndexError:
            db = self.connect()
        try:
            yield db
        except BaseException:
            db.close()  # it may be broken, or in mid-transaction
            raise
        self._idle.append(db)

    def run(self, sql: str, *values: object) -> list[Any]:
        with self.connection() as db:
            return self.execute(db, sql, *values)

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for db in idle:
            db.close()

    def changed(self, totals: Mapping[str, int]) -> Mapping[str, int]:
        query = f"""
            SELECT key, coalesce(entries, 0) FROM {self._PAIRS} LEFT JOIN tables ON tables.id = key
            WHERE coalesce(entries, 0) <> CAST(value AS integer)"""
        return dict(self.run(query, as_json(totals)))

    def events(self, after: int, limit: int) -> Sequence[tuple[int, str, str]]:
        query = "SELECT event, table_id, data FROM entries WHERE event > ? ORDER BY event LIMIT ?"
        return self.run(query, after, limit)

    def cursor(self, listener: str) -> int:
        while not (found := self.run("SELECT event FROM cursors WHERE name = ?", listener)):
            begin = "INSERT INTO cursors SELECT ?, event FROM cursors WHERE name = ''"
            with self.transaction(writes=True) as db:
                self.execute(db, f"{begin} ON CONFLICT DO NOTHING", listener)
        return int(found[0][0])

    def move_cursor(self, listener: str, event: int) -> None:
        update = "UPDATE cursors SET event = ? WHERE name = ? AND event < ?"
        with self.transaction(writes=True) as db:
            self.execute(db, update, event, listener, event)

    def indexed(self, table: str) -> Indexed | None:
        found = self.run(f"SELECT {COLUMNS['tables']} FROM tables WHERE id = ?", table)
        return Indexed(*found[0]) if found else None

    def not_summarized(self) -> list[str]:
        return [table for (table,) in self.run("SELECT id FROM tables WHERE summary IS NULL")]

    def summaries(
        self, user: str | None, finished: bool | None, limit: int, offset: int
    ) -> list[str]:
        """The latest to have changed come first."""
        query = "SELECT summary FROM tables WHERE summary IS NOT NULL"
        if user is not None:
            query += " AND id IN (SELECT table_id FROM members WHERE user_id = ? AND present = 1)"
        if finished is not None:
            query += " AND stage = 'over'" if finished else " AND stage <> 'over'"
        values = (limit, offset) if user is None else (user, limit, offset)
        rows = self.run(f"{query} ORDER BY changed DESC, id LIMIT ? OFFSET ?", *values)
        return [summary for (summary,) in rows]

    def tables_of(self, user: str) -> list[str]:
        """Every table that a user has ever made or sat at."""
        return [id for (id,) in self.run("SELECT table_id FROM members WHERE user_id = ?", user)]

    def untouched(self, stage: Stage, since: float) -> list[tuple[str, int]]:
        """The tables at this stage that have not changed, and will not; and their entries."""
        query = "SELECT id, entries FROM tables WHERE stage = ? AND changed < ? AND due IS NULL"
        return self.run(query, stage, since)

    def delete(self, table: str, entries: int | None = None) -> bool:
        """Delete a table; with ``entries``, only if it still has that many."""
        query = "DELETE FROM tables WHERE id = ? AND entries = coalesce(?, entries) RETURNING id"
        with self.transaction(writes=True) as db:
            if found := self.execute(db, query, table, entries):
                self.execute(db, "DELETE FROM entries WHERE table_id = ?", table)
                self.execute(db, "DELETE FROM members WHERE table_id = ?", table)
        return bool(found)

    def rewrite(self, table: str, entries: Mapping[int, str], forgotten: str | None) -> None:
        """Replace some entries' data, and forget that a user was at this table."""
        with self.transaction(writes=True) as db:
            update = "UPDATE entries SET data = ? WHERE table_id = ? AND number = ?"
            self.execute_many(db, update, [(data, table, n) for n, data in entries.items()])
            forget = "DELETE FROM members WHERE table_id = ? AND user_id = ?"
            self.execute(db, forget, table, forgotten)

    def too_new(self, version: int, known: int) -> pk.BadInput:
        message = f"the store {self.name} has version {version}, and this pyramidkit reads up to"
        return pk.BadInput(f"{message} {known}; upgrade pyramidkit to open it", "store-too-new")

    def cannot_open(self, cause: object) -> pk.BadInput:
        return pk.BadInput(f"the store {self.name} cannot be opened: {cause}", "bad-store")

    def in_use(self, advice: str) -> pk.BadInput:
        message = f"the store {self.name} is in use by another server; {advice}"
        return pk.BadInput(message, "store-in-use")


def whole(table: str, since: int, total: int, entries: list[str], sharing: Sharing) -> Reading:
    if len(entries) < total - since:
        raise unreadable(table, f"{total - since - len(entries)} of its entries are missing")
    return Reading(total, entries, sharing)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
