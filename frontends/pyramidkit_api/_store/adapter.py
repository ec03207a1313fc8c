"""A host's own store of three methods. What it does not keep is kept in memory."""

import time
from collections import deque
from collections.abc import Mapping, Sequence

from .database import Database, Reading, Row
from .interface import Entry, Store

_MOST_EVENTS = 10_000
# To see whether another process has written, a whole table has to be read. So few are, by turns.
_READ_AT_ONCE, _READ_EVERY = 5, 2.0


class Adapter(Database):
    def __init__(self, store: Store) -> None:
        self._store = store
        self._due: dict[str, float] | None = None
        self._read_at: dict[str, float] = {}
        self._unconfirmed: dict[str, Row] = {}
        self._events: deque[tuple[int, str, str]] = deque(maxlen=_MOST_EVENTS)
        self._last_event = time.time_ns() // 1000  # so that numbers go on rising after a restart
        self._cursors: dict[str, int] = {}

    def start_serving(self) -> None:
        self._due = None

    def append(self, rows: Sequence[Row]) -> None:
        try:
            self._store.append([Entry(r.table_id, r.number, r.data, bool(r.due)) for r in rows])
        except Exception:
            self._unconfirmed |= {row.table_id: row for row in rows}
            raise
        for row in rows:
            self._note(row)

    def read(self, table: str, since: int) -> Reading:
        entries = list(self._store.read(table))
        if (row := self._unconfirmed.pop(table, None)) and row.data in entries[row.number :]:
            self._note(row)
        return Reading(len(entries), entries[since:])

    def changed(self, totals: Mapping[str, int]) -> Mapping[str, int]:
        now = time.monotonic()
        read_at = self._read_at = {table: self._read_at.get(table, now) for table in totals}
        oldest = sorted(totals, key=read_at.__getitem__)[:_READ_AT_ONCE]
        found = {t: self.read(t, 0).total for t in oldest if read_at[t] < now - _READ_EVERY}
        read_at |= dict.fromkeys(found, now)
        return {table: total for table, total in found.items() if total != totals[table]}

    def due(self, now: float, server: int) -> Mapping[str, float]:
        if self._due is None:
            self._due = dict.fromkeys(self._store.running(), 0.0)
        return {table: due for table, due in self._due.items() if due <= now}

    def events(self, after: int, limit: int) -> Sequence[tuple[int, str, str]]:
        return [each for each in self._events if each[0] > after][:limit]

    def cursor(self, listener: str) -> int:
        return self._cursors.setdefault(listener, self._last_event)

    def move_cursor(self, listener: str, event: int) -> None:
        self._cursors[listener] = event

    def _note(self, row: Row) -> None:
        if self._due is not None:
            self._due.pop(row.table_id, None)
            if row.due:
                self._due[row.table_id] = row.due
        if row.events:
            self._last_event += row.events
            self._events.append((self._last_event, row.table_id, row.data))
