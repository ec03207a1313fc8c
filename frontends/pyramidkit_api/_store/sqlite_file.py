"""An SQLite store's file: its schema, and what has to be seen to before it is used."""

import secrets
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pyramidkit as pk

from .._problems import log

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
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        entries INTEGER NOT NULL,
        changed REAL NOT NULL,
        due REAL,
        stage TEXT,
        summary TEXT
    );
    INSERT INTO tables (id, entries, changed, due)
        SELECT table_id, max(number) + 1, 0, CASE WHEN table_id IN running THEN 0 END
        FROM entries GROUP BY table_id;
    CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
    DROP TRIGGER note_running;
    DROP TABLE running;
    ALTER TABLE entries DROP COLUMN running;
    ALTER TABLE entries ADD COLUMN event INTEGER;
    CREATE INDEX entries_event ON entries (event) WHERE event IS NOT NULL;
    CREATE TABLE members (
        user_id TEXT NOT NULL,
        table_id TEXT NOT NULL,
        present INTEGER NOT NULL,
        PRIMARY KEY (user_id, table_id)
    ) WITHOUT ROWID;
    CREATE INDEX members_table ON members (table_id);
    CREATE TABLE cursors (name TEXT PRIMARY KEY, event INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO cursors VALUES ('', 0);
    """,
]

# Changing the schema adds 1 to a file's stamp, so only a far greater difference means anything.
_DRIFT = 1000


def connect(path: Path | str, timeout: float = 5, query: str = "") -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < (3, 35):
        message = (
            f"a store needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}"
        )
        raise pk.BadInput(message, "bad-store")
    name = f"{Path(path).as_uri()}?{query}" if query else path
    return sqlite3.connect(
        name, timeout, isolation_level=None, check_same_thread=False, uri=bool(query)
    )


def make_durable(db: sqlite3.Connection) -> None:
    # On macOS, only fullfsync gets a commit through the disk's own cache.
    db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON")


def create(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it will hold every hand


def version_of(db: sqlite3.Connection) -> int | None:
    """The version of a store's schema; None for another program's database."""
    query = """SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    owner, version, used = db.execute(query).fetchone()
    return None if owner != APPLICATION_ID and (version or used) else int(version)


def migrate(db: sqlite3.Connection) -> None:
    version = version_of(db) or 0
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached}"
        db.executescript(f"BEGIN; {script}; {marks}; COMMIT")


def renew(path: Path, timeout: float) -> None:
    """Migrate a file and stamp it anew, unless it is open elsewhere, as in an older server."""
    with closing(connect(path, timeout)) as db:
        try:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return
            raise
        make_durable(db)
        db.execute("PRAGMA journal_mode = WAL")
        migrate(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the log has one stamp or the other
        db.execute(f"PRAGMA schema_version = {2**20 + secrets.randbelow(2**30)}")


def restate_stamp(db: sqlite3.Connection) -> None:
    """Have this commit write the file's first page, and with it the stamp, to the log."""
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def set_aside_foreign_log(path: Path) -> None:
    """After a crash, someone may have copied a backup over the file and left its ``-wal``.

    SQLite would write that log into the backup, and wreck it. A backup has another stamp.
    """
    wal = Path(f"{path}-wal")
    if not wal.exists():
        return
    with (
        closing(connect(path, query="mode=ro")) as with_log,
        closing(connect(path, query="immutable=1")) as without,
    ):
        logged = with_log.execute("PRAGMA schema_version").fetchone()[0]
        without.execute("PRAGMA writable_schema = ON")  # in mid-checkpoint it seems cut short
        own = without.execute("PRAGMA schema_version").fetchone()[0]
    if abs(logged - own) > _DRIFT:
        kept = wal.rename(f"{wal}.{time.strftime('%Y%m%d-%H%M%S')}")
        Path(f"{path}-shm").unlink(missing_ok=True)
        log.warning("%s has been replaced, so its old log is not used, and is now %s", path, kept)
