"""A store in an SQLite file."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import pyramidkit as pk

from .interface import Entry

APPLICATION_ID = int.from_bytes(b"PyrK")

# The schema's version is the number of these that a file has had. Only ever add to the end.
MIGRATIONS = [
    """
    CREATE TABLE entries (
        table_id TEXT NOT NULL,
        number INTEGER NOT NULL,
        data TEXT NOT NULL,
        running INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE running (table_id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TRIGGER note_running AFTER INSERT ON entries BEGIN
        DELETE FROM running WHERE table_id = new.table_id AND NOT new.running;
        INSERT OR IGNORE INTO running SELECT new.table_id WHERE new.running;
    END;
    """,
]


class SqliteStore:
    """Keeps tables in a file that no other server may use meanwhile; or, with None, in memory."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._opened: ExitStack | None = None
        self.open()

    def open(self) -> None:
        """Open the file, unless it is open."""
        if self._opened is not None:
            return
        path = self._path
        with ExitStack() as opened:
            try:
                if path is not None:
                    path = self._path = path.expanduser().resolve()
                    _create(path)
                    _claim(path, opened)
                self._db = _connect(path or ":memory:", opened, timeout=2)
                self._migrate(path)
            except (OSError, sqlite3.Error) as error:
                message = f"the store {path} cannot be opened: {error}"
                raise pk.BadInput(message, "bad-store") from None
            self._opened = opened.pop_all()

    def append(self, entries: Sequence[Entry]) -> None:
        # One statement is one transaction, and this thread waits for the interpreter only once.
        rows = ",".join(["(?,?,?,?)"] * len(entries))
        values = [value for entry in entries for value in entry]
        self._db.execute(f"INSERT INTO entries VALUES {rows}", values)

    def read(self, table: str) -> Sequence[str]:
        query = "SELECT data FROM entries WHERE table_id = ? ORDER BY number"
        return [data for (data,) in self._db.execute(query, [table])]

    def running(self) -> Sequence[str]:
        return [table for (table,) in self._db.execute("SELECT table_id FROM running")]

    def close(self) -> None:
        """Let go of the file. Tables in memory stay."""
        if self._opened is not None and self._path is not None:
            self._opened.close()
            self._opened = None

    def _migrate(self, path: Path | None) -> None:
        db = self._db
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if owner != APPLICATION_ID and (
            version or db.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise pk.BadInput(f"{path} is a database, but not a pyramidkit store", "bad-store")
        if version > len(MIGRATIONS):
            raise pk.BadInput(
                f"the store {path} has version {version}, and this pyramidkit reads up to "
                f"{len(MIGRATIONS)}; upgrade pyramidkit to open it",
                "store-too-new",
            )
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        for reached, script in enumerate(MIGRATIONS[version:], version + 1):
            marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached}"
            db.executescript(f"BEGIN; {script}; {marks}; COMMIT")


def _create(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it will hold every hand


def _claim(path: Path, opened: ExitStack) -> None:
    """Lock a file beside the store, so that backups can still read the store itself.

    SQLite's locks work on every system, and end with the process however that dies.
    """
    lock = _connect(f"{path}.lock", opened, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        advice = "stop that one, or give this one a store of its own"
        message = f"the store {path} is in use by another server; {advice}"
        raise pk.BadInput(message, "store-in-use") from None


def _connect(path: Path | str, opened: ExitStack, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    return opened.enter_context(closing(db))
