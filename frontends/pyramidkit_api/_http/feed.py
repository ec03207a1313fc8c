"""The states that one live connection is sent, one after the other."""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import UNSET
from msgspec.structs import asdict

from _pyramidkit_showing.patches import changes, picture_changes
from _pyramidkit_showing.sights import Sight

from .._tables.seating import Reader
from .._tables.served import ServedTable
from . import messages, shapes, states

_turnstiles: WeakKeyDictionary[ServedTable, asyncio.Lock] = WeakKeyDictionary()


async def make_way(table: ServedTable) -> None:
    """Lets a table's spectators through one at a time, with everything else in between."""
    async with _turnstiles.setdefault(table, asyncio.Lock()):
        await asyncio.sleep(0)


class Feed:
    def __init__(
        self, table: ServedTable, hello: messages.Hello, query: messages.LiveQuery, link: str
    ) -> None:
        self.width = hello.width
        self._table, self._include, self._query, self._link = table, hello.include, query, link
        self._match, self._since = hello.match, hello.since
        self._sight: Sight | None = None  # held, so that other readers find it
        self._last: dict[str, Any] | None = None
        self._picture = ""

    async def next(self, reader: Reader) -> shapes.State | messages.Patch:
        table = self._table
        since = self._since if self._match in (None, table.seating.match) else 0
        self._match, self._since = table.seating.match, table.match.steps
        self._sight = states.sight_of(table, reader)
        query = shapes.StateQuery(self.width, self._include, self._query.scene_format, since)
        state = await states.state(table, reader, query, self._link, self._sight)
        return self._as_patch(state) if self._query.patches else state

    def _as_patch(self, state: shapes.State) -> shapes.State | messages.Patch:
        last, before = self._last, self._picture
        self._last = {key: each for key, each in asdict(state).items() if each is not UNSET}
        self._picture = self._last.pop("svg", "")
        if last is None:
            return state
        patch = messages.Patch([messages.Change(*each) for each in changes(last, self._last)])
        if self._picture != before:
            patch.svg = picture_changes(before, self._picture)
        return patch
