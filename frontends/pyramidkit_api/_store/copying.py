"""Copies of whole stores. Each is of one moment, and is made whole or not at all."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

import pyramidkit as pk

from . import sqlite_file
from .sql import COLUMNS, SqlDatabase
from .sqlite import SqliteFile


def copy(source: SqlDatabase, target: SqlDatabase) -> int:
    """Fill an empty store, and say how many tables it has then."""
    with _readable(source) as source, closing(target):
        target.open()
        if _count(target):
            message = f"the store {target.name} has tables already; use restore to replace them"
            raise pk.BadInput(message, "store-not-empty")
        with target.unserved():
            return _replace(source, target)


def back_up(source: SqlDatabase, file: Path) -> int:
    """Write a new SQLite file, while the store is in use."""
    if file.exists():
        raise pk.BadInput(f"{file} exists already; choose another name", "file-exists")
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        with _readable(source) as source, closing(SqliteFile(Path(folder, "new"))) as backup:
            count = _replace(source, backup)
        backup.path.rename(file)
    return count


def restore(file: Path, target: SqlDatabase) -> tuple[int, Path | None]:
    """Replace all that a store holds. Says how many tables it has, and where the old ones are."""
    backup = SqliteFile(file)
    beside = target.path if isinstance(target, SqliteFile) else backup.path
    kept = Path(f"{beside}.before-{time.strftime('%Y%m%d-%H%M%S')}")
    with _readable(backup) as source, target.unserved(), closing(target):
        if isinstance(target, SqliteFile) and not target.path.exists():
            return _replace(source, target), None
        try:
            back_up(target, kept)
        except pk.BadInput as error:
            if error.code != "damaged-store" or not isinstance(target, SqliteFile):
                raise
            for suffix in ("-shm", "-wal", ""):
                if (file := Path(f"{target.path}{suffix}")).exists():
                    file.rename(f"{kept}{suffix}")
        return _replace(source, target), kept


@contextmanager
def _readable(source: SqlDatabase) -> Iterator[SqlDatabase]:
    """A file is read by way of a checked copy, so that an old one is not itself migrated."""
    if not isinstance(source, SqliteFile):
        with closing(source):
            source.open()
            yield source
        return
    if not source.path.is_file() or not source.path.stat().st_size:
        raise pk.BadInput(f"there is no store {source.path}", "bad-store")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SqliteFile(Path(folder, "copy"))) as snapshot,
    ):
        try:
            _snapshot(source.path, snapshot.path)
        except sqlite3.OperationalError as error:
            raise source.cannot_open(error) from None
        except sqlite3.DatabaseError as error:
            message = f"the store {source.path} is damaged: {error}"
            raise pk.BadInput(message, "damaged-store") from None
        try:
            snapshot.open()
        except pk.BadInput as error:
            raise pk.BadInput(str(error).replace(snapshot.name, source.name), error.code) from None
        yield snapshot


def _snapshot(path: Path, to: Path) -> None:
    sqlite_file.set_aside_foreign_log(path)
    with closing(sqlite_file.connect(path)) as old, closing(sqlite_file.connect(to)) as new:
        old.backup(new)
        if (verdict := new.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)


def _replace(source: SqlDatabase, target: SqlDatabase) -> int:
    with source.transaction(writes=False) as old, target.transaction(writes=True) as new:
        ((last_event,),) = target.execute(new, "SELECT event FROM cursors WHERE name = ''")
        for name, columns in COLUMNS.items():
            target.execute(new, f"DELETE FROM {name}")
            marks = ", ".join("?" for _ in columns.split())
            rows = iter(source.stream(old, f"SELECT {columns} FROM {name}"))
            while some := list(islice(rows, 2000)):
                target.execute_many(new, f"INSERT INTO {name} ({columns}) VALUES ({marks})", some)
        # A host may know events by their numbers, so none is given out twice.
        keep = "UPDATE cursors SET event = ? WHERE name = '' AND event < ?"
        target.execute(new, keep, last_event, last_event)
    return _count(target)


def _count(store: SqlDatabase) -> int:
    return int(store.run("SELECT count(*) FROM tables")[0][0])
