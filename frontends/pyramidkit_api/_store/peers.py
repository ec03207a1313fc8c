"""The other servers on a store. Here there are none; see postgres_peers.py."""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .database import ALONE


class Notice(NamedTuple):
    """Something has changed at a table."""

    table: str
    total: int | None
    """How many entries it has now; None if it is the servers' notes that have changed."""


class Peers:
    id = ALONE

    def now(self) -> float:
        """Seconds since 1970, by a clock that all the servers share."""
        return time.time()

    async def join(self, hear: Callable[[Notice | str], None]) -> None:
        """From now on, hear of changes, and of what :meth:`send` has sent to this server."""

    async def renew(self) -> bool:
        """Renew this server's lease. True if it has been away, and its notes may be gone."""
        return False

    async def expel(self) -> None:
        """Free all that was owned by servers that have gone."""

    async def leave(self) -> None:
        """Give up all that this server owns."""

    async def claim(self, name: str) -> bool:
        """Become the owner of a table or a listener, unless another server is."""
        return True

    async def release(self, table: str) -> None:
        """Be a table's owner no longer."""

    async def note_problem(self, table: str, problem: str | None) -> None:
        """As a table's owner, say why it does not go on."""

    async def note_sockets(self, table: str, delays: Mapping[int, float]) -> None:
        """Say which seats are connected to this server."""

    async def send(self, server: int, message: str) -> bool:
        """Send a text of less than 8,000 bytes to another server. False if that has gone."""
        return False
