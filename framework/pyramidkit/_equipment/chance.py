"""Where luck comes from: a seed, and the dice and bags that it is spent on."""

import os
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from struct import unpack
from typing import Any, TypeVar

from .._basics.errors import BadInput, quoted
from ..scene import Area, Figure, Spot
from .component import Component

T = TypeVar("T")

Odds = Sequence[tuple[Any, int]]
"""What can happen: each outcome with its weight."""


def fresh_seed() -> int:
    """A seed from the operating system, small enough to survive JavaScript's numbers."""
    return int.from_bytes(os.urandom(7)) >> 3


def checked_seed(seed: Any) -> int:
    """The seed that was given, or a fresh one for None."""
    if seed is None:
        return fresh_seed()
    if not hasattr(seed, "__index__") or isinstance(seed, bool) or abs(seed) >= 2**256:
        raise BadInput(
            f"a seed is a whole number of up to 256 bits, not {quoted(seed)}", "bad-seed"
        )
    return int(seed)


@cache
def _shake() -> Any:
    from hashlib import shake_128  # late, as it loads OpenSSL

    return shake_128


class Chance:
    """The luck of one match, as a game's ``setup`` receives it.

    Each use hashes the seed with a counter. So results are the same on every Python, a copy
    is two numbers, and seeing some results does not help to guess the others.
    """

    __slots__ = ("_seed", "_uses")

    def __init__(self, seed: int, uses: int = 0) -> None:
        self._seed = seed
        self._uses = uses

    def choice(self, items: Iterable[T]) -> T:
        """One of the items, each as likely as the others."""
        return self.sample(items, 1)[0]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        items = list(items)
        order = sorted(range(len(items)), key=self._numbers(len(items)).__getitem__)
        return list(map(items.__getitem__, order))

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """``count`` of the items, drawn without putting any back."""
        left = list(items)
        if count > len(left):
            raise ValueError(f"cannot draw {count} from {len(left)}")
        return [left.pop(number % len(left)) for number in self._numbers(count)]

    def weighted(self, odds: Odds) -> Any:
        """One of the outcomes, as likely as its weight says."""
        number = self._numbers(1)[0] % sum(weight for _, weight in odds)
        for outcome, weight in odds:
            if (number := number - weight) < 0:
                return outcome
        raise ValueError("a weight is negative")

    def _numbers(self, count: int) -> tuple[int, ...]:
        """Numbers of 64 bits, so that neither ties nor remainders favor anything measurably."""
        self._uses += 1
        digest = _shake()(b"%x/%x" % (self._seed, self._uses)).digest(8 * count)
        return unpack(f">{count}Q", digest)


class Randomizer(Component):
    """Equipment that chance acts on during play. Outcomes differ in their ``str``."""

    @abstractmethod
    def odds(self) -> Odds:
        """The outcomes that are possible now, with their weights."""

    @abstractmethod
    def settle(self, outcome: Any) -> None:
        """Let this outcome happen."""


class Die(Randomizer):
    """A die with any faces; by default 1 to 6. Roll it with ``table.roll``."""

    def __init__(self, *faces: Any, label: str = "") -> None:
        if len(faces) == 1:
            raise ValueError("name each face, as in pk.Die(1, 2, 3); pk.Die() has 1 to 6")
        self.label = label
        self.faces = faces or (1, 2, 3, 4, 5, 6)
        self.face: Any = None
        """What the last roll showed; None before the first."""

    def odds(self) -> Odds:
        return tuple(Counter(self.faces).items())

    def settle(self, outcome: Any) -> None:
        self.face = outcome

    def data(self) -> Any:
        return self.face

    def draw(self) -> Iterable[Area]:
        text = "" if self.face is None else str(self.face)
        figure = Figure("die", f"die showing {text or 'nothing yet'}", text)
        yield Area(self.name, self.label, "row", (Spot((figure,)),), self.owner)

    def describe(self) -> str:
        return f"a die with the faces {', '.join(map(str, self.faces))}"
