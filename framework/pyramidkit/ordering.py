"""Fair real time over a network: plays count in the order in which they were made.

Nothing here reads a clock or waits. A server measures, says what time it is, and comes back when
it is told to. All times are in seconds.
"""

from bisect import insort
from collections import deque
from statistics import median
from typing import Generic, NamedTuple, TypeVar

__all__ = ["Delay", "FairQueue"]

T = TypeVar("T")

_SAMPLES = 5
# Back-dating and holding both stop here, which bounds what a dishonest client can gain.
_LIMIT = 0.150
# A play may take this much longer on its way than its connection's usual delay.
_MARGIN = 0.003


class Delay:
    """How long a message takes over one connection: half of its usual round trip."""

    def __init__(self) -> None:
        self._round_trips: deque[float] = deque(maxlen=_SAMPLES)

    def add(self, round_trip: float) -> None:
        """Take in a round trip that the server timed itself."""
        self._round_trips.append(round_trip)

    @property
    def measured(self) -> bool:
        """Whether there have been enough round trips to go by."""
        return len(self._round_trips) == _SAMPLES

    @property
    def seconds(self) -> float:
        """The delay, by the median of the last five round trips; 0 before the first."""
        return median(self._round_trips) / 2 if self._round_trips else 0.0


class _Held(NamedTuple, Generic[T]):
    made: float
    until: float
    play: T


class FairQueue(Generic[T]):
    """Dates plays back by their delay, and holds them until no earlier one can be on its way.

    Both stop at 150 ms. One seat's plays keep their order, and what is released is final.

    >>> queue = FairQueue()
    >>> queue.expect(seat=0, delay=0.050)
    >>> queue.add("near", seat=1, now=1.020)
    >>> queue.add("far", seat=0, now=1.050, delay=0.050)
    >>> [play for made, play in queue.release(queue.due)]
    ['far']
    >>> [play for made, play in queue.release(queue.due)]
    ['near']
    """

    def __init__(self) -> None:
        self._delays: dict[int, float] = {}
        self._held: list[_Held[T]] = []
        self._last_made: dict[int | None, float] = {}
        self._final = float("-inf")

    def expect(self, seat: int, delay: float) -> None:
        """Say how long a seat's plays take to arrive, so that the others wait for them."""
        self._delays[seat] = delay

    def add(self, play: T, seat: int | None, now: float, delay: float = 0.0) -> None:
        """Take a play that has just arrived over a connection with this delay.

        Seat None is for what nobody plays, such as a deadline.
        """
        made = now - min(max(delay, 0.0), _LIMIT)
        made = self._last_made[seat] = max(made, self._last_made.get(seat, made), self._final)
        slowest = max((each for other, each in self._delays.items() if other != seat), default=0)
        hold = min(slowest + _MARGIN, _LIMIT) if slowest > 0 else 0.0
        insort(self._held, _Held(made, made + hold, play), key=lambda held: held.made)

    @property
    def due(self) -> float | None:
        """When to call :meth:`release` next; None if nothing is held."""
        return self._held[0].until if self._held else None

    def release(self, now: float) -> list[tuple[float, T]]:
        """The plays that count by now, in order, each after the time at which it was made."""
        released = []
        while self._held and self._held[0].until <= now:
            self._final, _, play = self._held.pop(0)
            released.append((self._final, play))
        return released
