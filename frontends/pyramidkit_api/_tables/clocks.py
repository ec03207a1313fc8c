"""Clocks for turns. They go by the time of day, so a table need not be in memory for them."""

from collections.abc import Collection
from typing import Self

import attrs
from msgspec import Struct

import pyramidkit as pk

_LONGEST = 366 * 24 * 3600


@attrs.frozen(kw_only=True)
class Clock:
    """The time that people have for their turns. A seat that runs out leaves the match."""

    move_seconds: float | None = None
    """The limit for each turn."""
    total_seconds: float | None = None
    """A chess clock: the limit for all of a seat's turns in one match."""
    increment_seconds: float = 0
    """What a seat's total gains after each of its turns."""

    def __attrs_post_init__(self) -> None:
        for name, value in attrs.asdict(self).items():
            unset = value == 0 if name == "increment_seconds" else value is None
            if not unset and (type(value) not in (int, float) or not 0 < value <= _LONGEST):
                message = f"a clock's {name} must be above 0 and at most a year, not {value!r}"
                raise pk.BadInput(message, "bad-clock")
        if self.total_seconds is None and (self.move_seconds is None or self.increment_seconds):
            message = "a clock needs move_seconds or total_seconds; an increment needs the total"
            raise pk.BadInput(message, "bad-clock")


class Times(Struct, frozen=True):
    """Where the clocks of a match stood at one moment."""

    since: float
    running: tuple[int, ...]
    turn: tuple[float, ...]
    """What each seat had spent of its present turn."""
    total: tuple[float, ...]
    """What it had spent of the match, less its increments."""

    @classmethod
    def fresh(cls, players: int) -> Self:
        return cls(0, (), (0,) * players, (0,) * players)

    def left(self, clock: Clock, seat: int) -> float:
        """The seconds that a seat had for its present turn, or will have for its next."""
        limits = (clock.move_seconds, self.turn[seat]), (clock.total_seconds, self.total[seat])
        return round(max(0, min(limit - spent for limit, spent in limits if limit)), 3)

    def deadlines(self, clock: Clock) -> dict[int, float]:
        return {seat: self.since + self.left(clock, seat) for seat in self.running}

    def later(
        self, clock: Clock, now: float, ended: Collection[int], running: Collection[int]
    ) -> "Times":
        """The clocks now, when some seats' turns have ended, and some seats are to act."""
        turn, total = list(self.turn), list(self.total)
        for seat in self.running:
            spent = max(0, now - self.since)
            turn[seat], total[seat] = round(turn[seat] + spent, 3), round(total[seat] + spent, 3)
        for seat in ended:
            turn[seat], total[seat] = 0, total[seat] - clock.increment_seconds
        return Times(now, tuple(sorted(running)), tuple(turn), tuple(total))


def require_turns(game: pk.Game) -> None:
    if game.timing.real_time and not isinstance(game.timing, pk.Phases):
        message = f"{game.name} is played in real time, and has no turns for a clock"
        raise pk.BadInput(message, "bad-clock")
