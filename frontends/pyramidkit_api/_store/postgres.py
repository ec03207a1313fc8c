"""A store in PostgreSQL, which any number of servers share. It keeps to the schema pyramidkit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import msgspec
import psycopg
from psycopg.conninfo import conninfo_to_dict

import pyramidkit as pk

from .database import Reading, Row, Sharing
from .sql import SqlDatabase, as_json, whole

# The schema's version is the number of these that it has had. Only ever add to the end.
MIGRATIONS = [files(__package__).joinpath("postgres-1.sql").read_text("utf-8")]

LEASE_SECONDS = 3.5
HAS_GONE = f"(seen < now() - interval '{LEASE_SECONDS} s' OR pg_try_advisory_xact_lock(id))"
"""Of a row in ``servers``: a server holds a lock on its id, which ends with its connection."""

# Unless the address says otherwise, a database that has vanished is given up within seconds.
_CONNECTING: dict[str, Any] = {
    "application_name": "pyramidkit",
    "client_encoding": "UTF8",
    "connect_timeout": 3,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 5000,
}
_SESSION = """
SET search_path = pyramidkit;
SET default_transaction_isolation = 'read committed';
SET idle_in_transaction_session_timeout = '30 s';
SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'"""
_READ = """
SELECT entries, server, problem,
    (SELECT json_object_agg(server, seats)::text FROM sockets WHERE table_id = id),
    (SELECT json_agg(data ORDER BY number)::text FROM entries
        WHERE table_id = id AND number >= ? AND number < tables.entries)
FROM tables LEFT JOIN owners ON name = id WHERE id = ?"""
_read_sockets = msgspec.json.Decoder(dict[int, dict[int, float]]).decode


class Postgres(SqlDatabase):
    shared = True
    _PAIRS = "json_each_text(?::json)"

    def __init__(self, url: str) -> None:
        try:
            self._settings: dict[str, Any] = _CONNECTING | conninfo_to_dict(url)
        except psycopg.Error:  # whose text would quote the password
            message = "write the store like postgresql://USER:PASSWORD@HOST:5432/DATABASE"
            raise pk.BadInput(message, "bad-store") from None
        host, port, name = (self._settings.get(key, "") for key in ("host", "port", "dbname"))
        super().__init__(f"postgresql://{host}{port and ':'}{port}/{name}")
        self._is_open = False

    def open(self) -> None:
        try:
            self.connect().close()
        except psycopg.Error as error:
            raise self.cannot_open(" ".join(str(error).split())) from None

    def start_serving(self) -> None:
        self.open()

    def connect(self) -> psycopg.Connection[Any]:
        db = psycopg.connect(**self._settings, autocommit=True)
        try:
            db.execute(_SESSION)
            if not self._is_open:
                self._migrate(db)
        except BaseException:
            db.close()
            raise
        self._is_open = True
        return db

    def run(self, sql: str, *values: object) -> list[Any]:
        """After the database has restarted, every idle connection fails once.

        All that we run is safe to run twice. A pool would wait for the database, and not refuse.
        """
        db = None
        try:
            with self.connection() as db:
                return self.execute(db, sql, *values)
        except psycopg.OperationalError:
            if db is None:
                raise
        self.close()
        return self.run_once(sql, *values)

    def run_once(self, sql: str, *values: object) -> list[Any]:
        return super().run(sql, *values)

    def execute(self, db: Any, sql: str, *values: object) -> list[Any]:
        cursor = db.execute(sql.replace("?", "%s"), values)
        return [] if cursor.rownumber is None else list(cursor.fetchall())

    def execute_many(self, db: Any, sql: str, rows: Iterable[Sequence[object]]) -> None:
        db.cursor().executemany(sql.replace("?", "%s"), rows)

    def stream(self, db: Any, sql: str) -> Iterable[Any]:
        with db.cursor("rows") as cursor:
            cursor.itersize = 2000
            yield from cursor.execute(sql)

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Any]:
        with self.connection() as db, db.transaction():
            if not writes:
                db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield db

    @contextmanager
    def unserved(self) -> Iterator[None]:
        self.open()
        if self.run(f"SELECT 1 FROM servers WHERE NOT {HAS_GONE}"):
            raise self.in_use("stop them all first")
        yield

    def append(self, rows: Sequence[Row]) -> None:
        self.run("SELECT append(?::json)", as_json(rows))

    def read(self, table: str, since: int) -> Reading:
        if not (found := self.run(_READ, since, table)):
            return Reading(0, [])
        ((total, owner, problem, sockets, entries),) = found
        sharing = Sharing(owner, problem, _read_sockets(sockets or "{}"))
        return whole(table, since, total, msgspec.json.decode(entries or "[]"), sharing)

    def due(self, now: float, server: int) -> Mapping[str, float]:
        query = """SELECT id, due FROM tables LEFT JOIN owners ON name = id
            WHERE due <= ? AND (server IS NULL OR server = ?)"""
        return dict(self.run(query, now, server))

    def _migrate(self, db: psycopg.Connection[Any]) -> None:
        with db.transaction():
            db.execute("SELECT pg_advisory_xact_lock(hashtext('pyramidkit'))")
            query = "SELECT to_regnamespace('pyramidkit'), to_regclass('pyramidkit.version')"
            ((has_schema, is_set_up),) = self.execute(db, query)
            if not has_schema:
                db.execute("CREATE SCHEMA pyramidkit")
            version = self.execute(db, "SELECT version FROM version")[0][0] if is_set_up else 0
            if version > len(MIGRATIONS):
                raise self.too_new(version, len(MIGRATIONS))
            for script in MIGRATIONS[version:]:
                db.execute(f"{script}; UPDATE version SET version = version + 1".encode())
