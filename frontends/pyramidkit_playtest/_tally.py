"""What is counted. Only whole numbers are added, so the order of adding changes nothing."""

from collections import Counter
from typing import Any

import attrs


@attrs.frozen
class Crash:
    """The first match that failed in some way, and how many did."""

    number: int
    message: str
    record: dict[str, Any]
    count: int = 1

    def __add__(self, other: "Crash") -> "Crash":
        first = min(self, other, key=lambda crash: crash.number)
        return attrs.evolve(first, count=self.count + other.count)


@attrs.define
class Tally:
    """The counts for some matches of one setting. None grows with the number of matches."""

    matches: int = 0
    unfinished: int = 0
    draws: int = 0
    all_lost: int = 0
    wins: Counter[int] = attrs.Factory(Counter)
    endings: Counter[str] = attrs.Factory(Counter)
    scores: Counter[tuple[int, int]] = attrs.Factory(Counter)
    """How often each seat had each score."""
    lengths: Counter[int] = attrs.Factory(Counter)
    seconds: Counter[int] = attrs.Factory(Counter)
    branching: Counter[int] = attrs.Factory(Counter)
    legal: Counter[int] = attrs.Factory(Counter)
    """By the place of each kind of action in the game: at how many decisions it was legal."""
    played: Counter[int] = attrs.Factory(Counter)
    crashes: dict[str, Crash] = attrs.Factory(dict)
    """By the place in the code."""

    def __add__(self, other: "Tally") -> "Tally":
        crashes = self.crashes | other.crashes
        for place in self.crashes.keys() & other.crashes.keys():
            crashes[place] = self.crashes[place] + other.crashes[place]
        names = attrs.fields_dict(Tally).keys() - {"crashes"}
        sums = {name: getattr(self, name) + getattr(other, name) for name in names}
        return Tally(**sums, crashes=crashes)
