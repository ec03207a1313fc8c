"""When the server itself was held up, which is no link's fault."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from .._time import monotonic

_TICK = 0.05


class Stalls:
    def __init__(self) -> None:
        self._past: deque[tuple[float, float]] = deque(maxlen=100)
        self._watchers, self._due = 0, 0.0
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def watched(self) -> Iterator[None]:
        if not self._watchers:
            self._wait()
        self._watchers += 1
        try:
            yield
        finally:
            self._watchers -= 1
            if not self._watchers and self._timer:
                self._timer.cancel()

    def since(self, moment: float) -> float:
        """For how many seconds, from a moment until now."""
        stalls = (*self._past, (self._due, monotonic()))  # the last may have only just ended
        return sum(max(end - max(start, moment), 0) for start, end in stalls)

    def _wait(self) -> None:
        self._due = monotonic() + _TICK
        self._timer = asyncio.get_running_loop().call_later(_TICK, self._tick)

    def _tick(self) -> None:
        if (now := monotonic()) > self._due + _TICK:
            self._past.append((self._due, now))
        self._wait()
