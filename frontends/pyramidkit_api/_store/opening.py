"""From what a host or an operator names, to a store."""

import os
import re
from pathlib import Path

import pyramidkit as pk

from .adapter import Adapter
from .async_store import AsyncStore
from .database import Database
from .interface import Store
from .peers import Peers
from .sql import SqlDatabase
from .sqlite import SqliteFile, SqliteInMemory

Place = str | os.PathLike[str]


def database_for(store: Place | Store | None) -> Database:
    if store is None or isinstance(store, str | os.PathLike):
        return database_at(":memory:" if store is None else store)
    if missing := [name for name in ("append", "read", "running") if not hasattr(store, name)]:
        message = f"a store is a file, an address or a Store; this lacks {', '.join(missing)}"
        raise pk.BadInput(message, "bad-store")
    return Adapter(store)


def database_at(place: Place) -> SqlDatabase:
    """Nothing is opened yet."""
    if place == ":memory:":
        return SqliteInMemory()
    # A Path has made one slash of the two.
    if not (url := re.match(r"([a-z][a-z\d+]+):/", os.fspath(place))):
        return SqliteFile(Path(place))
    if url[1] not in ("postgres", "postgresql") or not isinstance(place, str):
        message = "a store is the path of an SQLite file, or a text like postgresql://HOST/DATABASE"
        raise pk.BadInput(message, "bad-store")
    try:
        from .postgres import Postgres
    except ImportError:
        message = 'PostgreSQL needs its library: pip install "pyramidkit[postgres]"'
        raise pk.BadInput(message, "missing-extra") from None
    return Postgres(place)


def peers_on(store: AsyncStore) -> Peers:
    if not store.database.shared:
        return Peers()
    from .postgres import Postgres
    from .postgres_peers import PostgresPeers

    assert isinstance(store.database, Postgres)
    return PostgresPeers(store.database, store)
