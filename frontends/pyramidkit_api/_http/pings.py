"""Pings: how far away a connection is, and whether it is still there."""

import asyncio
from collections import deque

from pyramidkit.ordering import Delay

from .._time import monotonic
from .stalls import Stalls

PINGS_TO_SILENCE = 6


class Pings:
    def __init__(self, stalls: Stalls) -> None:
        self.delay, self._stalls = Delay(), stalls
        self._count = 0
        self._unanswered: dict[int, float] = {}
        # The server's clock minus the client's, at the last few pongs.
        self._offsets: deque[float] = deque(maxlen=5)
        self._awaited: dict[int, asyncio.Future[None]] = {}

    @property
    def is_dated(self) -> bool:
        """Whether the client says when it sends things."""
        return bool(self._offsets)

    def next_answer(self) -> asyncio.Future[None]:
        """Done once a ping that has yet to be sent is answered."""
        return self._awaited.setdefault(self._count + 1, asyncio.Future())

    @property
    def silent(self) -> bool:
        # Pings are counted rather than seconds, so that a stall of the server blames nobody.
        return len(self._unanswered) >= PINGS_TO_SILENCE

    def ping(self) -> int:
        self._count += 1
        self._unanswered[self._count] = monotonic()
        return self._count

    def pong(self, number: int, at: float | None) -> None:
        if number in self._unanswered:
            now = monotonic()
            self.delay.add(now - self._unanswered[number])
            self._unanswered = {n: sent for n, sent in self._unanswered.items() if n > number}
            if at is not None:
                self._offsets.append(now - at)
            for each in [n for n in self._awaited if n <= number]:
                self._awaited.pop(each).set_result(None)

    def lateness(self, at: float | None) -> float:
        """How much longer than usual a message took that was sent then, by the client's clock.

        A lie gains nothing but a pause, which hanging up would bring too.
        """
        if at is None or not self._offsets:
            return 0.0
        expected = at + min(self._offsets)
        return monotonic() - expected - self._stalls.since(expected)
