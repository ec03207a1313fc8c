"""Which of a table's seats are connected, to this process or to another, and from how far."""

from contextlib import suppress
from typing import Any

from pyramidkit.ordering import FairQueue

from .._problems import StoreFailed
from .._store.database import Sharing
from .._store.peers import Peers

# What a play may take from another process to this one, even on a busy machine.
_FORWARDING = 0.030
# A delay that has changed by less is not worth telling the other processes.
_WORTH_TELLING = 0.003


class Sockets:
    def __init__(self, table: str, peers: Peers, held: FairQueue[Any]) -> None:
        self._table, self._peers, self._held = table, peers, held
        self._here: dict[int, set[object]] = {}
        self._delays: dict[int, dict[object, float]] = {}
        self._elsewhere: dict[int, float] = {}
        self._told: dict[int, float] = {}
        self.last_lost = 0.0
        """The time of day at which a seat was last seen to lose a socket."""

    def __contains__(self, seat: int) -> bool:
        return seat in self._here or seat in self._elsewhere

    @property
    def seats(self) -> set[int]:
        return {*self._here, *self._elsewhere}

    def add(self, seat: int, socket: object) -> None:
        self._here.setdefault(seat, set()).add(socket)

    def remove(self, seat: int | None, socket: object) -> None:
        if seat is not None:
            self.last_lost = self._peers.now()
            self._here.get(seat, set()).discard(socket)
            if not self._here.get(seat):
                self._here.pop(seat, None)
            self._delays.get(seat, {}).pop(socket, None)
            self._hold_for(seat)

    def expect(self, seat: int, socket: object, delay: float) -> None:
        """Say how long a seat's plays take to reach this process by one of its sockets."""
        self._delays.setdefault(seat, {})[socket] = delay
        self._hold_for(seat)

    def _slowest(self, seat: int) -> float:
        return max(self._delays.get(seat, {}).values(), default=0.0)

    def _hold_for(self, seat: int) -> None:
        self._held.expect(seat, max(self._slowest(seat), self._elsewhere.get(seat, 0.0)))

    def hear(self, sharing: Sharing) -> None:
        before, self._elsewhere = self._elsewhere, {}
        self._told = dict(sharing.sockets.get(self._peers.id, {}))
        for server, delays in sharing.sockets.items():
            for seat, delay in delays.items() if server != self._peers.id else ():
                self._elsewhere[seat] = max(delay + _FORWARDING, self._elsewhere.get(seat, 0.0))
        if before.keys() - self._elsewhere.keys():
            self.last_lost = self._peers.now()
        for seat in {*before, *self._elsewhere}:
            self._hold_for(seat)

    @property
    def untold(self) -> bool:
        told = self._told
        return told.keys() != self._here.keys() or any(
            abs(self._slowest(seat) - delay) > _WORTH_TELLING for seat, delay in told.items()
        )

    async def tell(self) -> None:
        """Tell the other processes. If the store is away, this is still to do."""
        if self.untold:
            delays = {seat: round(self._slowest(seat), 4) for seat in self._here}
            with suppress(StoreFailed):
                await self._peers.note_sockets(self._table, delays)
                self._told = delays
