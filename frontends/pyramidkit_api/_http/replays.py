"""The moments of finished matches, kept while someone steps through them."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable

import pyramidkit as pk

from .._tables.served import ServedTable

_MOST = 8


class Replays:
    def __init__(self) -> None:
        self._moments: OrderedDict[tuple[ServedTable, int], list[pk.Match]] = OrderedDict()

    async def moments(
        self,
        table: ServedTable,
        number: int,
        finished_match: Callable[[ServedTable, int | None], Awaitable[pk.Match]],
    ) -> list[pk.Match]:
        """Those of the match with this number at a table."""
        key = table, number
        if key not in self._moments:
            match = await finished_match(table, number)
            self._moments[key] = await asyncio.to_thread(_replayed, match)
            if len(self._moments) > _MOST:
                self._moments.popitem(last=False)
        self._moments.move_to_end(key)
        return self._moments[key]


def _replayed(match: pk.Match) -> list[pk.Match]:
    return list(pk.replay(match.to_record(), match.game))
