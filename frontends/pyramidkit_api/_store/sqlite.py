"""A store in an SQLite file. One process serves it, and others may read and write beside that."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

import pyramidkit as pk

from . import sqlite_file
from .database import Reading, Row, Sharing
from .sql import SqlDatabase, whole

# With this a batch is one statement, and its thread waits for the interpreter only once for it.
_APPENDING = f"""
CREATE TEMP VIEW appended ({", ".join(Row.__struct_fields__)})
    AS SELECT {", ".join("0" for _ in Row.__struct_fields__)};
CREATE TEMP TRIGGER append INSTEAD OF INSERT ON appended BEGIN
    SELECT raise(ABORT, 'an entry is not its table''s next')
        WHERE new.number <> coalesce((SELECT entries FROM tables WHERE id = new.table_id), 0);
    INSERT INTO tables VALUES (new.table_id, 1, new.changed, new.due, new.stage, new.summary)
        ON CONFLICT DO UPDATE SET entries = new.number + 1,
            changed = new.changed, due = new.due, stage = new.stage, summary = new.summary;
    UPDATE cursors SET event = event + new.events WHERE name = '' AND new.events > 0;
    INSERT INTO entries VALUES (new.table_id, new.number, new.data,
        (SELECT event FROM cursors WHERE name = '' AND new.events > 0));
    UPDATE members SET present = 0 WHERE new.users IS NOT NULL AND table_id = new.table_id;
    INSERT INTO members SELECT value, new.table_id, 1 FROM json_each(new.users) WHERE true
        ON CONFLICT DO UPDATE SET present = 1;
END
"""
_ROW = f"({','.join('?' for _ in Row.__struct_fields__)})"
_READ = """
SELECT entries, (SELECT json_group_array(data) FROM (
    SELECT data FROM entries
    WHERE table_id = tables.id AND number >= ? AND number < tables.entries ORDER BY number
)) FROM tables WHERE id = ?"""


class _Sqlite(SqlDatabase):
    _PAIRS = "json_each(?)"

    def execute(self, db: Any, sql: str, *values: object) -> list[Any]:
        return list(db.execute(sql, values))

    def execute_many(self, db: Any, sql: str, rows: Iterable[Sequence[object]]) -> None:
        db.executemany(sql, rows)

    def stream(self, db: Any, sql: str) -> Iterable[Any]:
        yield from db.execute(sql)

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Any]:
        with self.connection() as db, db:
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield db
            if writes:
                sqlite_file.restate_stamp(db)

    def append(self, rows: Sequence[Row]) -> None:
        values = [value for row in rows for value in msgspec.structs.astuple(row)]
        with self.transaction(writes=True) as db:
            db.execute(f"INSERT INTO appended VALUES {','.join([_ROW] * len(rows))}", values)

    def read(self, table: str, since: int) -> Reading:
        ((total, entries),) = self.run(_READ, since, table) or [(0, "[]")]
        return whole(table, since, total, msgspec.json.decode(entries), Sharing())

    def due(self, now: float, server: int) -> Mapping[str, float]:
        return dict(self.run("SELECT id, due FROM tables WHERE due <= ?", now))


class SqliteInMemory(_Sqlite):
    readers = 0

    def __init__(self) -> None:
        super().__init__("memory")
        self._db = self.connect()

    def open(self) -> None:
        pass

    def connect(self) -> sqlite3.Connection:
        db = sqlite_file.connect(":memory:")
        sqlite_file.migrate(db)
        db.executescript(_APPENDING)
        return db

    @contextmanager
    def connection(self) -> Iterator[Any]:
        yield self._db

    @contextmanager
    def unserved(self) -> Iterator[None]:
        yield


class SqliteFile(_Sqlite):
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        super().__init__(str(self.path))
        self._server = FileLock(f"{self.path}.lock", blocking=False, thread_local=False)
        self._opening = threading.Lock()
        self._is_open = False

    def open(self) -> None:
        with self._opening:
            try:
                if not self._is_open:
                    self._renew()
            except (OSError, sqlite3.Error) as error:
                raise self.cannot_open(error) from None
            self._is_open = True

    def connect(self) -> sqlite3.Connection:
        self.open()
        db = sqlite_file.connect(self.path, query="mode=rw")
        sqlite_file.make_durable(db)
        db.executescript(_APPENDING)
        return db

    def check(self) -> None:
        self.open()

    def start_serving(self) -> None:
        self.open()
        self._lock("stop that one, give this one a store of its own, or use PostgreSQL")

    def stop_serving(self) -> None:
        self._server.release()

    @contextmanager
    def unserved(self) -> Iterator[None]:
        self._lock("stop it first")
        try:
            yield
        finally:
            self._server.release()

    def close(self) -> None:
        super().close()
        self._is_open = False

    def forget_deleted(self) -> None:
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def _lock(self, advice: str) -> None:
        try:
            self._server.acquire()
        except Timeout:
            raise self.in_use(advice) from None
        except OSError as error:
            raise self.cannot_open(error) from None

    def _renew(self) -> None:
        sqlite_file.create(self.path)
        sqlite_file.set_aside_foreign_log(self.path)
        sqlite_file.renew(self.path, timeout=0 if self._is_up_to_date() else 2)
        if not self._is_up_to_date():
            raise self.in_use("stop that one, so that the store can be brought up to date")

    def _is_up_to_date(self) -> bool:
        with closing(sqlite_file.connect(self.path)) as db:
            version, known = sqlite_file.version_of(db), len(sqlite_file.MIGRATIONS)
        if version is None:
            raise pk.BadInput(f"{self.path} is a database, but not a pyramidkit store", "bad-store")
        if version > known:
            raise self.too_new(version, known)
        return version == known
